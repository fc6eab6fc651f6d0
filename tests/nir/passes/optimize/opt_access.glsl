#version 450
// glslang: -V -S frag
layout(binding = 0) buffer Plain { float plain; };
layout(binding = 1) readonly restrict buffer Promised { float promised; };
layout(binding = 2) buffer Results { float results[]; };
layout(binding = 3, r32f) uniform image2D picture;
layout(binding = 4) coherent buffer Shared { float changing; };
layout(location = 0) out float o;

// case: a read-only restrict buffer is loaded once, and any other again after a store
void main() { results[0] = promised + plain; results[5] = promised * plain; }
// run: optimize
// check-count: 1 @load_ssbo {{.*}}access=restrict|readonly|reorderable
// check-count: 3 @load_ssbo
// run: opt_access --buffers=derefs
// check-count: 1 decl_var ssbo Plain {{.*}}access=readonly
// check-count: 1 decl_var ssbo Results {{.*}}access=writeonly
// check-count: 2 @load_deref {{.*}}(access=readonly)

// case: in a shader that writes nothing, each load that is not coherent can be reordered
// run: opt_access
void main() { o = plain + imageLoad(picture, ivec2(0)).x + changing; }
// check: @load_ssbo {{.*}}access=readonly|reorderable
// check: @image_deref_load {{.*}}access=readonly|reorderable
// check-not: reorderable

// case: a barrier may show what another shader wrote
// run: opt_access
void main() { o = plain; memoryBarrierBuffer(); o += plain; }
// check-count: 0 reorderable
