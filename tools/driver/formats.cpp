// Which formats and images the device has.

#include <bit>

#include "driver/capabilities.h"
#include "driver/entry_points.h"
#include "util/texel_format.h"

namespace nirvana::driver {
namespace {

/// Null for what needs an extension, for scaled formats, and for stencil.
const TexelFormat* supported(VkFormat number) {
  const TexelFormat* format = find_texel_format(static_cast<uint32_t>(number));
  if (!format || number > VK_FORMAT_D32_SFLOAT) return nullptr;
  const TexelChannel& first = format->channels().front();
  const bool is_scaled = first.kind == NumberKind::uscaled || first.kind == NumberKind::sscaled;
  const bool is_wide_integer = format->channel_count == 1 && format->is_integer();
  return is_scaled || (first.bits == 64 && !is_wide_integer) ? nullptr : format;
}

VkFormatProperties properties_of(const TexelFormat* format) {
  if (!format) return {};
  const TexelChannel& first = format->channels().front();
  VkFormatFeatureFlags image = VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT |
                               VK_FORMAT_FEATURE_TRANSFER_SRC_BIT |
                               VK_FORMAT_FEATURE_TRANSFER_DST_BIT |
                               (format->has_depth ? VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT
                                                  : VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT);
  if (!format->is_integer()) image |= VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT;
  if (format->has_depth || first.kind == NumberKind::srgb) return {image, image, 0};

  image |= VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT;
  VkFormatFeatureFlags buffer = VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT |
                                VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT |
                                VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT;
  // VK_NV_shader_atomic_float16_vector asks for atomics on two and four halves.
  const bool is_half_vector =
      first.is_float() && first.bits == 16 && format->channel_count % 2 == 0;
  if ((format->channel_count == 1 && first.bits >= 32) || is_half_vector) {
    image |= VK_FORMAT_FEATURE_STORAGE_IMAGE_ATOMIC_BIT;
    buffer |= VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_ATOMIC_BIT;
  }
  return {image, image, buffer};
}

bool allows(VkFormatFeatureFlags features, VkImageUsageFlags usage) {
  constexpr std::pair<VkImageUsageFlags, VkFormatFeatureFlags> kNeeds[] = {
      {VK_IMAGE_USAGE_STORAGE_BIT, VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT},
      {VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT},
      {VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT},
  };
  return std::all_of(std::begin(kNeeds), std::end(kNeeds), [&](const auto& need) {
    return !(usage & need.first) || features & need.second;
  });
}

void get_format(VkPhysicalDevice /*device*/, VkFormat format, VkFormatProperties* properties) {
  *properties = properties_of(supported(format));
}

void get_format(VkPhysicalDevice device, VkFormat format, VkFormatProperties2* chain) {
  get_format(device, format, &chain->formatProperties);
  const TexelFormat* texels = supported(format);
  const auto widen = [&](VkFormatFeatureFlags2 features) {
    if (features &
        (VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT | VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT)) {
      features |= VK_FORMAT_FEATURE_2_STORAGE_READ_WITHOUT_FORMAT_BIT |
                  VK_FORMAT_FEATURE_2_STORAGE_WRITE_WITHOUT_FORMAT_BIT;
    }
    if (features && texels->has_depth)
      features |= VK_FORMAT_FEATURE_2_SAMPLED_IMAGE_DEPTH_COMPARISON_BIT;
    return features;
  };
  const auto [linear, optimal, buffer] = chain->formatProperties;
  answer_in_chain(chain->pNext, VkFormatProperties3{VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_3, nullptr,
                                                    widen(linear), widen(optimal), widen(buffer)});
}

VkExtent3D largest_extent(VkImageType type) {
  const VkPhysicalDeviceLimits& limits = device_properties().limits;
  if (type == VK_IMAGE_TYPE_1D) return {limits.maxImageDimension1D, 1, 1};
  if (type == VK_IMAGE_TYPE_2D) return {limits.maxImageDimension2D, limits.maxImageDimension2D, 1};
  return {limits.maxImageDimension3D, limits.maxImageDimension3D, limits.maxImageDimension3D};
}

VkResult get_image_format(VkPhysicalDevice /*device*/, VkFormat format, VkImageType type,
                          VkImageTiling tiling, VkImageUsageFlags usage, VkImageCreateFlags flags,
                          VkImageFormatProperties* properties) {
  constexpr VkImageCreateFlags kKnownFlags =
      VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT | VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT |
      VK_IMAGE_CREATE_ALIAS_BIT | VK_IMAGE_CREATE_2D_ARRAY_COMPATIBLE_BIT |
      VK_IMAGE_CREATE_EXTENDED_USAGE_BIT;
  *properties = {};
  const VkFormatFeatureFlags features = properties_of(supported(format)).optimalTilingFeatures;
  if (!features || flags & ~kKnownFlags ||
      !(allows(features, usage) || flags & VK_IMAGE_CREATE_EXTENDED_USAGE_BIT)) {
    return VK_ERROR_FORMAT_NOT_SUPPORTED;
  }
  const VkExtent3D extent = largest_extent(type);
  *properties = {
      .maxExtent = extent,
      .maxMipLevels = static_cast<uint32_t>(std::bit_width(extent.width)),
      .maxArrayLayers =
          type == VK_IMAGE_TYPE_3D ? 1 : device_properties().limits.maxImageArrayLayers,
      .sampleCounts = VK_SAMPLE_COUNT_1_BIT,
      .maxResourceSize = kMaxImageBytes,
  };
  if (type == VK_IMAGE_TYPE_2D && tiling == VK_IMAGE_TILING_OPTIMAL &&
      !(flags & VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT) && !(usage & VK_IMAGE_USAGE_STORAGE_BIT)) {
    properties->sampleCounts |= kSampleCount;
  }
  return VK_SUCCESS;
}

VkResult get_image_format(VkPhysicalDevice device, const VkPhysicalDeviceImageFormatInfo2* info,
                          VkImageFormatProperties2* chain) {
  const auto* external = find_in_chain<const VkPhysicalDeviceExternalImageFormatInfo>(
      info->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_IMAGE_FORMAT_INFO);
  answer_in_chain(chain->pNext, VkExternalImageFormatProperties{
                                    VK_STRUCTURE_TYPE_EXTERNAL_IMAGE_FORMAT_PROPERTIES});
  const VkFormat format = external && external->handleType ? VK_FORMAT_UNDEFINED : info->format;
  return get_image_format(device, format, info->type, info->tiling, info->usage, info->flags,
                          &chain->imageFormatProperties);
}

void list_sparse_formats(VkPhysicalDevice /*device*/, VkFormat /*format*/, VkImageType /*type*/,
                         VkSampleCountFlagBits /*samples*/, VkImageUsageFlags /*usage*/,
                         VkImageTiling /*tiling*/, uint32_t* count,
                         VkSparseImageFormatProperties* /*properties*/) {
  *count = 0;
}

}  // namespace

EntryPoints format_entry_points() {
  constexpr std::string_view kChains = "VK_KHR_get_physical_device_properties2";
  static const EntryPoint kTable[] = {
      NIRVANA_COMMAND(vkGetPhysicalDeviceFormatProperties, get_format),
      NIRVANA_COMMAND(vkGetPhysicalDeviceFormatProperties2, get_format, kChains),
      NIRVANA_COMMAND(vkGetPhysicalDeviceImageFormatProperties, get_image_format),
      NIRVANA_COMMAND(vkGetPhysicalDeviceImageFormatProperties2, get_image_format, kChains),
      NIRVANA_COMMAND(vkGetPhysicalDeviceSparseImageFormatProperties, list_sparse_formats),
      NIRVANA_COMMAND(vkGetPhysicalDeviceSparseImageFormatProperties2, list_nothing, kChains),
  };
  return kTable;
}

}  // namespace nirvana::driver
