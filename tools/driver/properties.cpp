// Limits, and the properties that extensions add.

#include "driver/capabilities.h"
#include "exec/program.h"

namespace nirvana::driver {
namespace {

constexpr uint32_t kInvocations = exec::kMaxWorkgroupInvocations;
constexpr uint32_t kDescriptors = kMaxSetDescriptors;
constexpr uint32_t kDynamicBuffers = 256;
constexpr VkSampleCountFlags kSampleCounts = VK_SAMPLE_COUNT_1_BIT | kSampleCount;

/// The limits of graphics, which no queue can do, are the least that Vulkan allows.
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
    .maxVertexInputBindings = 16,
    .maxVertexInputAttributeOffset = 2047,
    .maxVertexInputBindingStride = 2048,
    .maxVertexOutputComponents = 64,
    .maxFragmentInputComponents = 64,
    .maxFragmentOutputAttachments = 4,
    .maxFragmentCombinedOutputResources = 4,
    .maxComputeSharedMemorySize = 1U << 15,
    .maxComputeWorkGroupCount = {65535, 65535, 65535},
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

constexpr VkPhysicalDeviceProperties kProperties = {
    .apiVersion = kApiVersion,
    .driverVersion = VK_MAKE_API_VERSION(0, NIRVANA_MAJOR, NIRVANA_MINOR, NIRVANA_PATCH),
    .deviceType = VK_PHYSICAL_DEVICE_TYPE_CPU,
    .deviceName = "Nirvana",
    // It never changes, as each release reads the caches of all earlier ones.
    .pipelineCacheUUID = "nirvana cache 1",
    .limits = kLimits,
};

constexpr VkPhysicalDeviceSubgroupProperties kSubgroups = {
    .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES,
    .subgroupSize = exec::kDefaultSubgroupSize,
    .supportedStages = VK_SHADER_STAGE_COMPUTE_BIT,
    .supportedOperations = VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_VOTE_BIT |
                           VK_SUBGROUP_FEATURE_ARITHMETIC_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT |
                           VK_SUBGROUP_FEATURE_SHUFFLE_BIT |
                           VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT |
                           VK_SUBGROUP_FEATURE_CLUSTERED_BIT | VK_SUBGROUP_FEATURE_QUAD_BIT,
    .quadOperationsInAllStages = true,
};

constexpr VkPhysicalDeviceSubgroupSizeControlProperties kSubgroupSizes = {
    .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES,
    .minSubgroupSize = exec::kMinSubgroupSize,
    .maxSubgroupSize = exec::kMaxSubgroupSize,
    .maxComputeWorkgroupSubgroups = kInvocations / exec::kMinSubgroupSize,
    .requiredSubgroupSizeStages = VK_SHADER_STAGE_COMPUTE_BIT,
};

constexpr VkPhysicalDeviceFloatControlsProperties kFloatControls = {
    .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES,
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
};

constexpr VkPhysicalDeviceDescriptorIndexingProperties kDescriptorIndexing = {
    .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DESCRIPTOR_INDEXING_PROPERTIES,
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
};

}  // namespace

const VkPhysicalDeviceProperties& device_properties() { return kProperties; }

void get_further_properties(void* chain) {
  const auto answer = [&](const auto& properties) { answer_in_chain(chain, properties); };
  answer(kSubgroups);
  answer(kSubgroupSizes);
  answer(kFloatControls);
  answer(kDescriptorIndexing);
  answer(VkPhysicalDeviceIDProperties{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES,
                                      .deviceUUID = "nirvana device",
                                      .driverUUID = "nirvana driver"});
  answer(VkPhysicalDeviceMaintenance3Properties{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES,
      .maxPerSetDescriptors = kMaxSetDescriptors,
      .maxMemoryAllocationSize = kMaxAllocationBytes});
  answer(VkPhysicalDeviceMaintenance4Properties{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_PROPERTIES,
      .maxBufferSize = kMaxAllocationBytes});
  answer(VkPhysicalDeviceMultiviewProperties{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_PROPERTIES,
      .maxMultiviewViewCount = 6,
      .maxMultiviewInstanceIndex = (1U << 27) - 1});
  answer(VkPhysicalDevicePointClippingProperties{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_POINT_CLIPPING_PROPERTIES});
  answer(VkPhysicalDeviceProtectedMemoryProperties{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROTECTED_MEMORY_PROPERTIES});
  answer(VkPhysicalDeviceShaderIntegerDotProductProperties{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_INTEGER_DOT_PRODUCT_PROPERTIES});
}

}  // namespace nirvana::driver
