// What the driver needs of the extensions that are later than Debian 12's Vulkan headers. The names
// differ from Khronos's, so that they do not clash with later headers.
#pragma once

#include "driver/structures.h"

namespace nirvana::driver::later {

/// The registry numbers an extension's structures from the number of the extension ("Assigning
/// Extension Token Values" in Vulkan's style guide).
constexpr VkStructureType structure_type(uint32_t extension, uint32_t offset = 0) {
  return static_cast<VkStructureType>(1'000'000'000 + (extension - 1) * 1000 + offset);
}

constexpr uint32_t kMaintenance5 = 471;
constexpr uint32_t kCooperativeMatrix = 507;
constexpr uint32_t kMaintenance9 = 585;

constexpr VkSubgroupFeatureFlags kSubgroupRotate = 0x200;
constexpr VkSubgroupFeatureFlags kSubgroupRotateClustered = 0x400;
constexpr uint32_t kComponentBFloat16 = 1000141000;
constexpr uint32_t kComponentE4M3 = 1000491002;
constexpr uint32_t kComponentE5M2 = 1000491003;
constexpr VkFlags64 kPipeline64BitIndexing = VkFlags64{1} << 43;

/// VkPipelineCreateFlags2CreateInfo.
struct PipelineFlags {
  static constexpr VkStructureType kType = structure_type(kMaintenance5, 5);

  VkBaseInStructure header;
  VkFlags64 flags;
};

/// VkDeviceImageSubresourceInfo.
struct DeviceImageSubresource {
  VkBaseInStructure header;
  const VkImageCreateInfo* image;
  const VkImageSubresource2EXT* subresource;
};

/// VkCooperativeMatrixPropertiesKHR, after its header. Each type is a VkComponentTypeKHR, which
/// begins with the values of VkComponentTypeNV.
struct MatrixProduct {
  uint32_t rows;
  uint32_t columns;
  uint32_t depth;
  uint32_t a;
  uint32_t b;
  uint32_t c;
  uint32_t result;
  VkBool32 saturates;
  VkScopeNV scope;
};
struct MatrixProperties {
  VkBaseOutStructure header;
  MatrixProduct product;
};

/// VkQueueFamilyOwnershipTransferPropertiesKHR.
struct OwnershipTransfer {
  static constexpr VkStructureType kType = structure_type(kMaintenance9, 2);

  VkBaseOutStructure header;
  uint32_t optimal_image_families;
};

}  // namespace nirvana::driver::later
