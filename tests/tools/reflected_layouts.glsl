#version 460
// run: --reflect

// case: nested members, strides and specialized lengths
// glslang: -V -S comp
layout(local_size_x = 4, local_size_y_id = 9) in;
layout(constant_id = 7) const int kLights = 3;
struct Light { vec3 direction; mat2x3 frames[2]; };
layout(binding = 1, row_major) readonly buffer Scene {
  Light lights[kLights][2];
  coherent float weights[kLights + 1];
  uint rest[];
} scenes[kLights];
void main() { scenes[0].weights[0] + scenes[1].lights[0][0].direction.x; }
// check: "type": "Scene[3]",
// check: "readonly": true,
// check-next: "array": [
// check-next: 3
// check: "array_spec_ids": [
// check-next: 7
// check: "name": "lights",
// check-next: "type": "Light[3][2]",
// check: "array_is_specialized": [
// check-next: true,
// check-next: false
// check: "array_strides": [
// check-next: 128,
// check-next: 64
// check: "name": "frames",
// check-next: "type": "mat2x3[2]",
// check-next: "offset": 16,
// check: "array_strides": [
// check-next: 24
// check: "matrix_stride": 8,
// check-next: "row_major": true
// check: "name": "weights",
// check: "array_spec_ids": [
// check-next: null
// check: "coherent": true
// check: "type": "uint[]",
// check: "workgroup_size_is_specialized": [
// check-next: false,
// check-next: true,
// check: "workgroup_size_spec_ids": [
// check-next: null,
// check-next: 9,

// case: varyings, attachments and shadow samplers
// glslang: -V -S frag
struct Surface { vec2 uv; float depth; };
layout(location = 0) in Corner { vec4 a; centroid vec2 c[3]; } corners[2];
layout(location = 8) in Surface surface;
layout(location = 0, index = 0) out vec4 first;
layout(location = 0, index = 1) out vec4 second;
layout(input_attachment_index = 2, binding = 0) uniform subpassInput earlier;
layout(binding = 2) uniform sampler2DShadow shadows[4];
layout(push_constant) uniform Pushed { layout(offset = 16) float bias; };
void main() {
  first = corners[0].a + subpassLoad(earlier) + surface.depth;
  second = vec4(texture(shadows[1], vec3(bias)));
}
// check: "input_attachment_index": 2
// check: "type": "sampler2DShadow[4]",
// check: "shadow": true,
// check: "size": 20,
// check-next: "offset": 16,
// check: "name": "corners.a",
// check-next: "type": "vec4[2]",
// check: "type": "vec2[2][3]",
// check: "centroid": true,
// check-next: "block": "Corner",
// check: "type": "Surface",
// check: "name": "depth",
// check: "name": "first",
// check-not: "index"
// check: "name": "second",
// check: "index": 1
