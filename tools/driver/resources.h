// Memory, and the buffers and images that are bound to it.
#pragma once

#include <cstdlib>
#include <memory>

#include "driver/structures.h"
#include "exec/graphics/image.h"

namespace nirvana::driver {

/// Cuts a range to fit, which also gives VK_WHOLE_SIZE its meaning.
inline std::span<std::byte> part_of(std::span<std::byte> bytes, VkDeviceSize offset,
                                    VkDeviceSize size = VK_WHOLE_SIZE) {
  bytes = bytes.subspan(std::min<VkDeviceSize>(offset, bytes.size()));
  return bytes.first(std::min<VkDeviceSize>(size, bytes.size()));
}

}  // namespace nirvana::driver

struct VkDeviceMemory_T {
  std::unique_ptr<void, decltype(&std::free)> allocation;
  std::span<std::byte> bytes;
};

struct VkBuffer_T {
  explicit VkBuffer_T(const VkBufferCreateInfo& info) : byte_count(info.size) {}

  VkDeviceSize size() const { return byte_count; }

  VkDeviceSize byte_count;
  /// Empty until it is bound.
  std::span<std::byte> memory;
};

/// Both tilings are the executor's layout. No command can make the samples of a texel differ, so
/// a multisampled image stores one.
struct VkImage_T : nirvana::exec::ImageView {
  explicit VkImage_T(const VkImageCreateInfo& info);

  VkDeviceSize size() const { return level_offset(levels); }
  /// The counts may be VK_REMAINING_MIP_LEVELS and VK_REMAINING_ARRAY_LAYERS.
  ImageView view(const VkImageSubresourceRange& range) const;
};

struct VkImageView_T : nirvana::exec::ImageView {
  explicit VkImageView_T(const VkImageViewCreateInfo& info);
};

struct VkBufferView_T : nirvana::exec::ImageView {
  explicit VkBufferView_T(const VkBufferViewCreateInfo& info);
};

struct VkSampler_T : nirvana::exec::Sampler {
  explicit VkSampler_T(const VkSamplerCreateInfo& info);
};
