#pragma once

#include <optional>
#include <vector>

#include "driver/structures.h"
#include "exec/graphics/draw_state.h"

/// It keeps only its first subpass, since vkCmdNextSubpass is refused.
struct VkRenderPass_T {
  /// Takes either form of the description.
  template <typename Info>
    requires requires(Info info) { info.pSubpasses; }
  explicit VkRenderPass_T(const Info& info) {
    for (const auto& attachment : std::span(info.pAttachments, info.attachmentCount)) {
      is_cleared.push_back(attachment.loadOp == VK_ATTACHMENT_LOAD_OP_CLEAR);
    }
    const auto& subpass = info.pSubpasses[0];
    for (const auto& color : std::span(subpass.pColorAttachments, subpass.colorAttachmentCount)) {
      colors.push_back(color.attachment);
    }
    if (subpass.pDepthStencilAttachment) depth = subpass.pDepthStencilAttachment->attachment;
  }

  std::vector<bool> is_cleared;
  /// For each location, an attachment's number or VK_ATTACHMENT_UNUSED.
  std::vector<uint32_t> colors;
  uint32_t depth = VK_ATTACHMENT_UNUSED;
};

namespace nirvana::driver {

/// What a command buffer draws into, between the start and the end of a render pass.
struct Attachments {
  uint32_t width = 0;
  uint32_t height = 0;
  std::vector<exec::ColorTarget> colors;
  std::optional<exec::ImageView> depth;
};

}  // namespace nirvana::driver
