// The tables through which the loader finds each command, and the commands that all objects share.
#pragma once

#include <exception>
#include <span>
#include <string_view>
#include <type_traits>

#include "driver/structures.h"

namespace nirvana::driver {

/// What a command is called on. A queue and a command buffer count as their device.
enum class Level : uint8_t { instance, physical_device, device };

struct EntryPoint {
  std::string_view name;
  PFN_vkVoidFunction function;
  Level level;
  /// If not empty, this extension has the command, with its own tag, such as "KHR", after the
  /// name. A name that ends in the tag already is in no version of Vulkan that the driver has.
  std::string_view extension;
};

using EntryPoints = std::span<const EntryPoint>;

EntryPoints command_buffer_entry_points();
EntryPoints descriptor_entry_points();
EntryPoints device_entry_points();
EntryPoints format_entry_points();
EntryPoints image_entry_points();
EntryPoints instance_entry_points();
EntryPoints memory_entry_points();
EntryPoints physical_device_entry_points();
EntryPoints pipeline_cache_entry_points();
EntryPoints pipeline_entry_points();
EntryPoints private_data_entry_points();
EntryPoints query_entry_points();
EntryPoints refused_entry_points();
EntryPoints render_pass_entry_points();
EntryPoints shader_entry_points();
EntryPoints synchronization_entry_points();
EntryPoints transfer_entry_points();

/// Each new object goes through this, since a destroyed one may have had its address.
void announce_object(VkDevice device, const void* object);

/// vkEndCommandBuffer will return that result.
void fail_recording(VkCommandBuffer buffer, VkResult result);

/// Keeps exceptions from the application. A command that returns no VkResult and records nothing
/// must not throw.
template <typename Signature, Signature Function>
struct Guard;

template <typename Result, typename First, typename... Rest, Result (*Function)(First, Rest...)>
struct Guard<Result (*)(First, Rest...), Function> {
  static constexpr bool kRecords = std::is_same_v<First, VkCommandBuffer>;
  static constexpr Level kLevel =
      kRecords || std::is_same_v<First, VkDevice> || std::is_same_v<First, VkQueue> ? Level::device
      : std::is_same_v<First, VkPhysicalDevice> ? Level::physical_device
                                                : Level::instance;

  static Result call(First first, Rest... rest) noexcept {
    try {
      return Function(first, rest...);
    } catch (const std::exception&) {  // There is no memory, or no thread, to be had.
      if constexpr (std::is_same_v<Result, VkResult>) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
      } else if constexpr (kRecords) {
        fail_recording(first, VK_ERROR_OUT_OF_HOST_MEMORY);
      } else {
        std::terminate();
      }
    }
  }

  static EntryPoint entry(std::string_view name, std::string_view extension = {}) {
    return {name, reinterpret_cast<PFN_vkVoidFunction>(call), kLevel, extension};
  }
};

/// Takes a command's name, the function or template that implements it, and maybe its extension.
#define NIRVANA_COMMAND(name, function, ...) \
  Guard<PFN_##name, function>::entry(#name __VA_OPT__(, ) __VA_ARGS__)
/// The same for a command that Debian 12's headers lack, so that its function gives its type.
#define NIRVANA_LATER_COMMAND(name, function, extension) \
  Guard<decltype(&(function)), function>::entry(#name, extension)

template <typename Info, typename Object>
VkResult create(VkDevice device, const Info* info, const VkAllocationCallbacks* /*allocator*/,
                Object** object) {
  if constexpr (std::is_constructible_v<Object, const Info&>) {
    *object = new Object(*info);
  } else {
    *object = new Object();
  }
  announce_object(device, *object);
  return VK_SUCCESS;
}

template <typename Object>
void destroy(VkDevice /*device*/, Object* object, const VkAllocationCallbacks* /*allocator*/) {
  delete object;
}

/// For what needs no work on a device whose commands run in order on coherent memory.
template <typename Result, typename... Arguments>
Result nothing_to_do(Arguments... /*arguments*/) {
  return Result();
}

template <typename Owner, typename Subject, typename Item>
void list_nothing(Owner /*owner*/, Subject /*subject*/, uint32_t* count, Item* /*items*/) {
  *count = 0;
}

/// For what needs a feature that the device lacks.
template <typename... Arguments>
VkResult feature_not_present(Arguments... /*arguments*/) {
  return VK_ERROR_FEATURE_NOT_PRESENT;
}

}  // namespace nirvana::driver
