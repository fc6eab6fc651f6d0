#version 450
// glslang: -V -S comp
layout(binding = 0) buffer Data { uint first; uint data[]; };
layout(binding = 1) uniform Settings { uint scale; uint count; uint list[8]; };

// case: uniform loads and arithmetic leave all loops that they can
void main() {
  for (uint i = 0; i < count; ++i) {
    for (uint k = 0; k < count; ++k) data[k] ^= scale * scale + (i << scale);
  }
}
// run: optimize
// check: @load_ubo
// check: imul
// check: loop {
// check-not: @load_ubo
// check: ishl
// check: loop {
// run: optimize --buffers=derefs
// check: imul
// check: loop {
// run: optimize:speculate_uniform_buffers=false
// check: loop {
// check: loop {
// check: imul

// case: what may fault, may change, or stands under an if stays
// run: optimize
void main() {
  uint n = gl_GlobalInvocationID.x;
  for (uint i = 0; i < count; ++i) {
    data[i] = list[n] + n / scale + first;
    if (i == n) data[0] = findMSB(n);
  }
}
// check: loop {
// check: @load_ubo
// check: udiv
// check: @load_ssbo
// check: ufind_msb

// case: the test at a loop's head runs for certain, so any load of read-only memory can leave it
// run: optimize
void main() {
  uint n = gl_GlobalInvocationID.x;
  for (uint i = 0; i < list[n] / scale; ++i) data[i] = 0;
}
// check: @load_ubo
// check: udiv
// check: loop {
