#include "driver/instance.h"

#include <cstdio>

#include "driver/capabilities.h"
#include "driver/entry_points.h"

VkDebugUtilsMessengerEXT VkInstance_T::add_messenger(
    const VkDebugUtilsMessengerCreateInfoEXT& info) {
  const std::lock_guard lock(mutex_);
  return &messengers_.emplace_back(VkDebugUtilsMessengerEXT_T{info});
}

void VkInstance_T::remove_messenger(VkDebugUtilsMessengerEXT messenger) {
  const std::lock_guard lock(mutex_);
  messengers_.remove_if([&](const auto& candidate) { return &candidate == messenger; });
}

bool VkInstance_T::deliver(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                           VkDebugUtilsMessageTypeFlagsEXT types,
                           const VkDebugUtilsMessengerCallbackDataEXT& data) {
  const std::lock_guard lock(mutex_);
  bool is_taken = false;
  for (const auto& [info] : messengers_) {
    if (!(info.messageSeverity & severity) || !(info.messageType & types)) continue;
    info.pfnUserCallback(severity, types, &data, info.pUserData);
    is_taken = true;
  }
  return is_taken;
}

void VkInstance_T::report_error(const char* message) {
  if (!deliver(VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
               VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT,
               {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CALLBACK_DATA_EXT,
                .pMessageIdName = "nirvana",
                .pMessage = message})) {
    std::fprintf(stderr, "nirvana: %s\n", message);
  }
}

namespace nirvana::driver {
namespace {

VkResult get_version(uint32_t* version) {
  *version = kApiVersion;
  return VK_SUCCESS;
}

VkResult list_layers(uint32_t* count, VkLayerProperties* layers) {
  return enumerate({}, count, layers);
}

VkResult list_extensions(const char* layer, uint32_t* count, VkExtensionProperties* extensions) {
  return layer ? VK_ERROR_LAYER_NOT_PRESENT : enumerate(instance_extensions(), count, extensions);
}

VkResult create_instance(const VkInstanceCreateInfo* info,
                         const VkAllocationCallbacks* /*allocator*/, VkInstance* instance) {
  for (const char* name : std::span(info->ppEnabledExtensionNames, info->enabledExtensionCount)) {
    if (!contains(instance_extensions(), name)) return VK_ERROR_EXTENSION_NOT_PRESENT;
  }
  *instance = new VkInstance_T;
  return VK_SUCCESS;
}

void destroy_instance(VkInstance instance, const VkAllocationCallbacks* /*allocator*/) {
  delete instance;
}

VkResult list_devices(VkInstance instance, uint32_t* count, VkPhysicalDevice* devices) {
  return enumerate_one(count, devices,
                       [&](VkPhysicalDevice& device) { device = instance->physical_device(); });
}

VkResult list_device_groups(VkInstance instance, uint32_t* count,
                            VkPhysicalDeviceGroupProperties* groups) {
  return enumerate_one(count, groups, [&](VkPhysicalDeviceGroupProperties& group) {
    group = {group.sType, group.pNext, 1, {instance->physical_device()}};
  });
}

VkResult create_messenger(VkInstance instance, const VkDebugUtilsMessengerCreateInfoEXT* info,
                          const VkAllocationCallbacks* /*allocator*/,
                          VkDebugUtilsMessengerEXT* messenger) {
  *messenger = instance->add_messenger(*info);
  return VK_SUCCESS;
}

void destroy_messenger(VkInstance instance, VkDebugUtilsMessengerEXT messenger,
                       const VkAllocationCallbacks* /*allocator*/) {
  instance->remove_messenger(messenger);
}

void submit_message(VkInstance instance, VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                    VkDebugUtilsMessageTypeFlagsEXT types,
                    const VkDebugUtilsMessengerCallbackDataEXT* data) {
  instance->deliver(severity, types, *data);
}

}  // namespace

EntryPoints instance_entry_points() {
  static const EntryPoint kTable[] = {
      NIRVANA_COMMAND(vkEnumerateInstanceVersion, get_version),
      NIRVANA_COMMAND(vkEnumerateInstanceLayerProperties, list_layers),
      NIRVANA_COMMAND(vkEnumerateInstanceExtensionProperties, list_extensions),
      NIRVANA_COMMAND(vkCreateInstance, create_instance),
      NIRVANA_COMMAND(vkDestroyInstance, destroy_instance),
      NIRVANA_COMMAND(vkEnumeratePhysicalDevices, list_devices),
      NIRVANA_COMMAND(vkEnumeratePhysicalDeviceGroups, list_device_groups,
                      "VK_KHR_device_group_creation"),
      NIRVANA_COMMAND(vkCreateDebugUtilsMessengerEXT, create_messenger),
      NIRVANA_COMMAND(vkDestroyDebugUtilsMessengerEXT, destroy_messenger),
      NIRVANA_COMMAND(vkSubmitDebugUtilsMessageEXT, submit_message),
      // Names and labels are for layers and debuggers.
      NIRVANA_COMMAND(vkSetDebugUtilsObjectNameEXT, nothing_to_do),
      NIRVANA_COMMAND(vkSetDebugUtilsObjectTagEXT, nothing_to_do),
      NIRVANA_COMMAND(vkQueueBeginDebugUtilsLabelEXT, nothing_to_do),
      NIRVANA_COMMAND(vkQueueEndDebugUtilsLabelEXT, nothing_to_do),
      NIRVANA_COMMAND(vkQueueInsertDebugUtilsLabelEXT, nothing_to_do),
      NIRVANA_COMMAND(vkCmdBeginDebugUtilsLabelEXT, nothing_to_do),
      NIRVANA_COMMAND(vkCmdEndDebugUtilsLabelEXT, nothing_to_do),
      NIRVANA_COMMAND(vkCmdInsertDebugUtilsLabelEXT, nothing_to_do),
  };
  return kTable;
}

}  // namespace nirvana::driver
