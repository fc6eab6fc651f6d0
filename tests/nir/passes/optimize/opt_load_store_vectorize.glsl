#version 450
// glslang: -V -S comp
layout(binding = 0) buffer Data { float a, b, c, d, e, f, g, h; float list[]; };
layout(binding = 1) coherent buffer Flags { float first, second; };

// case: four words in any order take one load and one store
// run: optimize
void main() { vec4 v = vec4(c, a, d, b); h = v.z; e = v.y; f = v.w; g = v.x; }
// check: 32x4 %[[all]] = @load_ssbo
// check-next: @store_ssbo (%[[all]], {{.*}} (0x10)) (wrmask=xyzw,
// check-count: 1 @load_ssbo
// check-count: 0 = vec

// case: words of unknown alignment are joined only on request
void main() { uint i = gl_GlobalInvocationID.x; a = list[i] + list[i + 1]; }
// run: optimize
// check-count: 2 @load_ssbo
// run: optimize,opt_load_store_vectorize:unaligned
// check-count: 1 @load_ssbo
// run: optimize,opt_load_store_vectorize:unaligned:modes=shared
// check-count: 2 @load_ssbo

// case: nothing is joined across a barrier, or if it is coherent
// run: optimize
void main() { float x = a; barrier(); first = x + b; second = x; }
// check-count: 2 @load_ssbo
// check-count: 2 @store_ssbo

// case: an index that is a multiple of four shows the alignment
// run: optimize
void main() {
  uint i = 4 * gl_GlobalInvocationID.x;
  a = list[i] + list[i + 1] + list[i + 2] + list[i + 3] + list[i + 4];
}
// check: 32x4 %{{[0-9]+}} = @load_ssbo {{.*}} align_mul=16, align_offset=0)
// check-count: 2 @load_ssbo
