#include "driver/fixed_state.h"

#include "driver/render_pass.h"
#include "util/error.h"

namespace nirvana::driver {
namespace {

void refuse_if(bool is_asked, std::string_view what) {
  if (is_asked) fail(ErrorKind::unsupported, "{} in a graphics pipeline", what);
}

exec::Topology topology_of(const VkPipelineInputAssemblyStateCreateInfo& info) {
  switch (info.topology) {
    case VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST: return exec::Topology::triangle_list;
    case VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP: return exec::Topology::triangle_strip;
    case VK_PRIMITIVE_TOPOLOGY_TRIANGLE_FAN: return exec::Topology::triangle_fan;
    default: fail(ErrorKind::unsupported, "primitives other than triangles in a graphics pipeline");
  }
}

void check_rasterization(const VkGraphicsPipelineCreateInfo& info) {
  const VkPipelineRasterizationStateCreateInfo& raster = *info.pRasterizationState;
  refuse_if(!info.renderPass || info.subpass != 0, "anything but a render pass's first subpass");
  refuse_if(info.pDynamicState && info.pDynamicState->dynamicStateCount != 0, "dynamic state");
  refuse_if(raster.rasterizerDiscardEnable, "rasterizer discard");
  refuse_if(raster.polygonMode != VK_POLYGON_MODE_FILL, "a polygon mode");
  refuse_if(raster.cullMode != VK_CULL_MODE_NONE, "culling");
  refuse_if(raster.depthBiasEnable, "depth bias");
  const VkPipelineMultisampleStateCreateInfo& samples = *info.pMultisampleState;
  refuse_if(samples.rasterizationSamples != VK_SAMPLE_COUNT_1_BIT ||
                samples.alphaToCoverageEnable ||
                (samples.pSampleMask && !(*samples.pSampleMask & 1)),
            "multisampling");
  if (info.renderPass->colors.empty()) return;
  const VkPipelineColorBlendStateCreateInfo& blend = *info.pColorBlendState;
  for (const auto& target : std::span(blend.pAttachments, blend.attachmentCount)) {
    refuse_if(blend.logicOpEnable || target.blendEnable, "blending");
    refuse_if(target.colorWriteMask != 0xf, "a colour write mask");
  }
}

}  // namespace

FixedState::FixedState(const VkGraphicsPipelineCreateInfo& info) {
  check_rasterization(info);
  draw.topology = topology_of(*info.pInputAssemblyState);
  is_clockwise = info.pRasterizationState->frontFace == VK_FRONT_FACE_CLOCKWISE;

  const auto [x, y, width, height, min_depth, max_depth] = info.pViewportState->pViewports[0];
  draw.viewport = {x, y, width, height, min_depth, max_depth};
  const auto [offset, extent] = info.pViewportState->pScissors[0];
  refuse_if(offset.x != 0 || offset.y != 0, "a scissor with an offset");
  draw.width = extent.width;
  draw.height = extent.height;

  if (info.renderPass->depth != VK_ATTACHMENT_UNUSED) {
    const VkPipelineDepthStencilStateCreateInfo& depth = *info.pDepthStencilState;
    refuse_if(depth.stencilTestEnable || depth.depthBoundsTestEnable,
              "a stencil or depth bounds test");
    draw.depth = {.test = depth.depthTestEnable != VK_FALSE,
                  .write = depth.depthWriteEnable != VK_FALSE,
                  .compare_op = exec::CompareOp(depth.depthCompareOp)};
  }

  const VkPipelineVertexInputStateCreateInfo& input = *info.pVertexInputState;
  bindings.assign(input.pVertexBindingDescriptions,
                  input.pVertexBindingDescriptions + input.vertexBindingDescriptionCount);
  attributes.assign(input.pVertexAttributeDescriptions,
                    input.pVertexAttributeDescriptions + input.vertexAttributeDescriptionCount);
  for (const VkVertexInputAttributeDescription& attribute : attributes) {
    refuse_if(!find_texel_format(static_cast<uint32_t>(attribute.format)), "an attribute's format");
  }
}

}  // namespace nirvana::driver
