// The queries about the device, but for those of formats.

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
      NIRVANA_COMMAND(vkGetPhysicalDeviceExternalBufferProperties, query_external),
      NIRVANA_COMMAND(vkGetPhysicalDeviceExternalFenceProperties, query_external),
      NIRVANA_COMMAND(vkGetPhysicalDeviceExternalSemaphoreProperties, query_external),
  };
  return kTable;
}

}  // namespace nirvana::driver
