// Extensions and features.

#include <utility>

#include "driver/capabilities.h"

namespace nirvana::driver {
namespace {

constexpr VkExtensionProperties kInstanceExtensions[] = {
    {"VK_EXT_debug_utils", 2},
    {"VK_KHR_device_group_creation", 1},
    {"VK_KHR_get_physical_device_properties2", 2},
};

constexpr VkExtensionProperties kDeviceExtensions[] = {
    {"VK_EXT_descriptor_indexing", 2},
    {"VK_EXT_pipeline_creation_feedback", 1},
    {"VK_EXT_scalar_block_layout", 1},
    {"VK_EXT_shader_atomic_float", 1},
    {"VK_EXT_shader_subgroup_ballot", 1},
    {"VK_EXT_shader_subgroup_vote", 1},
    {"VK_EXT_subgroup_size_control", 2},
    {"VK_KHR_16bit_storage", 1},
    {"VK_KHR_8bit_storage", 1},
    {"VK_KHR_bind_memory2", 1},
    {"VK_KHR_buffer_device_address", 1},
    {"VK_KHR_dedicated_allocation", 3},
    {"VK_KHR_descriptor_update_template", 1},
    {"VK_KHR_device_group", 4},
    {"VK_KHR_get_memory_requirements2", 1},
    {"VK_KHR_maintenance1", 2},
    {"VK_KHR_maintenance2", 1},
    {"VK_KHR_maintenance3", 1},
    {"VK_KHR_maintenance4", 2},
    {"VK_KHR_relaxed_block_layout", 1},
    {"VK_KHR_sampler_mirror_clamp_to_edge", 3},
    {"VK_KHR_shader_atomic_int64", 1},
    {"VK_KHR_shader_float16_int8", 1},
    {"VK_KHR_shader_float_controls", 4},
    {"VK_KHR_shader_integer_dot_product", 1},
    {"VK_KHR_shader_non_semantic_info", 1},
    {"VK_KHR_shader_subgroup_extended_types", 1},
    {"VK_KHR_spirv_1_4", 1},
    {"VK_KHR_storage_buffer_storage_class", 1},
    {"VK_KHR_uniform_buffer_standard_layout", 1},
    {"VK_KHR_variable_pointers", 1},
    {"VK_KHR_vulkan_memory_model", 3},
    {"VK_KHR_workgroup_memory_explicit_layout", 1},
    {"VK_KHR_zero_initialize_workgroup_memory", 1},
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

/// Calls `visit` with each structure of features that may be in a chain.
template <typename Visit>
void for_each_feature_structure(Visit visit) {
  visit(VkPhysicalDevice16BitStorageFeatures{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_16BIT_STORAGE_FEATURES,
      .storageBuffer16BitAccess = true,
      .uniformAndStorageBuffer16BitAccess = true,
      .storagePushConstant16 = true});
  visit(VkPhysicalDevice8BitStorageFeatures{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_8BIT_STORAGE_FEATURES,
      .storageBuffer8BitAccess = true,
      .uniformAndStorageBuffer8BitAccess = true,
      .storagePushConstant8 = true});
  visit(VkPhysicalDeviceBufferDeviceAddressFeatures{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES,
      .bufferDeviceAddress = true});
  visit(VkPhysicalDeviceDescriptorIndexingFeatures{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DESCRIPTOR_INDEXING_FEATURES,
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
      .runtimeDescriptorArray = true});
  visit(VkPhysicalDeviceMaintenance4Features{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_FEATURES, .maintenance4 = true});
  visit(VkPhysicalDeviceScalarBlockLayoutFeatures{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SCALAR_BLOCK_LAYOUT_FEATURES,
      .scalarBlockLayout = true});
  visit(VkPhysicalDeviceShaderAtomicFloatFeaturesEXT{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT,
      .shaderBufferFloat32Atomics = true,
      .shaderBufferFloat32AtomicAdd = true,
      .shaderBufferFloat64Atomics = true,
      .shaderBufferFloat64AtomicAdd = true,
      .shaderSharedFloat32Atomics = true,
      .shaderSharedFloat32AtomicAdd = true,
      .shaderSharedFloat64Atomics = true,
      .shaderSharedFloat64AtomicAdd = true,
      .shaderImageFloat32Atomics = true,
      .shaderImageFloat32AtomicAdd = true});
  visit(VkPhysicalDeviceShaderAtomicInt64Features{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_INT64_FEATURES,
      .shaderBufferInt64Atomics = true,
      .shaderSharedInt64Atomics = true});
  visit(VkPhysicalDeviceShaderFloat16Int8Features{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES,
      .shaderFloat16 = true,
      .shaderInt8 = true});
  visit(VkPhysicalDeviceShaderIntegerDotProductFeatures{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_INTEGER_DOT_PRODUCT_FEATURES,
      .shaderIntegerDotProduct = true});
  visit(VkPhysicalDeviceShaderSubgroupExtendedTypesFeatures{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SUBGROUP_EXTENDED_TYPES_FEATURES,
      .shaderSubgroupExtendedTypes = true});
  visit(VkPhysicalDeviceSubgroupSizeControlFeatures{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES,
      .subgroupSizeControl = true,
      .computeFullSubgroups = true});
  visit(VkPhysicalDeviceUniformBufferStandardLayoutFeatures{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_UNIFORM_BUFFER_STANDARD_LAYOUT_FEATURES,
      .uniformBufferStandardLayout = true});
  visit(VkPhysicalDeviceVariablePointersFeatures{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VARIABLE_POINTERS_FEATURES,
      .variablePointersStorageBuffer = true,
      .variablePointers = true});
  visit(VkPhysicalDeviceVulkanMemoryModelFeatures{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_MEMORY_MODEL_FEATURES,
      .vulkanMemoryModel = true,
      .vulkanMemoryModelDeviceScope = true,
      .vulkanMemoryModelAvailabilityVisibilityChains = true});
  visit(VkPhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR,
      .workgroupMemoryExplicitLayout = true,
      .workgroupMemoryExplicitLayoutScalarBlockLayout = true,
      .workgroupMemoryExplicitLayout8BitAccess = true,
      .workgroupMemoryExplicitLayout16BitAccess = true});
  visit(VkPhysicalDeviceZeroInitializeWorkgroupMemoryFeatures{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ZERO_INITIALIZE_WORKGROUP_MEMORY_FEATURES,
      .shaderZeroInitializeWorkgroupMemory = true});

  // Vulkan 1.1 has these too, and the device has nothing of them.
  visit(VkPhysicalDeviceMultiviewFeatures{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_FEATURES});
  visit(VkPhysicalDeviceProtectedMemoryFeatures{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROTECTED_MEMORY_FEATURES});
  visit(VkPhysicalDeviceSamplerYcbcrConversionFeatures{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SAMPLER_YCBCR_CONVERSION_FEATURES});
  visit(VkPhysicalDeviceShaderDrawParametersFeatures{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_DRAW_PARAMETERS_FEATURES});
}

/// The last word of a structure of features may be padding, which holds anything. It is a feature
/// if the structure can be initialized with a value for each word.
template <typename T, size_t... Words>
constexpr size_t feature_count(std::index_sequence<Words...> /*words*/) {
  constexpr bool kIsFull = requires { T{VkStructureType{}, nullptr, VkBool32{Words}...}; };
  return sizeof...(Words) - (kIsFull ? 0 : 1);
}

std::span<const VkBool32> features_in(const VkPhysicalDeviceFeatures& features) {
  return {&features.robustBufferAccess, sizeof(features) / sizeof(VkBool32)};
}

template <typename T>
std::span<const VkBool32> features_in(const T& features) {
  constexpr size_t kWords = (sizeof(T) - sizeof(VkBaseInStructure)) / sizeof(VkBool32);
  return {reinterpret_cast<const VkBool32*>(&features.pNext + 1),
          feature_count<T>(std::make_index_sequence<kWords>())};
}

template <typename T>
bool covers(const T& offered, const T* wanted) {
  if (!wanted) return true;
  const std::span<const VkBool32> offers = features_in(offered);
  return std::equal(
      offers.begin(), offers.end(), features_in(*wanted).begin(),
      [](VkBool32 is_offered, VkBool32 is_wanted) { return is_offered || !is_wanted; });
}

}  // namespace

std::span<const VkExtensionProperties> instance_extensions() { return kInstanceExtensions; }
std::span<const VkExtensionProperties> device_extensions() { return kDeviceExtensions; }

bool contains(std::span<const VkExtensionProperties> extensions, std::string_view name) {
  return std::any_of(extensions.begin(), extensions.end(),
                     [&](const auto& extension) { return name == extension.extensionName; });
}

void get_features(VkPhysicalDeviceFeatures2& chain) {
  chain.features = kCoreFeatures;
  for_each_feature_structure([&](const auto& offered) { answer_in_chain(chain.pNext, offered); });
}

bool has_features(const VkDeviceCreateInfo& wanted) {
  const auto* chained = find_in_chain<const VkPhysicalDeviceFeatures2>(
      wanted.pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
  bool has_all = covers(kCoreFeatures, chained ? &chained->features : wanted.pEnabledFeatures);
  for_each_feature_structure([&]<typename T>(const T& offered) {
    has_all &= covers(offered, find_in_chain<const T>(wanted.pNext, offered.sType));
  });
  return has_all;
}

}  // namespace nirvana::driver
