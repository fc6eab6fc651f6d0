// Limits, and the properties that extensions add.

#include <cstring>

#include "driver/build_id.h"
#include "driver/capabilities.h"
#include "driver/later.h"
#include "exec/program.h"

namespace nirvana::driver {
namespace {

constexpr uint32_t kInvocations = exec::kMaxWorkgroupInvocations;
constexpr uint32_t kDescriptors = kMaxSetDescriptors;
constexpr uint32_t kDynamicBuffers = 256;
constexpr uint32_t kInlineBlocks = 64;
constexpr VkSampleCountFlags kSampleCounts = VK_SAMPLE_COUNT_1_BIT | kSampleCount;

/// The limits of graphics, which no queue offers, are the least that Vulkan allows.
constexpr VkPhysicalDeviceLimits kLimits = {
    .maxImageDimension1D = 16384,
    .maxImageDimension2D = 16384,
    .maxImageDimension3D = 2048,
    .maxImageDimensionCube = 16384,
    .maxImageArrayLayers = 2048,
    .maxTexelBufferElements = 1U << 27,
    .maxUniformBufferRange = 1U << 16,
    .maxStorageBufferRange = 1U << 30,
    .maxPushConstantsSize = kMaxPushConstantBytes,
    .maxMemoryAllocationCount = 1U << 20,
    .maxSamplerAllocationCount = 1U << 20,
    .bufferImageGranularity = 1,
    .maxBoundDescriptorSets = kMaxBoundSets,
    .maxPerStageDescriptorSamplers = kDescriptors,
    .maxPerStageDescriptorUniformBuffers = kDescriptors,
    .maxPerStageDescriptorStorageBuffers = kDescriptors,
    .maxPerStageDescriptorSampledImages = kDescriptors,
    .maxPerStageDescriptorStorageImages = kDescriptors,
    .maxPerStageDescriptorInputAttachments = 4,
    .maxPerStageResources = kDescriptors,
    .maxDescriptorSetSamplers = kDescriptors,
    .maxDescriptorSetUniformBuffers = kDescriptors,
    .maxDescriptorSetUniformBuffersDynamic = kDynamicBuffers,
    .maxDescriptorSetStorageBuffers = kDescriptors,
    .maxDescriptorSetStorageBuffersDynamic = kDynamicBuffers,
    .maxDescriptorSetSampledImages = kDescriptors,
    .maxDescriptorSetStorageImages = kDescriptors,
    .maxDescriptorSetInputAttachments = 4,
    .maxVertexInputAttributes = 16,
    .maxVertexInputBindings = kMaxVertexBindings,
    .maxVertexInputAttributeOffset = 2047,
    .maxVertexInputBindingStride = 2048,
    .maxVertexOutputComponents = 64,
    .maxFragmentInputComponents = 64,
    .maxFragmentOutputAttachments = 4,
    .maxFragmentCombinedOutputResources = 4,
    .maxComputeSharedMemorySize = 1U << 15,
    .maxComputeWorkGroupCount = {1U << 22, 65535, 65535},
    .maxComputeWorkGroupInvocations = kInvocations,
    .maxComputeWorkGroupSize = {kInvocations, kInvocations, kInvocations},
    .subPixelPrecisionBits = 4,
    .subTexelPrecisionBits = 8,
    .mipmapPrecisionBits = 8,
    .maxDrawIndexedIndexValue = (1U << 24) - 1,
    .maxDrawIndirectCount = 1,
    .maxSamplerLodBias = 16,
    .maxSamplerAnisotropy = 1,
    .maxViewports = 1,
    .maxViewportDimensions = {4096, 4096},
    .viewportBoundsRange = {-8192, 8191},
    .minMemoryMapAlignment = kMemoryAlignment,
    .minTexelBufferOffsetAlignment = 16,
    .minUniformBufferOffsetAlignment = 16,
    .minStorageBufferOffsetAlignment = 16,
    .minTexelOffset = -32,
    .maxTexelOffset = 31,
    .minTexelGatherOffset = -32,
    .maxTexelGatherOffset = 31,
    .maxFramebufferWidth = 4096,
    .maxFramebufferHeight = 4096,
    .maxFramebufferLayers = 256,
    .framebufferColorSampleCounts = kSampleCounts,
    .framebufferDepthSampleCounts = kSampleCounts,
    .framebufferStencilSampleCounts = kSampleCounts,
    .framebufferNoAttachmentsSampleCounts = kSampleCounts,
    .maxColorAttachments = 4,
    .sampledImageColorSampleCounts = kSampleCounts,
    .sampledImageIntegerSampleCounts = kSampleCounts,
    .sampledImageDepthSampleCounts = kSampleCounts,
    .sampledImageStencilSampleCounts = kSampleCounts,
    .storageImageSampleCounts = VK_SAMPLE_COUNT_1_BIT,
    .maxSampleMaskWords = 1,
    .timestampComputeAndGraphics = true,
    .timestampPeriod = 1,
    .discreteQueuePriorities = 2,
    .pointSizeRange = {1, 1},
    .lineWidthRange = {1, 1},
    .optimalBufferCopyOffsetAlignment = 1,
    .optimalBufferCopyRowPitchAlignment = 1,
    .nonCoherentAtomSize = kMemoryAlignment,
};

/// Nirvana has no registered ID. This one lies above those of PCI, and far from those that Khronos
/// has given out, so no application applies another vendor's workarounds.
constexpr uint32_t kVendorId = 0x1ffff;

VkPhysicalDeviceProperties describe_device() {
  VkPhysicalDeviceProperties properties = {
      .apiVersion = kApiVersion,
      .driverVersion = VK_MAKE_API_VERSION(0, NIRVANA_MAJOR, NIRVANA_MINOR, NIRVANA_PATCH),
      .vendorID = kVendorId,
      .deviceType = VK_PHYSICAL_DEVICE_TYPE_CPU,
      .deviceName = "Nirvana",
      .limits = kLimits,
  };
  const std::span<const uint8_t> id = build_id();
  std::copy_n(id.begin(), std::min<size_t>(id.size(), VK_UUID_SIZE), properties.pipelineCacheUUID);
  return properties;
}

constexpr VkPhysicalDeviceVulkan11Properties kVulkan11Properties = {
    .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES,
    .deviceUUID = "nirvana device",
    .driverUUID = "nirvana driver",
    .subgroupSize = exec::kDefaultSubgroupSize,
    .subgroupSupportedStages = VK_SHADER_STAGE_COMPUTE_BIT,
    .subgroupSupportedOperations =
        VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_VOTE_BIT |
        VK_SUBGROUP_FEATURE_ARITHMETIC_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT |
        VK_SUBGROUP_FEATURE_SHUFFLE_BIT | VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT |
        VK_SUBGROUP_FEATURE_CLUSTERED_BIT | VK_SUBGROUP_FEATURE_QUAD_BIT | later::kSubgroupRotate |
        later::kSubgroupRotateClustered,
    .subgroupQuadOperationsInAllStages = true,
    .maxMultiviewViewCount = 6,
    .maxMultiviewInstanceIndex = (1U << 27) - 1,
    .maxPerSetDescriptors = kMaxSetDescriptors,
    .maxMemoryAllocationSize = kMaxAllocationBytes,
};

/// The driver's ID and its conformance version are zero, since it has neither.
constexpr VkPhysicalDeviceVulkan12Properties kVulkan12Properties = {
    .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES,
    .driverName = "Nirvana",
    .driverInfo = "An example for compute, which is not conformant",
    .denormBehaviorIndependence = VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL,
    .roundingModeIndependence = VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL,
    .shaderSignedZeroInfNanPreserveFloat16 = true,
    .shaderSignedZeroInfNanPreserveFloat32 = true,
    .shaderSignedZeroInfNanPreserveFloat64 = true,
    .shaderDenormPreserveFloat16 = true,
    .shaderDenormPreserveFloat32 = true,
    .shaderDenormPreserveFloat64 = true,
    .shaderDenormFlushToZeroFloat16 = true,
    .shaderDenormFlushToZeroFloat32 = true,
    .shaderDenormFlushToZeroFloat64 = true,
    .shaderRoundingModeRTEFloat16 = true,
    .shaderRoundingModeRTEFloat32 = true,
    .shaderRoundingModeRTEFloat64 = true,
    .shaderRoundingModeRTZFloat16 = true,
    .shaderRoundingModeRTZFloat32 = true,
    .shaderRoundingModeRTZFloat64 = true,
    .maxUpdateAfterBindDescriptorsInAllPools = UINT32_MAX,
    .robustBufferAccessUpdateAfterBind = true,
    .maxPerStageDescriptorUpdateAfterBindSamplers = kDescriptors,
    .maxPerStageDescriptorUpdateAfterBindUniformBuffers = kDescriptors,
    .maxPerStageDescriptorUpdateAfterBindStorageBuffers = kDescriptors,
    .maxPerStageDescriptorUpdateAfterBindSampledImages = kDescriptors,
    .maxPerStageDescriptorUpdateAfterBindStorageImages = kDescriptors,
    .maxPerStageDescriptorUpdateAfterBindInputAttachments = 4,
    .maxPerStageUpdateAfterBindResources = kDescriptors,
    .maxDescriptorSetUpdateAfterBindSamplers = kDescriptors,
    .maxDescriptorSetUpdateAfterBindUniformBuffers = kDescriptors,
    .maxDescriptorSetUpdateAfterBindUniformBuffersDynamic = kDynamicBuffers,
    .maxDescriptorSetUpdateAfterBindStorageBuffers = kDescriptors,
    .maxDescriptorSetUpdateAfterBindStorageBuffersDynamic = kDynamicBuffers,
    .maxDescriptorSetUpdateAfterBindSampledImages = kDescriptors,
    .maxDescriptorSetUpdateAfterBindStorageImages = kDescriptors,
    .maxDescriptorSetUpdateAfterBindInputAttachments = 4,
    .supportedDepthResolveModes = VK_RESOLVE_MODE_SAMPLE_ZERO_BIT,
    .supportedStencilResolveModes = VK_RESOLVE_MODE_SAMPLE_ZERO_BIT,
    .maxTimelineSemaphoreValueDifference = UINT64_MAX,
    .framebufferIntegerColorSampleCounts = kSampleCounts,
};

constexpr VkPhysicalDeviceVulkan13Properties kVulkan13Properties = {
    .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES,
    .minSubgroupSize = exec::kMinSubgroupSize,
    .maxSubgroupSize = exec::kMaxSubgroupSize,
    .maxComputeWorkgroupSubgroups = kInvocations / exec::kMinSubgroupSize,
    .requiredSubgroupSizeStages = VK_SHADER_STAGE_COMPUTE_BIT,
    .maxInlineUniformBlockSize = kMaxInlineBlockBytes,
    .maxPerStageDescriptorInlineUniformBlocks = kInlineBlocks,
    .maxPerStageDescriptorUpdateAfterBindInlineUniformBlocks = kInlineBlocks,
    .maxDescriptorSetInlineUniformBlocks = kInlineBlocks,
    .maxDescriptorSetUpdateAfterBindInlineUniformBlocks = kInlineBlocks,
    .maxInlineUniformTotalSize = kInlineBlocks * kMaxInlineBlockBytes,
    .storageTexelBufferOffsetAlignmentBytes = kLimits.minTexelBufferOffsetAlignment,
    .uniformTexelBufferOffsetAlignmentBytes = kLimits.minTexelBufferOffsetAlignment,
    .maxBufferSize = kMaxAllocationBytes,
};

/// A structure that a version of Vulkan took in is a run of that version's properties.
template <typename First, typename Last>
void answer_with_run(void* chain, VkStructureType type, const First& first, const Last& last) {
  if (std::byte* asked = contents_in_chain(chain, type)) {
    std::copy(reinterpret_cast<const std::byte*>(&first),
              reinterpret_cast<const std::byte*>(&last + 1), asked);
  }
}

void answer_with_zeros(void* chain, VkStructureType type, size_t words) {
  if (std::byte* asked = contents_in_chain(chain, type)) {
    std::memset(asked, 0, words * sizeof(uint32_t));
  }
}

}  // namespace

const VkPhysicalDeviceProperties& device_properties() {
  static const VkPhysicalDeviceProperties kProperties = describe_device();
  return kProperties;
}

#define NIRVANA_ANSWER(name, version, first, last)                              \
  answer_with_run(chain, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name##_PROPERTIES, \
                  kVulkan##version##Properties.first, kVulkan##version##Properties.last)

void get_further_properties(void* chain) {
  answer_in_chain(chain, kVulkan11Properties);
  answer_in_chain(chain, kVulkan12Properties);
  answer_in_chain(chain, kVulkan13Properties);
  NIRVANA_ANSWER(ID, 11, deviceUUID, deviceLUIDValid);
  NIRVANA_ANSWER(SUBGROUP, 11, subgroupSize, subgroupQuadOperationsInAllStages);
  NIRVANA_ANSWER(POINT_CLIPPING, 11, pointClippingBehavior, pointClippingBehavior);
  NIRVANA_ANSWER(MULTIVIEW, 11, maxMultiviewViewCount, maxMultiviewInstanceIndex);
  NIRVANA_ANSWER(PROTECTED_MEMORY, 11, protectedNoFault, protectedNoFault);
  NIRVANA_ANSWER(MAINTENANCE_3, 11, maxPerSetDescriptors, maxMemoryAllocationSize);
  NIRVANA_ANSWER(DRIVER, 12, driverID, conformanceVersion);
  NIRVANA_ANSWER(FLOAT_CONTROLS, 12, denormBehaviorIndependence, shaderRoundingModeRTZFloat64);
  NIRVANA_ANSWER(DESCRIPTOR_INDEXING, 12, maxUpdateAfterBindDescriptorsInAllPools,
                 maxDescriptorSetUpdateAfterBindInputAttachments);
  NIRVANA_ANSWER(DEPTH_STENCIL_RESOLVE, 12, supportedDepthResolveModes, independentResolve);
  NIRVANA_ANSWER(SAMPLER_FILTER_MINMAX, 12, filterMinmaxSingleComponentFormats,
                 filterMinmaxImageComponentMapping);
  NIRVANA_ANSWER(TIMELINE_SEMAPHORE, 12, maxTimelineSemaphoreValueDifference,
                 maxTimelineSemaphoreValueDifference);
  NIRVANA_ANSWER(SUBGROUP_SIZE_CONTROL, 13, minSubgroupSize, requiredSubgroupSizeStages);
  NIRVANA_ANSWER(INLINE_UNIFORM_BLOCK, 13, maxInlineUniformBlockSize,
                 maxDescriptorSetUpdateAfterBindInlineUniformBlocks);
  NIRVANA_ANSWER(SHADER_INTEGER_DOT_PRODUCT, 13, integerDotProduct8BitUnsignedAccelerated,
                 integerDotProductAccumulatingSaturating64BitMixedSignednessAccelerated);
  NIRVANA_ANSWER(TEXEL_BUFFER_ALIGNMENT, 13, storageTexelBufferOffsetAlignmentBytes,
                 uniformTexelBufferOffsetSingleTexelAlignment);
  NIRVANA_ANSWER(MAINTENANCE_4, 13, maxBufferSize, maxBufferSize);

  constexpr VkShaderStageFlags kMatrixStages = VK_SHADER_STAGE_COMPUTE_BIT;
  answer_with_run(chain, later::structure_type(later::kCooperativeMatrix, 2), kMatrixStages,
                  kMatrixStages);

  // All the properties of these extensions are about graphics or sparse images.
  constexpr uint32_t kComputeShaderDerivatives = 512;
  answer_with_zeros(chain, later::structure_type(kComputeShaderDerivatives), 1);
  answer_with_zeros(chain, later::structure_type(later::kMaintenance5, 1), 6);
  answer_with_zeros(chain, later::structure_type(later::kMaintenance9, 1), 2);
}

#undef NIRVANA_ANSWER

}  // namespace nirvana::driver
