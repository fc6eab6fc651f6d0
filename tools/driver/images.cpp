// Images, views and samplers.

#include "driver/capabilities.h"
#include "driver/entry_points.h"
#include "driver/later.h"
#include "driver/resources.h"

namespace exec = nirvana::exec;

namespace {

const nirvana::TexelFormat* texel_format(VkFormat format) {
  return nirvana::find_texel_format(static_cast<uint32_t>(format));
}

}  // namespace

VkImage_T::VkImage_T(const VkImageCreateInfo& info)
    : ImageView{.format = texel_format(info.format),
                .width = info.extent.width,
                .height = info.extent.height,
                .depth = info.extent.depth,
                .layers = info.arrayLayers,
                .levels = info.mipLevels} {}

exec::ImageView VkImage_T::view(const VkImageSubresourceRange& range) const {
  ImageView part = from_level(range.baseMipLevel);
  part.levels = std::min(part.levels, range.levelCount);
  part.layers_before = std::min(range.baseArrayLayer, layers - 1);
  part.layers = std::min(layers - part.layers_before, range.layerCount);
  part.layers_after = layers - part.layers_before - part.layers;
  return part;
}

VkImageView_T::VkImageView_T(const VkImageViewCreateInfo& info)
    : ImageView(info.image->view(info.subresourceRange)) {
  using Source = exec::ComponentSource;
  const auto [red, green, blue, alpha] = info.components;
  format = texel_format(info.format);
  swizzle = {Source(red), Source(green), Source(blue), Source(alpha)};
}

VkBufferView_T::VkBufferView_T(const VkBufferViewCreateInfo& info)
    : ImageView{texel_format(info.format),
                nirvana::driver::part_of(info.buffer->memory, info.offset, info.range)} {
  width = static_cast<uint32_t>(memory.size() / format->size);
}

VkSampler_T::VkSampler_T(const VkSamplerCreateInfo& info)
    : Sampler{.mag_filter = exec::Filter(info.magFilter),
              .min_filter = exec::Filter(info.minFilter),
              .mipmap_filter = exec::Filter(info.mipmapMode),
              .address_modes = {exec::AddressMode(info.addressModeU),
                                exec::AddressMode(info.addressModeV),
                                exec::AddressMode(info.addressModeW)},
              // Vulkan has each colour twice: for floats, and for integers.
              .border_color = exec::BorderColor(info.borderColor / 2),
              .lod_bias = info.mipLodBias,
              .min_lod = info.minLod,
              .max_lod = info.maxLod,
              .unnormalized_coordinates = info.unnormalizedCoordinates != VK_FALSE,
              .compare_op = exec::CompareOp(info.compareOp)} {}

namespace nirvana::driver {
namespace {

/// A program that never asked about the format gets an error, and no crash.
template <typename Info, typename Object>
VkResult create_with_format(VkDevice device, const Info* info,
                            const VkAllocationCallbacks* allocator, Object** object) {
  if (!texel_format(info->format)) return VK_ERROR_FORMAT_NOT_SUPPORTED;
  return create(device, info, allocator, object);
}

VkResult create_image(VkDevice device, const VkImageCreateInfo* info,
                      const VkAllocationCallbacks* allocator, VkImage* image) {
  // The specification of vkCreateImage asks for this error above maxResourceSize.
  if (texel_format(info->format) && VkImage_T(*info).size() > kMaxImageBytes) {
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
  }
  return create_with_format(device, info, allocator, image);
}

void get_layout(VkDevice /*device*/, VkImage image, const VkImageSubresource* part,
                VkSubresourceLayout* layout) {
  const auto [columns, rows, slices] = image->extent(part->mipLevel);
  layout->rowPitch = VkDeviceSize{columns} * image->format->size;
  layout->depthPitch = layout->rowPitch * rows;
  layout->size = layout->arrayPitch = layout->depthPitch * slices;
  layout->offset = image->level_offset(part->mipLevel) + part->arrayLayer * layout->arrayPitch;
}

void get_layout2(VkDevice device, VkImage image, const VkImageSubresource2EXT* part,
                 VkSubresourceLayout2EXT* chain) {
  get_layout(device, image, &part->imageSubresource, &chain->subresourceLayout);
}

void foresee_layout(VkDevice device, const later::DeviceImageSubresource* info,
                    VkSubresourceLayout2EXT* chain) {
  VkImage_T image(*info->image);
  get_layout2(device, &image, info->subresource, chain);
}

}  // namespace

EntryPoints image_entry_points() {
  constexpr std::string_view kMaintenance = "VK_KHR_maintenance5";
  static const EntryPoint kTable[] = {
      NIRVANA_COMMAND(vkCreateImage, create_image),
      NIRVANA_COMMAND(vkDestroyImage, destroy),
      NIRVANA_COMMAND(vkGetImageSubresourceLayout, get_layout),
      NIRVANA_LATER_COMMAND(vkGetImageSubresourceLayout2KHR, get_layout2, kMaintenance),
      NIRVANA_LATER_COMMAND(vkGetDeviceImageSubresourceLayoutKHR, foresee_layout, kMaintenance),
      NIRVANA_COMMAND(vkCreateImageView, create_with_format),
      NIRVANA_COMMAND(vkDestroyImageView, destroy),
      NIRVANA_COMMAND(vkCreateBufferView, create_with_format),
      NIRVANA_COMMAND(vkDestroyBufferView, destroy),
      NIRVANA_COMMAND(vkCreateSampler, create),
      NIRVANA_COMMAND(vkDestroySampler, destroy),
      NIRVANA_COMMAND(vkCreateSamplerYcbcrConversion, feature_not_present),
      NIRVANA_COMMAND(vkDestroySamplerYcbcrConversion, nothing_to_do),
  };
  return kTable;
}

}  // namespace nirvana::driver
