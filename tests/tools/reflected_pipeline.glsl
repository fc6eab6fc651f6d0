#version 460
// A pipeline of one stage shows the merged form. tests/api joins several stages.
// glslang: -V -S vert
layout(constant_id = 4) const int kScale = 2;
layout(binding = 3) uniform Camera { mat4 view; };
void main() { gl_Position = view[0] * kScale; }
// run: --reflect --merge
// check: "stages": [
// check: "stage": "vertex",
// check: "binding": 3,
// check: "stages": [
// check-next: "vertex"
// check: "name": "kScale",
// check: "stages": [
