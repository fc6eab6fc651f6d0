#version 460

// case: a varying has the same base whatever else a stage declares
// glslang: -V -S vert
layout(location = 3) in vec4 position;
layout(location = 7) in float weight;
layout(location = 0) out vec2 unread;
layout(location = 4) out vec3 normal;
void main() {
  unread = vec2(weight);
  normal = position.xyz;
  gl_Position = position;
  gl_ClipDistance[5] = weight;
}
// run: lower
// check: @load_input {{.*}}base=1, {{.*}}location=7
// check: @store_output {{.*}}base=12, {{.*}}location=0
// check: @load_input {{.*}}base=0, {{.*}}location=3
// check: @store_output {{.*}}base=16, {{.*}}location=4
// check: @store_output {{.*}}base=0, {{.*}}builtin=position
// check: @store_output {{.*}}base=2, {{.*}}builtin=clip_distance

// case: and so has it in the next stage
// glslang: -V -S frag
layout(location = 4) in vec3 normal;
layout(location = 2) out vec4 color;
void main() { color = vec4(normal, gl_ClipDistance[5]); }
// run: lower
// check: @load_interpolated_input {{.*}}base=16, {{.*}}location=4
// check: @load_interpolated_input {{.*}}base=2, {{.*}}builtin=clip_distance
// check: @store_output {{.*}}base=0, {{.*}}location=2

// case: in OpenGL a matrix uniform and a dvec4 attribute take one location, and several slots
// glslang: -G -S vert
layout(location = 0) uniform mat4 m;
layout(location = 1) uniform vec4 v;
layout(location = 0) in dvec4 a[2];
layout(location = 2, component = 1) in vec3 b;
layout(location = 2) in float c;
void main() { gl_Position = m[1] + v + vec4(a[1]) + vec4(b, c); }
// run: lower -g
// check: inputs_read: 0x6
// check: @load_uniform {{.*}}base=0, range=4
// check: @load_uniform {{.*}}base=4, range=1
// check: @load_input {{.*}}base=0, {{.*}}num_slots=4
// check: @load_input {{.*}}base=4, component=1
// check: @load_input {{.*}}base=4, component=0

// case: an array of patch blocks is not an array of vertices
// glslang: -V -S tesc
layout(vertices = 3) out;
layout(location = 0) patch out P { float a; float b; } p[2];
void main() { p[1].a = 1; }
// run: optimize,lower
// check: @store_output (%{{.*}}, %{{[0-9]+}} (0x2)) {{.*}}location=0
