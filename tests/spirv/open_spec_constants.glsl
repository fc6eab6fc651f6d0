#version 450
// glslang: -V -S comp
layout(constant_id = 0) const int count = 3;
layout(constant_id = 1) const bool doubles = false;
layout(constant_id = 2) const float scale = 0.5;
layout(local_size_x_id = 7, local_size_y = 2) in;
layout(binding = 0) buffer Data { int n; float x; uint width; };

// case: open constants are loaded, and expressions on them are code
// run: --keep-spec-constants --optimize --spec 2=4
void main() { n = doubles ? count * 2 : count; x = scale; width = gl_WorkGroupSize.x; }
// check: workgroup_size: 1, 2, 1
// check: workgroup_size_spec: {{[1-9]}}, 0, 0
// check-count: 1 spec_constant: 0, int, "count" = 3 (open)
// check-count: 1 spec_constant: 2, float, "scale" = 0.5 (set)
// check-count: 3 @load_spec_constant
// check: = vec3 {{.*}} (0x40800000)

// case: the pass sets them later, by id or by name
// run: optimize,specialize:values=doubles=true+7=64:defaults,optimize --keep-spec-constants
void main() { n = doubles ? count * 2 : count; width = gl_WorkGroupSize.x; }
// check: workgroup_size: 64, 2, 1
// check-not: workgroup_size_spec
// check-count: 0 @load_spec_constant
// check: @store_ssbo (%{{[0-9]+}} (0x6)
// check: @store_ssbo (%{{[0-9]+}} (0x40)

// case: a constant that the translator has folded can't be set
// run: specialize:values=0=1
void main() { n = count; }
// error: specialization constant 0 has its final value already

// case: a name that the module lacks is a mistake
// run: specialize:values=cuont=1 --keep-spec-constants
void main() { n = count; }
// error: no specialization constant named 'cuont'

// case: one that sizes a type is refused by name
// run: --keep-spec-constants
shared int table[count + 1];
void main() { n = table[n]; }
// error: the size of a type depends on specialization constant 0 (count)

// case: and is taken once it is set
// run: --keep-spec-constants --spec 0=5
shared int table[count + 1];
void main() { n = table[n]; }
// check: decl_var shared int[6] table
