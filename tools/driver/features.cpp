// Extensions and features.

#include <vector>

#include "driver/capabilities.h"
#include "driver/later.h"

namespace nirvana::driver {
namespace {

constexpr VkExtensionProperties kInstanceExtensions[] = {
    {"VK_EXT_debug_utils", 2},
    {"VK_KHR_device_group_creation", 1},
    {"VK_KHR_get_physical_device_properties2", 2},
};

constexpr VkExtensionProperties kDeviceExtensions[] = {
    {"VK_AMD_gcn_shader", 1},
    {"VK_AMD_shader_ballot", 1},
    {"VK_AMD_shader_image_load_store_lod", 1},
    {"VK_AMD_shader_trinary_minmax", 1},
    {"VK_EXT_descriptor_indexing", 2},
    {"VK_EXT_host_query_reset", 1},
    {"VK_EXT_image_robustness", 1},
    {"VK_EXT_inline_uniform_block", 1},
    {"VK_EXT_pipeline_creation_cache_control", 3},
    {"VK_EXT_pipeline_creation_feedback", 1},
    {"VK_EXT_private_data", 1},
    {"VK_EXT_scalar_block_layout", 1},
    {"VK_EXT_shader_64bit_indexing", 1},
    {"VK_EXT_shader_atomic_float", 1},
    {"VK_EXT_shader_atomic_float2", 1},
    {"VK_EXT_shader_demote_to_helper_invocation", 1},
    {"VK_EXT_shader_float8", 1},
    {"VK_EXT_shader_image_atomic_int64", 1},
    {"VK_EXT_shader_replicated_composites", 1},
    {"VK_EXT_shader_subgroup_ballot", 1},
    {"VK_EXT_shader_subgroup_vote", 1},
    {"VK_EXT_subgroup_size_control", 2},
    {"VK_EXT_tooling_info", 1},
    {"VK_GOOGLE_decorate_string", 1},
    {"VK_GOOGLE_hlsl_functionality1", 1},
    {"VK_GOOGLE_user_type", 1},
    {"VK_INTEL_shader_integer_functions2", 1},
    {"VK_KHR_16bit_storage", 1},
    {"VK_KHR_8bit_storage", 1},
    {"VK_KHR_bind_memory2", 1},
    {"VK_KHR_buffer_device_address", 1},
    {"VK_KHR_compute_shader_derivatives", 1},
    {"VK_KHR_cooperative_matrix", 2},
    {"VK_KHR_copy_commands2", 1},
    {"VK_KHR_dedicated_allocation", 3},
    {"VK_KHR_descriptor_update_template", 1},
    {"VK_KHR_device_group", 4},
    {"VK_KHR_driver_properties", 1},
    {"VK_KHR_format_feature_flags2", 2},
    {"VK_KHR_get_memory_requirements2", 1},
    {"VK_KHR_image_format_list", 1},
    {"VK_KHR_maintenance1", 2},
    {"VK_KHR_maintenance2", 1},
    {"VK_KHR_maintenance3", 1},
    {"VK_KHR_maintenance4", 2},
    {"VK_KHR_maintenance5", 1},
    {"VK_KHR_maintenance8", 1},
    {"VK_KHR_maintenance9", 1},
    {"VK_KHR_relaxed_block_layout", 1},
    {"VK_KHR_sampler_mirror_clamp_to_edge", 3},
    {"VK_KHR_shader_atomic_int64", 1},
    {"VK_KHR_shader_bfloat16", 1},
    {"VK_KHR_shader_clock", 1},
    {"VK_KHR_shader_constant_data", 1},
    {"VK_KHR_shader_expect_assume", 1},
    {"VK_KHR_shader_float16_int8", 1},
    {"VK_KHR_shader_float_controls", 4},
    {"VK_KHR_shader_float_controls2", 1},
    {"VK_KHR_shader_fma", 1},
    {"VK_KHR_shader_integer_dot_product", 1},
    {"VK_KHR_shader_maximal_reconvergence", 1},
    {"VK_KHR_shader_non_semantic_info", 1},
    {"VK_KHR_shader_quad_control", 1},
    {"VK_KHR_shader_relaxed_extended_instruction", 1},
    {"VK_KHR_shader_subgroup_extended_types", 1},
    {"VK_KHR_shader_subgroup_rotate", 2},
    {"VK_KHR_shader_subgroup_uniform_control_flow", 1},
    {"VK_KHR_shader_terminate_invocation", 1},
    {"VK_KHR_shader_untyped_pointers", 1},
    {"VK_KHR_spirv_1_4", 1},
    {"VK_KHR_storage_buffer_storage_class", 1},
    {"VK_KHR_synchronization2", 1},
    {"VK_KHR_timeline_semaphore", 2},
    {"VK_KHR_uniform_buffer_standard_layout", 1},
    {"VK_KHR_variable_pointers", 1},
    {"VK_KHR_vulkan_memory_model", 3},
    {"VK_KHR_workgroup_memory_explicit_layout", 1},
    {"VK_KHR_zero_initialize_workgroup_memory", 1},
    {"VK_NV_compute_shader_derivatives", 1},
    {"VK_NV_raw_access_chains", 1},
    {"VK_NV_shader_atomic_float16_vector", 1},
    {"VK_VALVE_shader_mixed_float_dot_product", 1},
};

constexpr VkPhysicalDeviceFeatures kCoreFeatures = {
    .robustBufferAccess = true,
    .imageCubeArray = true,
    .shaderImageGatherExtended = true,
    .shaderStorageImageExtendedFormats = true,
    .shaderStorageImageReadWithoutFormat = true,
    .shaderStorageImageWriteWithoutFormat = true,
    .shaderUniformBufferArrayDynamicIndexing = true,
    .shaderSampledImageArrayDynamicIndexing = true,
    .shaderStorageBufferArrayDynamicIndexing = true,
    .shaderStorageImageArrayDynamicIndexing = true,
    .shaderFloat64 = true,
    .shaderInt64 = true,
    .shaderInt16 = true,
    .shaderResourceMinLod = true,
};

// Four features that Vulkan 1.3 requires are off, since they are about render passes: multiview,
// imagelessFramebuffer, separateDepthStencilLayouts and dynamicRendering.

constexpr VkPhysicalDeviceVulkan11Features kVulkan11 = {
    .storageBuffer16BitAccess = true,
    .uniformAndStorageBuffer16BitAccess = true,
    .storagePushConstant16 = true,
    .variablePointersStorageBuffer = true,
    .variablePointers = true,
};

constexpr VkPhysicalDeviceVulkan12Features kVulkan12 = {
    .samplerMirrorClampToEdge = true,
    .storageBuffer8BitAccess = true,
    .uniformAndStorageBuffer8BitAccess = true,
    .storagePushConstant8 = true,
    .shaderBufferInt64Atomics = true,
    .shaderSharedInt64Atomics = true,
    .shaderFloat16 = true,
    .shaderInt8 = true,
    .descriptorIndexing = true,
    .shaderUniformTexelBufferArrayDynamicIndexing = true,
    .shaderStorageTexelBufferArrayDynamicIndexing = true,
    .shaderUniformBufferArrayNonUniformIndexing = true,
    .shaderSampledImageArrayNonUniformIndexing = true,
    .shaderStorageBufferArrayNonUniformIndexing = true,
    .shaderStorageImageArrayNonUniformIndexing = true,
    .shaderUniformTexelBufferArrayNonUniformIndexing = true,
    .shaderStorageTexelBufferArrayNonUniformIndexing = true,
    .descriptorBindingUniformBufferUpdateAfterBind = true,
    .descriptorBindingSampledImageUpdateAfterBind = true,
    .descriptorBindingStorageImageUpdateAfterBind = true,
    .descriptorBindingStorageBufferUpdateAfterBind = true,
    .descriptorBindingUniformTexelBufferUpdateAfterBind = true,
    .descriptorBindingStorageTexelBufferUpdateAfterBind = true,
    .descriptorBindingUpdateUnusedWhilePending = true,
    .descriptorBindingPartiallyBound = true,
    .descriptorBindingVariableDescriptorCount = true,
    .runtimeDescriptorArray = true,
    .scalarBlockLayout = true,
    .uniformBufferStandardLayout = true,
    .shaderSubgroupExtendedTypes = true,
    .hostQueryReset = true,
    .timelineSemaphore = true,
    .bufferDeviceAddress = true,
    .vulkanMemoryModel = true,
    .vulkanMemoryModelDeviceScope = true,
    .vulkanMemoryModelAvailabilityVisibilityChains = true,
    .subgroupBroadcastDynamicId = true,
};

constexpr VkPhysicalDeviceVulkan13Features kVulkan13 = {
    .robustImageAccess = true,
    .inlineUniformBlock = true,
    .descriptorBindingInlineUniformBlockUpdateAfterBind = true,
    .pipelineCreationCacheControl = true,
    .privateData = true,
    .shaderDemoteToHelperInvocation = true,
    .shaderTerminateInvocation = true,
    .subgroupSizeControl = true,
    .computeFullSubgroups = true,
    .synchronization2 = true,
    .shaderZeroInitializeWorkgroupMemory = true,
    .shaderIntegerDotProduct = true,
    .maintenance4 = true,
};

/// A structure of features is a header, and then a boolean for each feature.
struct FeatureStructure {
  VkStructureType type;
  std::vector<VkBool32> features;
};

std::vector<VkBool32> run_of(const VkBool32& first, const VkBool32& last) {
  return {&first, &last + 1};
}

/// For a structure whose last features are about what the device lacks.
std::vector<VkBool32> all_but_last(size_t count, size_t lacked) {
  std::vector<VkBool32> features(count - lacked, VK_TRUE);
  features.resize(count, VK_FALSE);
  return features;
}

std::vector<VkBool32> core_features() {
  return run_of(kCoreFeatures.robustBufferAccess, kCoreFeatures.inheritedQueries);
}

#define NIRVANA_FEATURES(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name

const std::vector<FeatureStructure>& feature_structures() {
  static const std::vector<FeatureStructure> kStructures = {
      {NIRVANA_FEATURES(FEATURES_2), core_features()},

      // A structure that a version of Vulkan took in is a run of that version's features.
      {NIRVANA_FEATURES(16BIT_STORAGE_FEATURES),
       run_of(kVulkan11.storageBuffer16BitAccess, kVulkan11.storageInputOutput16)},
      {NIRVANA_FEATURES(MULTIVIEW_FEATURES),
       run_of(kVulkan11.multiview, kVulkan11.multiviewTessellationShader)},
      {NIRVANA_FEATURES(VARIABLE_POINTERS_FEATURES),
       run_of(kVulkan11.variablePointersStorageBuffer, kVulkan11.variablePointers)},
      {NIRVANA_FEATURES(PROTECTED_MEMORY_FEATURES), {kVulkan11.protectedMemory}},
      {NIRVANA_FEATURES(SAMPLER_YCBCR_CONVERSION_FEATURES), {kVulkan11.samplerYcbcrConversion}},
      {NIRVANA_FEATURES(SHADER_DRAW_PARAMETERS_FEATURES), {kVulkan11.shaderDrawParameters}},
      {NIRVANA_FEATURES(VULKAN_1_1_FEATURES),
       run_of(kVulkan11.storageBuffer16BitAccess, kVulkan11.shaderDrawParameters)},
      {NIRVANA_FEATURES(8BIT_STORAGE_FEATURES),
       run_of(kVulkan12.storageBuffer8BitAccess, kVulkan12.storagePushConstant8)},
      {NIRVANA_FEATURES(SHADER_ATOMIC_INT64_FEATURES),
       run_of(kVulkan12.shaderBufferInt64Atomics, kVulkan12.shaderSharedInt64Atomics)},
      {NIRVANA_FEATURES(SHADER_FLOAT16_INT8_FEATURES),
       run_of(kVulkan12.shaderFloat16, kVulkan12.shaderInt8)},
      {NIRVANA_FEATURES(DESCRIPTOR_INDEXING_FEATURES),
       run_of(kVulkan12.shaderInputAttachmentArrayDynamicIndexing,
              kVulkan12.runtimeDescriptorArray)},
      {NIRVANA_FEATURES(SCALAR_BLOCK_LAYOUT_FEATURES), {kVulkan12.scalarBlockLayout}},
      {NIRVANA_FEATURES(IMAGELESS_FRAMEBUFFER_FEATURES), {kVulkan12.imagelessFramebuffer}},
      {NIRVANA_FEATURES(UNIFORM_BUFFER_STANDARD_LAYOUT_FEATURES),
       {kVulkan12.uniformBufferStandardLayout}},
      {NIRVANA_FEATURES(SHADER_SUBGROUP_EXTENDED_TYPES_FEATURES),
       {kVulkan12.shaderSubgroupExtendedTypes}},
      {NIRVANA_FEATURES(SEPARATE_DEPTH_STENCIL_LAYOUTS_FEATURES),
       {kVulkan12.separateDepthStencilLayouts}},
      {NIRVANA_FEATURES(HOST_QUERY_RESET_FEATURES), {kVulkan12.hostQueryReset}},
      {NIRVANA_FEATURES(TIMELINE_SEMAPHORE_FEATURES), {kVulkan12.timelineSemaphore}},
      {NIRVANA_FEATURES(BUFFER_DEVICE_ADDRESS_FEATURES),
       run_of(kVulkan12.bufferDeviceAddress, kVulkan12.bufferDeviceAddressMultiDevice)},
      {NIRVANA_FEATURES(VULKAN_MEMORY_MODEL_FEATURES),
       run_of(kVulkan12.vulkanMemoryModel,
              kVulkan12.vulkanMemoryModelAvailabilityVisibilityChains)},
      {NIRVANA_FEATURES(VULKAN_1_2_FEATURES),
       run_of(kVulkan12.samplerMirrorClampToEdge, kVulkan12.subgroupBroadcastDynamicId)},
      {NIRVANA_FEATURES(IMAGE_ROBUSTNESS_FEATURES), {kVulkan13.robustImageAccess}},
      {NIRVANA_FEATURES(INLINE_UNIFORM_BLOCK_FEATURES),
       run_of(kVulkan13.inlineUniformBlock,
              kVulkan13.descriptorBindingInlineUniformBlockUpdateAfterBind)},
      {NIRVANA_FEATURES(PIPELINE_CREATION_CACHE_CONTROL_FEATURES),
       {kVulkan13.pipelineCreationCacheControl}},
      {NIRVANA_FEATURES(PRIVATE_DATA_FEATURES), {kVulkan13.privateData}},
      {NIRVANA_FEATURES(SHADER_DEMOTE_TO_HELPER_INVOCATION_FEATURES),
       {kVulkan13.shaderDemoteToHelperInvocation}},
      {NIRVANA_FEATURES(SHADER_TERMINATE_INVOCATION_FEATURES),
       {kVulkan13.shaderTerminateInvocation}},
      {NIRVANA_FEATURES(SUBGROUP_SIZE_CONTROL_FEATURES),
       run_of(kVulkan13.subgroupSizeControl, kVulkan13.computeFullSubgroups)},
      {NIRVANA_FEATURES(SYNCHRONIZATION_2_FEATURES), {kVulkan13.synchronization2}},
      {NIRVANA_FEATURES(TEXTURE_COMPRESSION_ASTC_HDR_FEATURES),
       {kVulkan13.textureCompressionASTC_HDR}},
      {NIRVANA_FEATURES(ZERO_INITIALIZE_WORKGROUP_MEMORY_FEATURES),
       {kVulkan13.shaderZeroInitializeWorkgroupMemory}},
      {NIRVANA_FEATURES(DYNAMIC_RENDERING_FEATURES), {kVulkan13.dynamicRendering}},
      {NIRVANA_FEATURES(SHADER_INTEGER_DOT_PRODUCT_FEATURES), {kVulkan13.shaderIntegerDotProduct}},
      {NIRVANA_FEATURES(MAINTENANCE_4_FEATURES), {kVulkan13.maintenance4}},
      {NIRVANA_FEATURES(VULKAN_1_3_FEATURES),
       run_of(kVulkan13.robustImageAccess, kVulkan13.maintenance4)},

      // No image is sparse.
      {NIRVANA_FEATURES(SHADER_ATOMIC_FLOAT_FEATURES_EXT), all_but_last(12, 2)},
      {NIRVANA_FEATURES(SHADER_ATOMIC_FLOAT_2_FEATURES_EXT), all_but_last(12, 1)},
      {NIRVANA_FEATURES(SHADER_IMAGE_ATOMIC_INT64_FEATURES_EXT), {true, false}},
      {NIRVANA_FEATURES(COMPUTE_SHADER_DERIVATIVES_FEATURES_NV), {true, true}},
      {NIRVANA_FEATURES(SHADER_CLOCK_FEATURES_KHR), {true, true}},
      {NIRVANA_FEATURES(SHADER_INTEGER_FUNCTIONS_2_FEATURES_INTEL), {true}},
      {NIRVANA_FEATURES(SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_FEATURES_KHR), {true}},
      {NIRVANA_FEATURES(WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR), {true, true, true, true}},

      {later::structure_type(142), {true, true, true}},        // bfloat16
      {later::structure_type(232), {true}},                    // constant data
      {later::structure_type(236), {true}},                    // quad control
      {later::structure_type(388), {true}},                    // untyped pointers
      {later::structure_type(417), {true, true}},              // subgroup rotate
      {later::structure_type(435), {true}},                    // maximal reconvergence
      {later::structure_type(529), {true}},                    // float controls 2
      {later::structure_type(545), {true}},                    // expect and assume
      {later::structure_type(556), {true}},                    // raw access chains
      {later::structure_type(559), {true}},                    // relaxed extended instruction
      {later::structure_type(564), {true}},                    // atomics on float16 vectors
      {later::structure_type(565), {true}},                    // replicated composites
      {later::structure_type(568), {true, true}},              // float8
      {later::structure_type(575), {true}},                    // maintenance8
      {later::structure_type(580), {true, true, true}},        // fma
      {later::structure_type(628), {true}},                    // 64-bit indexing
      {later::structure_type(674), {true, true, true, true}},  // mixed float dot products
      {later::structure_type(later::kCooperativeMatrix), {true, true}},
      {later::structure_type(later::kMaintenance5), {true}},
      {later::structure_type(later::kMaintenance9), {true}},
  };
  return kStructures;
}

#undef NIRVANA_FEATURES

/// Null if the chain lacks the structure.
VkBool32* features_in(const void* chain, VkStructureType type) {
  return reinterpret_cast<VkBool32*>(contents_in_chain(chain, type));
}

bool covers(const std::vector<VkBool32>& offered, const VkBool32* wanted) {
  const auto is_covered = [](VkBool32 is_offered, VkBool32 is_wanted) {
    return is_offered || !is_wanted;
  };
  return !wanted || std::equal(offered.begin(), offered.end(), wanted, is_covered);
}

}  // namespace

std::span<const VkExtensionProperties> instance_extensions() { return kInstanceExtensions; }
std::span<const VkExtensionProperties> device_extensions() { return kDeviceExtensions; }

bool contains(std::span<const VkExtensionProperties> extensions, std::string_view name) {
  return std::any_of(extensions.begin(), extensions.end(),
                     [&](const auto& extension) { return name == extension.extensionName; });
}

void get_features(VkPhysicalDeviceFeatures2& chain) {
  for (const auto& [type, offered] : feature_structures()) {
    if (VkBool32* asked = features_in(&chain, type))
      std::copy(offered.begin(), offered.end(), asked);
  }
}

bool has_features(const VkDeviceCreateInfo& wanted) {
  const VkPhysicalDeviceFeatures* core = wanted.pEnabledFeatures;
  bool has_all = !core || covers(core_features(), &core->robustBufferAccess);
  for (const auto& [type, offered] : feature_structures()) {
    has_all &= covers(offered, features_in(wanted.pNext, type));
  }
  return has_all;
}

}  // namespace nirvana::driver
