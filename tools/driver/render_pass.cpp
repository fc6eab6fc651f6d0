// Render passes, framebuffers, and the clearing of their attachments.
#include "driver/render_pass.h"

#include "driver/command_buffer.h"
#include "driver/entry_points.h"
#include "driver/resources.h"

struct VkFramebuffer_T {
  explicit VkFramebuffer_T(const VkFramebufferCreateInfo& info)
      : width(info.width),
        height(info.height),
        views(info.pAttachments, info.pAttachments + info.attachmentCount) {}

  uint32_t width;
  uint32_t height;
  std::vector<VkImageView> views;
};

namespace nirvana::driver {
namespace {

void record_clear(VkCommandBuffer buffer, const exec::ImageView& image, const VkClearValue& value,
                  const VkRect2D& area) {
  const auto [red, green, blue, alpha] = value.color.uint32;
  const Texel texel = image.format->has_depth ? Texel{texel_bits(value.depthStencil.depth)}
                                              : Texel{red, green, blue, alpha};
  buffer->record([=] {
    for (int32_t y = 0; y < static_cast<int32_t>(area.extent.height); ++y) {
      for (int32_t x = 0; x < static_cast<int32_t>(area.extent.width); ++x) {
        image.store({area.offset.x + x, area.offset.y + y, 0}, texel);
      }
    }
  });
}

template <typename Contents>
void begin_render_pass(VkCommandBuffer buffer, const VkRenderPassBeginInfo* info,
                       Contents /*contents*/) {
  const VkRenderPass_T& pass = *info->renderPass;
  const auto& [width, height, views] = *info->framebuffer;
  Attachments& attachments = buffer->attachments = {width, height};
  for (uint32_t location = 0; location < pass.colors.size(); ++location) {
    if (pass.colors[location] == VK_ATTACHMENT_UNUSED) continue;
    attachments.colors.push_back({location, *views[pass.colors[location]]});
  }
  if (pass.depth != VK_ATTACHMENT_UNUSED) attachments.depth = *views[pass.depth];
  for (size_t i = 0; i < views.size(); ++i) {
    if (pass.is_cleared[i])
      record_clear(buffer, *views[i], info->pClearValues[i], info->renderArea);
  }
}

void clear_attachments(VkCommandBuffer buffer, uint32_t count, const VkClearAttachment* clears,
                       uint32_t area_count, const VkClearRect* areas) {
  const Attachments& attachments = buffer->attachments;
  for (const auto& [aspects, location, value] : std::span(clears, count)) {
    for (const VkClearRect& area : std::span(areas, area_count)) {
      if (aspects & VK_IMAGE_ASPECT_DEPTH_BIT && attachments.depth) {
        record_clear(buffer, *attachments.depth, value, area.rect);
      }
      for (const exec::ColorTarget& color : attachments.colors) {
        if (aspects & VK_IMAGE_ASPECT_COLOR_BIT && color.location == location) {
          record_clear(buffer, color.image, value, area.rect);
        }
      }
    }
  }
}

template <typename Pass>
void get_granularity(VkDevice /*device*/, Pass /*pass*/, VkExtent2D* granularity) {
  *granularity = {1, 1};
}

}  // namespace

EntryPoints render_pass_entry_points() {
  static const EntryPoint kTable[] = {
      NIRVANA_COMMAND(vkCreateRenderPass, create),
      NIRVANA_COMMAND(vkCreateRenderPass2, create),
      NIRVANA_COMMAND(vkDestroyRenderPass, destroy),
      NIRVANA_COMMAND(vkGetRenderAreaGranularity, get_granularity),
      NIRVANA_LATER_COMMAND(vkGetRenderingAreaGranularityKHR, get_granularity<const void*>,
                            "VK_KHR_maintenance5"),
      NIRVANA_COMMAND(vkCreateFramebuffer, create),
      NIRVANA_COMMAND(vkDestroyFramebuffer, destroy),
      NIRVANA_COMMAND(vkCmdBeginRenderPass, begin_render_pass),
      NIRVANA_COMMAND(vkCmdBeginRenderPass2, begin_render_pass),
      NIRVANA_COMMAND(vkCmdEndRenderPass, nothing_to_do),
      NIRVANA_COMMAND(vkCmdEndRenderPass2, nothing_to_do),
      NIRVANA_COMMAND(vkCmdClearAttachments, clear_attachments),
  };
  return kTable;
}

}  // namespace nirvana::driver
