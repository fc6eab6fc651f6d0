#version 450
// glslang: -V --target-env vulkan1.2 -S frag
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(input_attachment_index = 0, binding = 0) uniform usubpassInput ids;
layout(input_attachment_index = 1, binding = 2) uniform usubpassInputMS samples;
layout(binding = 1) uniform sampler2D materials[];
layout(location = 0) out vec4 color;
layout(location = 1) out uvec2 highest;
void main() {
  uint id = subpassLoad(ids).x;
  color = textureLod(materials[nonuniformEXT(id)], vec2(0.5), 0);
  highest = subgroupMax(uvec2(id, 0)) + subgroupMin(subpassLoad(samples, 1).xy);
}

// Each fragment reads its own pixel, although the operands are constants.
// run: optimize,opt_non_uniform_access,opt_uniform_subgroup
// check: txl {{.*}}texture_non_uniform
// check-count: 2 @reduce

// run: lower_input_attachments:by_view
// check: decl_var uniform utexture2DArray ids
// check: @load_view_index
// check: (uint32)txf
// check: (uint32)txf_ms {{.*}}(ms_index)
// check-count: 0 Subpass
