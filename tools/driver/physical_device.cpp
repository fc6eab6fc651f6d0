// The queries about the device, but for those of formats.

#include <vector>

#include <unistd.h>

#include "driver/capabilities.h"
#include "driver/entry_points.h"
#include "driver/later.h"

namespace nirvana::driver {
namespace {

constexpr VkQueueFamilyProperties kQueueFamily = {
    .queueFlags = VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT,
    .queueCount = 1,
    .timestampValidBits = 64,
    .minImageTransferGranularity = {1, 1, 1},
};

VkResult list_layers(VkPhysicalDevice /*device*/, uint32_t* count, VkLayerProperties* layers) {
  return enumerate({}, count, layers);
}

VkResult list_extensions(VkPhysicalDevice /*device*/, const char* layer, uint32_t* count,
                         VkExtensionProperties* extensions) {
  return layer ? VK_ERROR_LAYER_NOT_PRESENT : enumerate(device_extensions(), count, extensions);
}

void query(VkPhysicalDevice /*device*/, VkPhysicalDeviceFeatures2* chain) { get_features(*chain); }

void query(VkPhysicalDevice /*device*/, VkPhysicalDeviceFeatures* features) {
  VkPhysicalDeviceFeatures2 chain = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
  get_features(chain);
  *features = chain.features;
}

void query(VkPhysicalDevice /*device*/, VkPhysicalDeviceProperties* properties) {
  *properties = device_properties();
}

void query(VkPhysicalDevice /*device*/, VkPhysicalDeviceProperties2* chain) {
  chain->properties = device_properties();
  get_further_properties(chain->pNext);
}

void query(VkPhysicalDevice /*device*/, VkPhysicalDeviceMemoryProperties* memory) {
  const auto host_bytes = static_cast<VkDeviceSize>(sysconf(_SC_PHYS_PAGES) * getpagesize());
  *memory = {
      .memoryTypeCount = 1,
      .memoryTypes = {{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                       VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT}},
      .memoryHeapCount = 1,
      .memoryHeaps = {{host_bytes / 2, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT}},
  };
}

void query(VkPhysicalDevice device, VkPhysicalDeviceMemoryProperties2* chain) {
  query(device, &chain->memoryProperties);
}

void list_queues(VkPhysicalDevice /*device*/, uint32_t* count, VkQueueFamilyProperties* families) {
  enumerate_one(count, families, [](auto& family) { family = kQueueFamily; });
}

void list_queues(VkPhysicalDevice /*device*/, uint32_t* count, VkQueueFamilyProperties2* families) {
  enumerate_one(count, families, [](VkQueueFamilyProperties2& family) {
    family.queueFamilyProperties = kQueueFamily;
    using later::OwnershipTransfer;
    if (auto* transfer = find_in_chain<OwnershipTransfer>(family.pNext, OwnershipTransfer::kType)) {
      transfer->optimal_image_families = 1;
    }
  });
}

VkResult list_tools(VkPhysicalDevice /*device*/, uint32_t* count,
                    VkPhysicalDeviceToolProperties* tools) {
  return enumerate({}, count, tools);
}

/// The executor takes any size that divides among a subgroup. These are the ones that shaders
/// expect.
std::vector<later::MatrixProduct> matrix_products() {
  constexpr uint32_t kHalf = VK_COMPONENT_TYPE_FLOAT16_NV;
  std::vector<later::MatrixProduct> products;
  const auto add = [&](uint32_t factors, uint32_t sum, bool saturates) {
    products.push_back({16, 16, 16, factors, factors, sum, sum, saturates, VK_SCOPE_SUBGROUP_NV});
  };
  for (const uint32_t narrow :
       {kHalf, later::kComponentBFloat16, later::kComponentE4M3, later::kComponentE5M2}) {
    add(narrow, VK_COMPONENT_TYPE_FLOAT32_NV, false);
  }
  for (const bool saturates : {false, true}) {
    add(VK_COMPONENT_TYPE_SINT8_NV, VK_COMPONENT_TYPE_SINT32_NV, saturates);
    add(VK_COMPONENT_TYPE_UINT8_NV, VK_COMPONENT_TYPE_UINT32_NV, saturates);
  }
  add(VK_COMPONENT_TYPE_SINT16_NV, VK_COMPONENT_TYPE_SINT32_NV, false);
  for (uint32_t type = kHalf; type <= VK_COMPONENT_TYPE_UINT64_NV; ++type) {
    // The CTS cannot check a sum of a narrow signed type, as its reference loses the sign.
    if (type != VK_COMPONENT_TYPE_SINT8_NV && type != VK_COMPONENT_TYPE_SINT16_NV)
      add(type, type, false);
  }
  return products;
}

VkResult list_matrix_products(VkPhysicalDevice /*device*/, uint32_t* count,
                              later::MatrixProperties* properties) {
  const std::vector<later::MatrixProduct> products = matrix_products();
  const auto all = static_cast<uint32_t>(products.size());
  *count = properties ? std::min(*count, all) : all;
  for (uint32_t i = 0; properties && i < *count; ++i) properties[i].product = products[i];
  return *count < all ? VK_INCOMPLETE : VK_SUCCESS;
}

/// Nothing can be shared with another API or process.
template <typename Info, typename Properties>
void query_external(VkPhysicalDevice /*device*/, const Info* /*info*/, Properties* properties) {
  *properties = {properties->sType, properties->pNext};
}

}  // namespace

EntryPoints physical_device_entry_points() {
  constexpr std::string_view kChains = "VK_KHR_get_physical_device_properties2";
  static const EntryPoint kTable[] = {
      NIRVANA_COMMAND(vkEnumerateDeviceLayerProperties, list_layers),
      NIRVANA_COMMAND(vkEnumerateDeviceExtensionProperties, list_extensions),
      NIRVANA_COMMAND(vkGetPhysicalDeviceFeatures, query),
      NIRVANA_COMMAND(vkGetPhysicalDeviceFeatures2, query, kChains),
      NIRVANA_COMMAND(vkGetPhysicalDeviceProperties, query),
      NIRVANA_COMMAND(vkGetPhysicalDeviceProperties2, query, kChains),
      NIRVANA_COMMAND(vkGetPhysicalDeviceMemoryProperties, query),
      NIRVANA_COMMAND(vkGetPhysicalDeviceMemoryProperties2, query, kChains),
      NIRVANA_COMMAND(vkGetPhysicalDeviceQueueFamilyProperties, list_queues),
      NIRVANA_COMMAND(vkGetPhysicalDeviceQueueFamilyProperties2, list_queues, kChains),
      NIRVANA_COMMAND(vkGetPhysicalDeviceToolProperties, list_tools, "VK_EXT_tooling_info"),
      NIRVANA_LATER_COMMAND(vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR, list_matrix_products,
                            "VK_KHR_cooperative_matrix"),
      NIRVANA_COMMAND(vkGetPhysicalDeviceExternalBufferProperties, query_external),
      NIRVANA_COMMAND(vkGetPhysicalDeviceExternalFenceProperties, query_external),
      NIRVANA_COMMAND(vkGetPhysicalDeviceExternalSemaphoreProperties, query_external),
  };
  return kTable;
}

}  // namespace nirvana::driver
