#pragma once

#include <list>
#include <mutex>

#include "driver/structures.h"

struct VkPhysicalDevice_T : nirvana::driver::Dispatchable {
  VkInstance instance = nullptr;
};

struct VkDebugUtilsMessengerEXT_T {
  VkDebugUtilsMessengerCreateInfoEXT info;
};

struct VkInstance_T : nirvana::driver::Dispatchable {
 public:
  VkPhysicalDevice physical_device() { return &physical_device_; }

  VkDebugUtilsMessengerEXT add_messenger(const VkDebugUtilsMessengerCreateInfoEXT& info);
  void remove_messenger(VkDebugUtilsMessengerEXT messenger);
  /// Returns whether any messenger took it.
  bool deliver(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
               VkDebugUtilsMessageTypeFlagsEXT types,
               const VkDebugUtilsMessengerCallbackDataEXT& data);
  /// Tells the application's messengers, or else standard error.
  void report_error(const char* message);

 private:
  VkPhysicalDevice_T physical_device_{{}, this};
  std::mutex mutex_;
  std::list<VkDebugUtilsMessengerEXT_T> messengers_;
};
