#version 450
// glslang: -V -S frag
layout(binding = 0) uniform Scene { vec4 lights[8]; };
layout(push_constant) uniform Pushed { vec4 pushed[8]; };
layout(location = 0) flat in int i;
layout(location = 0) out vec4 o;
vec4 pick(vec4 all[8], int n) { return all[n]; }

// case: a copy of a uniform array gives way to one load
void main() { o = pick(lights, i); }
// run: optimize
// check-count: 1 @load_ubo
// check-count: 0 function_temp
// run: optimize --buffers=derefs
// check: deref_array &(*%{{[0-9]+}})[%{{[0-9]+}}] (ubo vec4)
// check-count: 2 @load_deref

// case: so does a copy of a local that does not change
// run: optimize
void main() { vec4 own[8]; own[i] = vec4(1); o = pick(own, i + 1); }
// check-count: 1 decl_var function_temp

// case: push constants need a uniform index, so their copy stays
// run: optimize --buffers=derefs
void main() { o = pick(pushed, i); }
// check-count: 1 decl_var function_temp

// case: a copy in another order stays
void main() { vec4 swapped[3] = vec4[](lights[0], lights[2], lights[1]); o = swapped[i]; }
// run: optimize
// check: decl_var function_temp
// run: optimize --buffers=derefs
// check: decl_var function_temp

// case: a copy that only some invocations make stays
// run: optimize
void main() { vec4 copy[8]; if (i > 0) copy = lights; o = copy[i]; }
// check: decl_var function_temp
