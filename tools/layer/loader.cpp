// How the Vulkan loader puts the layer into its chains of calls (Vulkan-Loader,
// LoaderLayerInterface.md, version 2 of the interface).
#include <mutex>
#include <new>
#include <unordered_map>

#include <vulkan/vk_layer.h>

#include "layer/device.h"
#include "nirvana/export.h"

namespace nirvana::layer {
namespace {

/// Something for each instance or device. A dispatchable handle starts with a pointer that it
/// shares with its children, such as an instance's physical devices, and that is the key.
template <typename T>
class ByDispatchKey {
 public:
  /// Returns false for lack of memory.
  bool add(const void* handle, const T& value) {
    const std::lock_guard lock(mutex_);
    try {
      values_.insert_or_assign(key_of(handle), value);
      return true;
    } catch (const std::bad_alloc&) {
      return false;
    }
  }
  const T& at(const void* handle) {
    const std::lock_guard lock(mutex_);
    return values_.at(key_of(handle));
  }
  T take(const void* handle) {
    const std::lock_guard lock(mutex_);
    return values_.extract(key_of(handle)).mapped();
  }

 private:
  static const void* key_of(const void* handle) { return *static_cast<const void* const*>(handle); }

  std::mutex mutex_;
  std::unordered_map<const void*, T> values_;
};

struct NextInstance {
  VkInstance instance;
  PFN_vkGetInstanceProcAddr get_instance_proc_addr;
  PFN_vkDestroyInstance destroy_instance;
};

ByDispatchKey<NextInstance> instances;
ByDispatchKey<NextCommands> devices;

/// Takes this layer's link out of the loader's list, which leaves the rest for the next layer.
template <typename LayerCreateInfo>
auto* take_link(const void* chain, VkStructureType type) {
  auto* info = static_cast<const LayerCreateInfo*>(chain);
  while (info->sType != type || info->function != VK_LAYER_LINK_INFO) {
    info = static_cast<const LayerCreateInfo*>(info->pNext);
  }
  auto* link = info->u.pLayerInfo;
  const_cast<LayerCreateInfo*>(info)->u.pLayerInfo = link->pNext;
  return link;
}

VKAPI_ATTR VkResult VKAPI_CALL create_instance(const VkInstanceCreateInfo* info,
                                               const VkAllocationCallbacks* allocator,
                                               VkInstance* instance) {
  const PFN_vkGetInstanceProcAddr get =
      take_link<VkLayerInstanceCreateInfo>(info->pNext,
                                           VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
          ->pfnNextGetInstanceProcAddr;
  const auto create = reinterpret_cast<PFN_vkCreateInstance>(get(nullptr, "vkCreateInstance"));
  if (const VkResult result = create(info, allocator, instance); result != VK_SUCCESS)
    return result;
  const auto destroy = reinterpret_cast<PFN_vkDestroyInstance>(get(*instance, "vkDestroyInstance"));
  if (instances.add(*instance, {*instance, get, destroy})) return VK_SUCCESS;
  destroy(*instance, allocator);
  return VK_ERROR_OUT_OF_HOST_MEMORY;
}

VKAPI_ATTR void VKAPI_CALL destroy_instance(VkInstance instance,
                                            const VkAllocationCallbacks* allocator) {
  if (instance) instances.take(instance).destroy_instance(instance, allocator);
}

NextCommands load_commands(VkDevice device, PFN_vkGetDeviceProcAddr get_address) {
  NextCommands next{get_address};
  const auto load = [&]<typename Command>(Command& command, const char* name) {
    command = reinterpret_cast<Command>(get_address(device, name));
  };
  load(next.destroy_device, "vkDestroyDevice");
  load(next.create_shader_module, "vkCreateShaderModule");
  load(next.destroy_shader_module, "vkDestroyShaderModule");
  load(next.get_create_info_identifier, "vkGetShaderModuleCreateInfoIdentifierEXT");
  load(next.create_compute_pipelines, "vkCreateComputePipelines");
  load(next.create_graphics_pipelines, "vkCreateGraphicsPipelines");
  load(next.create_ray_tracing_pipelines, "vkCreateRayTracingPipelinesKHR");
  load(next.create_shaders, "vkCreateShadersEXT");
  return next;
}

VKAPI_ATTR VkResult VKAPI_CALL create_device(VkPhysicalDevice physical,
                                             const VkDeviceCreateInfo* info,
                                             const VkAllocationCallbacks* allocator,
                                             VkDevice* device) {
  const VkLayerDeviceLink link =
      *take_link<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
  const auto create = reinterpret_cast<PFN_vkCreateDevice>(
      link.pfnNextGetInstanceProcAddr(instances.at(physical).instance, "vkCreateDevice"));
  if (const VkResult result = create(physical, info, allocator, device); result != VK_SUCCESS) {
    return result;
  }
  const NextCommands next = load_commands(*device, link.pfnNextGetDeviceProcAddr);
  if (devices.add(*device, next)) return VK_SUCCESS;
  next.destroy_device(*device, allocator);
  return VK_ERROR_OUT_OF_HOST_MEMORY;
}

VKAPI_ATTR void VKAPI_CALL destroy_device(VkDevice device, const VkAllocationCallbacks* allocator) {
  if (device) devices.take(device).destroy_device(device, allocator);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_device_proc_addr(VkDevice device, const char* name);

PFN_vkVoidFunction find_device_command(std::string_view name) {
  if (name == "vkGetDeviceProcAddr")
    return reinterpret_cast<PFN_vkVoidFunction>(get_device_proc_addr);
  if (name == "vkDestroyDevice") return reinterpret_cast<PFN_vkVoidFunction>(destroy_device);
  return find_rewriting_command(name);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_device_proc_addr(VkDevice device, const char* name) {
  const PFN_vkVoidFunction next = devices.at(device).get_device_proc_addr(device, name);
  const PFN_vkVoidFunction own = next ? find_device_command(name) : nullptr;
  return own ? own : next;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_instance_proc_addr(VkInstance instance,
                                                                const char* name) {
  const std::string_view wanted = name;
  const auto erased = [](auto* command) { return reinterpret_cast<PFN_vkVoidFunction>(command); };
  if (wanted == "vkGetInstanceProcAddr") return erased(get_instance_proc_addr);
  if (wanted == "vkCreateInstance") return erased(create_instance);
  if (wanted == "vkDestroyInstance") return erased(destroy_instance);
  if (wanted == "vkCreateDevice") return erased(create_device);
  // The loader finds a device's commands through get_device_proc_addr.
  return instance ? instances.at(instance).get_instance_proc_addr(instance, name) : nullptr;
}

}  // namespace

const NextCommands& next_commands(VkDevice device) { return devices.at(device); }

}  // namespace nirvana::layer

extern "C" NIRVANA_API VKAPI_ATTR VkResult VKAPI_CALL
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface* pVersionStruct) {
  constexpr uint32_t kInterfaceVersion = 2;
  if (pVersionStruct->loaderLayerInterfaceVersion < kInterfaceVersion) {
    return VK_ERROR_INITIALIZATION_FAILED;
  }
  pVersionStruct->loaderLayerInterfaceVersion = kInterfaceVersion;
  pVersionStruct->pfnGetInstanceProcAddr = nirvana::layer::get_instance_proc_addr;
  pVersionStruct->pfnGetDeviceProcAddr = nirvana::layer::get_device_proc_addr;
  pVersionStruct->pfnGetPhysicalDeviceProcAddr = nullptr;
  return VK_SUCCESS;
}
