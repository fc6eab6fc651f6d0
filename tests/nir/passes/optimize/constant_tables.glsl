#version 450
// glslang: -V -S frag
layout(location = 0) flat in int i;
layout(location = 0) out float o;
const float table[17] = float[](3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3, 2);

// case: all lookups share one table, and nothing fills it
void main() { o = table[i] + table[i + 1] * table[i]; }
// run:
// check-count: 1 decl_var shader_temp float[17]
// check-count: 3 @copy_deref
// run: optimize
// check-count: 1 decl_var shader_temp float[17] {{.*}} = {3.0, 1.0, 4.0,
// check-count: 0 function_temp
// check-count: 3 @load_deref
// check-count: 1 @store_deref
// run: optimize,lower
// check: decl_var constant float[17, stride=4] {{.*}}offset=0
// check-count: 2 @load_constant ({{.*}}) (base=0, range=68, align_mul=4,
// check-count: 0 scratch

// case: an index that becomes constant is folded
// run: optimize
void main() { int k = 5; o = table[k]; }
// check: @store_deref ({{.*}} (0x41100000)
// check-count: 0 decl_var shader_temp

// case: short arrays are found by their stores, and equal ones are joined
// run: lower
const vec2 corners[3] = vec2[](vec2(0, 1), vec2(2, 3), vec2(4, 5));
void main() { o = corners[i].x + corners[i + 1].y + table[i]; }
// check-count: 2 decl_var constant
// check-count: 2 @load_constant ({{.*}}) (base=80, range=24,

// case: a table below the threshold stays a variable
// run: inline,opt_large_constants:min_bytes=100
void main() { o = table[i]; }
// check: decl_var shader_temp float[17]
// check-count: 0 @load_constant

// case: a copy that is written stays in memory
// run: optimize
void main() { float copy[17] = table; copy[i] = 0; o = copy[i + 1]; }
// check: decl_var function_temp float[17] copy

// case: a table in the constant data has no deref, and is not dead
// run: lower,remove_dead_variables:modes=constant
void main() { o = table[i]; }
// check: decl_var constant float[17

// case: a matrix with a computed column is a table too
// run: optimize,lower
const mat2 dither = mat2(0, 2, 3, 1);
void main() { o = dither[i].y; }
// check: @load_constant
// check-count: 0 scratch
