// What the device offers: its extensions, features and properties.
#pragma once

#include <string_view>

#include "driver/structures.h"

namespace nirvana::driver {

constexpr uint32_t kApiVersion = VK_MAKE_API_VERSION(0, 1, 3, VK_HEADER_VERSION);
constexpr uint32_t kMaxBoundSets = 8;
constexpr uint32_t kMaxVertexBindings = 16;
constexpr uint32_t kMaxPushConstantBytes = 256;
constexpr uint32_t kMaxSetDescriptors = 1U << 20;
constexpr uint32_t kMaxInlineBlockBytes = 4096;
constexpr VkDeviceSize kMaxAllocationBytes = VkDeviceSize{1} << 36;
/// The executor counts the texels of an image in 32 bits.
constexpr VkDeviceSize kMaxImageBytes = VkDeviceSize{1} << 31;
/// Of all memory, and of what is bound to it: a cache line.
constexpr VkDeviceSize kMemoryAlignment = 64;
/// Of every image that has more than one.
constexpr VkSampleCountFlagBits kSampleCount = VK_SAMPLE_COUNT_4_BIT;

std::span<const VkExtensionProperties> instance_extensions();
std::span<const VkExtensionProperties> device_extensions();
bool contains(std::span<const VkExtensionProperties> extensions, std::string_view name);

/// Fills each structure of features in a chain.
void get_features(VkPhysicalDeviceFeatures2& chain);
bool has_features(const VkDeviceCreateInfo& wanted);

const VkPhysicalDeviceProperties& device_properties();
/// Fills each structure of an extension's, or of a later version's, properties in a chain.
void get_further_properties(void* chain);

}  // namespace nirvana::driver
