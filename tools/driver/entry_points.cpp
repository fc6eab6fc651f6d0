// The interface to the Khronos loader.
#include "driver/entry_points.h"

#include "driver/device.h"

namespace nirvana::driver {
namespace {

/// From version 5 on, the loader checks the application's API version.
constexpr uint32_t kLoaderInterfaceVersion = 5;

PFN_vkVoidFunction get_device_proc_addr(VkDevice device, const char* name);

EntryPoints lookup_entry_points() {
  static const EntryPoint kTable[] = {
      NIRVANA_COMMAND(vkGetInstanceProcAddr, vk_icdGetInstanceProcAddr),
      NIRVANA_COMMAND(vkGetDeviceProcAddr, get_device_proc_addr),
  };
  return kTable;
}

/// Whether the name ends in the tag of the command's extension.
bool is_of_extension(const EntryPoint& entry, std::string_view name) {
  return !entry.extension.empty() && name.ends_with(entry.extension.substr(3, 3));
}

const EntryPoint* find_entry_point(std::string_view name) {
  for (const auto table :
       {command_buffer_entry_points, descriptor_entry_points, device_entry_points,
        format_entry_points, image_entry_points, instance_entry_points, lookup_entry_points,
        memory_entry_points, physical_device_entry_points, pipeline_cache_entry_points,
        pipeline_entry_points, private_data_entry_points, query_entry_points, refused_entry_points,
        render_pass_entry_points, shader_entry_points, synchronization_entry_points,
        transfer_entry_points}) {
    for (const EntryPoint& entry : table()) {
      if (entry.name == name) return &entry;
      if (is_of_extension(entry, name) && entry.name == name.substr(0, name.size() - 3))
        return &entry;
    }
  }
  return nullptr;
}

PFN_vkVoidFunction get_device_proc_addr(VkDevice device, const char* name) {
  const EntryPoint* entry = find_entry_point(name);
  if (!entry || entry->level != Level::device) return nullptr;
  const bool is_enabled = !is_of_extension(*entry, name) || device->has_enabled(entry->extension);
  return is_enabled ? entry->function : nullptr;
}

}  // namespace
}  // namespace nirvana::driver

namespace driver = nirvana::driver;

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t* version) {
  *version = std::min(*version, driver::kLoaderInterfaceVersion);
  return VK_SUCCESS;
}

PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance /*instance*/, const char* name) {
  const driver::EntryPoint* entry = driver::find_entry_point(name);
  return entry ? entry->function : nullptr;
}

PFN_vkVoidFunction vk_icdGetPhysicalDeviceProcAddr(VkInstance /*instance*/, const char* name) {
  const driver::EntryPoint* entry = driver::find_entry_point(name);
  return entry && entry->level == driver::Level::physical_device ? entry->function : nullptr;
}

// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
