// The little graphics that the driver has. The validation layers forbid it on its queue.

#include "driver/fixture.h"

namespace nirvana::client {
namespace {

class Draw : public DriverAlone {
 protected:
  static constexpr VkFormat kFormat = VK_FORMAT_R32_UINT;
  static constexpr VkRect2D kArea = {{}, {4, 1}};

  VkPipelineShaderStageCreateInfo make_stage(VkShaderStageFlagBits kind, const Words& spirv) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = kind,
            .module = make(vkCreateShaderModule, vkDestroyShaderModule,
                           {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
                            spirv.size() * sizeof(uint32_t), spirv.data()}),
            .pName = "main"};
  }

  VkRenderPass make_pass() {
    const VkAttachmentDescription attachment = {0, kFormat, VK_SAMPLE_COUNT_1_BIT,
                                                VK_ATTACHMENT_LOAD_OP_CLEAR};
    const VkAttachmentReference color = {0, kGeneral};
    const VkSubpassDescription subpass = {.colorAttachmentCount = 1, .pColorAttachments = &color};
    return make(
        vkCreateRenderPass, vkDestroyRenderPass,
        {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, 1, &attachment, 1, &subpass});
  }

  /// The scissor leaves out the last pixel.
  VkPipeline make_graphics_pipeline(VkRenderPass pass, const Interface& interface, bool blends) {
    const VkPipelineShaderStageCreateInfo stages[] = {
        make_stage(VK_SHADER_STAGE_VERTEX_BIT,
                   compile_glsl("layout(location = 0) in ivec2 corner;"
                                "void main() { gl_Position = vec4(corner, 0, 1); }",
                                script::ShaderStage::vertex)),
        make_stage(VK_SHADER_STAGE_FRAGMENT_BIT,
                   compile_glsl("layout(binding = 0) readonly buffer B { uint added; };"
                                "layout(location = 0) out uint color;"
                                "void main() { color = added + uint(gl_FragCoord.x); }",
                                script::ShaderStage::fragment))};
    const VkVertexInputBindingDescription source = {0, 8};
    const VkVertexInputAttributeDescription corner = {0, 0, VK_FORMAT_R32G32_SINT};
    const VkPipelineVertexInputStateCreateInfo input = {{}, nullptr, 0, 1, &source, 1, &corner};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
    const VkViewport viewport = {0, 0, 4, 1, 0, 1};
    const VkRect2D scissor = {{}, {3, 1}};
    const VkPipelineViewportStateCreateInfo view = {{}, nullptr, 0, 1, &viewport, 1, &scissor};
    const VkPipelineRasterizationStateCreateInfo raster{};
    const VkPipelineMultisampleStateCreateInfo samples = {.rasterizationSamples =
                                                              VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendAttachmentState target = {.blendEnable = blends,
                                                        .colorWriteMask = 0xf};
    const VkPipelineColorBlendStateCreateInfo blend = {.attachmentCount = 1,
                                                       .pAttachments = &target};
    const VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               nullptr,
                                               0,
                                               2,
                                               stages,
                                               &input,
                                               &assembly,
                                               nullptr,
                                               &view,
                                               &raster,
                                               &samples,
                                               nullptr,
                                               &blend,
                                               nullptr,
                                               interface.layout,
                                               pass};
    VkPipeline pipeline = nullptr;
    check(vkCreateGraphicsPipelines(device, nullptr, 1, &info, nullptr, &pipeline));
    return pipeline;
  }
};

TEST_F(Draw, ClearsAndDrawsTrianglesAndRefusesBlending) {
  const Interface interface = make_interface({{.buffers = {make_buffer(Words{10}).whole()}}});
  VkRenderPass pass = make_pass();
  EXPECT_THAT([&] { make_graphics_pipeline(pass, interface, true); },
              fails_with(VK_ERROR_UNKNOWN, "blending"));
  VkPipeline pipeline = make_graphics_pipeline(pass, interface, false);

  std::byte* memory = nullptr;
  VkImage image = make_image({.imageType = VK_IMAGE_TYPE_2D,
                              .format = kFormat,
                              .extent = {4, 1, 1},
                              .mipLevels = 1,
                              .arrayLayers = 1,
                              .tiling = VK_IMAGE_TILING_LINEAR},
                             &memory);
  VkImageView view = make_view({.image = image,
                                .format = kFormat,
                                .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}});
  VkFramebuffer framebuffer =
      make(vkCreateFramebuffer, vkDestroyFramebuffer,
           {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, pass, 1, &view, 4, 1, 1});
  // The strip covers the right half.
  const Buffer corners = make_buffer(Words{99, 99, 0, ~0U, 0, 1, 1, ~0U, 1, 1});
  run([&](VkCommandBuffer commands) {
    const VkClearValue seven = {.color = {.uint32 = {7}}};
    const VkRenderPassBeginInfo begin = {
        VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, nullptr, pass, framebuffer, kArea, 1, &seven};
    vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    const VkClearAttachment eight = {VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color = {.uint32 = {8}}}};
    const VkClearRect second_pixel = {{{1, 0}, {1, 1}}, 0, 1};
    vkCmdClearAttachments(commands, 1, &eight, 1, &second_pixel);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, interface.layout, 0, 1,
                            interface.sets.data(), 0, nullptr);
    const VkDeviceSize offset = 8;
    vkCmdBindVertexBuffers(commands, 0, 1, &corners.handle, &offset);
    vkCmdDraw(commands, 4, 1, 0, 0);
    vkCmdEndRenderPass(commands);
  });
  EXPECT_EQ((Buffer{nullptr, {memory, 16}}.read()), (Words{7, 8, 12, 7}));
  vkDestroyPipeline(device, pipeline, nullptr);
}

}  // namespace
}  // namespace nirvana::client
