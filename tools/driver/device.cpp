#include "driver/device.h"

#include <charconv>
#include <cstdlib>

#include "driver/capabilities.h"
#include "driver/entry_points.h"
#include "driver/instance.h"

VkDevice_T::VkDevice_T(VkInstance owner, const VkDeviceCreateInfo& info)
    : instance(owner),
      extensions(info.ppEnabledExtensionNames,
                 info.ppEnabledExtensionNames + info.enabledExtensionCount),
      queue(owner) {}

namespace nirvana::driver {
namespace {

/// An endless loop takes about a minute to get there.
constexpr uint64_t kStepLimit = uint64_t{1} << 32;

/// Leaves the number alone unless the variable is set. Returns false if it holds no number.
template <typename Number>
bool read_setting(VkInstance instance, const std::string& name, Number& number) {
  const char* value = std::getenv(name.c_str());
  if (!value || !*value) return true;
  const std::string_view text = value;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error == std::errc() && end == text.end()) return true;
  instance->report_error((name + " must be a whole number, and is \"" + value + '"').c_str());
  return false;
}

VkResult create_device(VkPhysicalDevice physical_device, const VkDeviceCreateInfo* info,
                       const VkAllocationCallbacks* /*allocator*/, VkDevice* device) {
  for (const char* name : std::span(info->ppEnabledExtensionNames, info->enabledExtensionCount)) {
    if (!contains(device_extensions(), name)) return VK_ERROR_EXTENSION_NOT_PRESENT;
  }
  if (!has_features(*info)) return VK_ERROR_FEATURE_NOT_PRESENT;
  VkInstance instance = physical_device->instance;
  exec::RunOptions options = {.step_limit = kStepLimit};
  if (!read_setting(instance, "NIRVANA_THREADS", options.threads) ||
      !read_setting(instance, "NIRVANA_STEP_LIMIT", options.step_limit)) {
    return VK_ERROR_INITIALIZATION_FAILED;
  }
  *device = new VkDevice_T(instance, *info);
  (*device)->run_options = options;
  return VK_SUCCESS;
}

void destroy_device(VkDevice device, const VkAllocationCallbacks* /*allocator*/) { delete device; }

void get_queue(VkDevice device, uint32_t /*family*/, uint32_t /*index*/, VkQueue* queue) {
  *queue = &device->queue;
}

void get_queue(VkDevice device, const VkDeviceQueueInfo2* info, VkQueue* queue) {
  *queue = info->flags == 0 ? &device->queue : nullptr;
}

VkResult wait_until_idle(VkQueue queue) { return queue->wait_until_idle(); }
VkResult wait_until_idle(VkDevice device) { return device->queue.wait_until_idle(); }

void get_peer_memory_features(VkDevice /*device*/, uint32_t /*heap*/, uint32_t /*local_device*/,
                              uint32_t /*remote_device*/, VkPeerMemoryFeatureFlags* features) {
  *features = VK_PEER_MEMORY_FEATURE_COPY_SRC_BIT | VK_PEER_MEMORY_FEATURE_COPY_DST_BIT |
              VK_PEER_MEMORY_FEATURE_GENERIC_SRC_BIT | VK_PEER_MEMORY_FEATURE_GENERIC_DST_BIT;
}

}  // namespace

EntryPoints device_entry_points() {
  static const EntryPoint kTable[] = {
      NIRVANA_COMMAND(vkCreateDevice, create_device),
      NIRVANA_COMMAND(vkDestroyDevice, destroy_device),
      NIRVANA_COMMAND(vkGetDeviceQueue, get_queue),
      NIRVANA_COMMAND(vkGetDeviceQueue2, get_queue),
      NIRVANA_COMMAND(vkQueueWaitIdle, wait_until_idle),
      NIRVANA_COMMAND(vkDeviceWaitIdle, wait_until_idle),
      NIRVANA_COMMAND(vkGetDeviceGroupPeerMemoryFeatures, get_peer_memory_features,
                      "VK_KHR_device_group"),
      NIRVANA_COMMAND(vkCmdSetDeviceMask, nothing_to_do, "VK_KHR_device_group"),
  };
  return kTable;
}

}  // namespace nirvana::driver
