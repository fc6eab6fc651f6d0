#version 460
// Instructions of fragment shaders that the executor does not run.
// glslang: --target-env vulkan1.2 -S frag
#extension GL_ARB_sparse_texture2 : require
#extension GL_ARB_sparse_texture_clamp : require
#extension GL_ARB_fragment_shader_interlock : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_debug_printf : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_AMD_shader_trinary_minmax : require
layout(location = 0) in vec4 place;
layout(location = 1) flat in int pick;
layout(location = 0) out vec4 colour;

// case: sparse sampling of a non-uniform texture
layout(binding = 0) uniform texture2D textures[];
layout(binding = 1) uniform sampler filtering;
void main() {
  int code = sparseTextureClampARB(sampler2D(textures[nonuniformEXT(pick)], filtering), place.xy, place.z, colour, place.w);
  if (!sparseTexelsResidentARB(code)) discard;
}
// run:
// check: 32x5 {{ *}}%[[texel]] = (float32)txb {{.*}} (bias){{.*}} (min_lod){{.*}}texture_non_uniform
// check: %{{[0-9]+}} = mov %[[texel]].e
// check: @is_sparse_texels_resident
// check: @terminate

// case: one component is interpolated with its vector
void main() { colour.x = interpolateAtOffset(place.z, vec2(0.25)); }
// run:
// check: %[[input]] = deref_var &place
// check-next: 32x4 {{ *}}%[[all]] = @interp_deref_at_offset (%[[input]],
// check-next: mov %[[all]].z

// case: input attachments and multisampled images
layout(input_attachment_index = 2, binding = 0) uniform subpassInputMS earlier;
layout(binding = 1) uniform sampler2DMSArray layers;
void main() { colour = subpassLoad(earlier, 3) * texelFetch(layers, ivec3(place), textureSamples(layers)); }
// run:
// check: earlier (input_attachment_index=2)
// check: @image_deref_load ({{.*}} (0x3), {{.*}}) (image_dim=Subpass-MSAA
// check: %[[count]] = (int32)texture_samples
// check: (float32)txf_ms {{.*}} %[[count]] (ms_index)

// case: an atomic is between its release and its acquire
layout(pixel_interlock_ordered) in;
layout(binding = 0, r32ui) uniform uimage2D counts;
void main() {
  beginInvocationInterlockARB();
  imageAtomicAdd(counts, ivec2(place), 1, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease);
  endInvocationInterlockARB();
}
// run:
// check: interlock: pixel_ordered
// check: @begin_invocation_interlock
// check: @barrier (execution_scope=NONE, memory_scope=DEVICE, mem_semantics=REL, mem_modes=image|ssbo|global)
// check: @image_deref_atomic {{.*}}format=r32_uint{{.*}}atomic_op=iadd)
// check-next: @barrier (execution_scope=NONE, memory_scope=DEVICE, mem_semantics=ACQ, mem_modes=image|ssbo|global)
// check: @end_invocation_interlock

// case: printf
void main() { debugPrintfEXT("%v4f of %d", place, pick); }
// run:
// check: printf_format: "%v4f of %d", 16, 4
// check: @printf {{.*}} (fmt_idx=1)

// case: the median of three
void main() { colour = vec4(mid3(float(pick - pick), 7.0, 3.0)); }
// run: --optimize
// check: load_const (0x40400000, 0x40400000, 0x40400000, 0x40400000)
