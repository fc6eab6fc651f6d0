// Memory, buffers, and the binding of buffers and images.

#include "driver/capabilities.h"
#include "driver/device.h"
#include "driver/entry_points.h"
#include "driver/resources.h"

namespace nirvana::driver {
namespace {

VkDeviceAddress address_of(std::span<std::byte> bytes) {
  return reinterpret_cast<uintptr_t>(bytes.data());
}

VkResult allocate_memory(VkDevice device, const VkMemoryAllocateInfo* info,
                         const VkAllocationCallbacks* /*allocator*/, VkDeviceMemory* result) {
  const VkDeviceSize size = info->allocationSize;
  if (size > kMaxAllocationBytes) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
  // It starts as zero, so that a shader that reads too much still gives the same result each time.
  size_t room = size + kMemoryAlignment;
  std::unique_ptr<VkDeviceMemory_T> memory(new VkDeviceMemory_T{{std::calloc(room, 1), std::free}});
  void* start = memory->allocation.get();
  if (!start) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
  memory->bytes = {static_cast<std::byte*>(std::align(kMemoryAlignment, size, start, room)), size};

  const auto* flags = find_in_chain<const VkMemoryAllocateFlagsInfo>(
      info->pNext, VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO);
  if (flags && flags->flags & VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT) {
    const std::lock_guard lock(device->addressable_mutex);
    device->addressable[address_of(memory->bytes)] = memory->bytes;
  }
  announce_object(device, memory.get());
  *result = memory.release();
  return VK_SUCCESS;
}

void free_memory(VkDevice device, VkDeviceMemory memory,
                 const VkAllocationCallbacks* /*allocator*/) {
  if (!memory) return;
  const std::lock_guard lock(device->addressable_mutex);
  device->addressable.erase(address_of(memory->bytes));
  delete memory;
}

VkResult map_memory(VkDevice /*device*/, VkDeviceMemory memory, VkDeviceSize offset,
                    VkDeviceSize /*size*/, VkMemoryMapFlags /*flags*/, void** data) {
  *data = part_of(memory->bytes, offset).data();
  return VK_SUCCESS;
}

void get_commitment(VkDevice /*device*/, VkDeviceMemory memory, VkDeviceSize* bytes) {
  *bytes = memory->bytes.size();
}

// A resource is a buffer or an image.

template <typename Resource>
void get_requirements(VkDevice /*device*/, Resource* resource, VkMemoryRequirements* needs) {
  *needs = {.size = resource->size(), .alignment = kMemoryAlignment, .memoryTypeBits = 1};
}

template <typename Resource>
void fill_requirements(VkDevice device, Resource* resource, VkMemoryRequirements2& chain) {
  get_requirements(device, resource, &chain.memoryRequirements);
  answer_in_chain(chain.pNext,
                  VkMemoryDedicatedRequirements{VK_STRUCTURE_TYPE_MEMORY_DEDICATED_REQUIREMENTS});
}

template <typename Info>
void get_requirements2(VkDevice device, const Info* info, VkMemoryRequirements2* chain) {
  const auto& [type, next, resource] = *info;
  fill_requirements(device, resource, *chain);
}

template <typename Resource, typename Info>
void foresee_requirements(VkDevice device, const Info* info, VkMemoryRequirements2* chain) {
  Resource resource(*info->pCreateInfo);
  fill_requirements(device, &resource, *chain);
}

template <typename Resource>
VkResult bind_memory(VkDevice /*device*/, Resource* resource, VkDeviceMemory memory,
                     VkDeviceSize offset) {
  resource->memory = part_of(memory->bytes, offset, resource->size());
  return VK_SUCCESS;
}

template <typename Info>
VkResult bind_memory2(VkDevice device, uint32_t count, const Info* infos) {
  for (const auto& [type, next, resource, memory, offset] : std::span(infos, count)) {
    bind_memory(device, resource, memory, offset);
  }
  return VK_SUCCESS;
}

VkDeviceAddress get_address(VkDevice /*device*/, const VkBufferDeviceAddressInfo* info) {
  return address_of(info->buffer->memory);
}

}  // namespace

EntryPoints memory_entry_points() {
  constexpr std::string_view kAddresses = "VK_KHR_buffer_device_address";
  constexpr std::string_view kBinding = "VK_KHR_bind_memory2";
  constexpr std::string_view kMaintenance = "VK_KHR_maintenance4";
  constexpr std::string_view kRequirements = "VK_KHR_get_memory_requirements2";
  static const EntryPoint kTable[] = {
      NIRVANA_COMMAND(vkAllocateMemory, allocate_memory),
      NIRVANA_COMMAND(vkFreeMemory, free_memory),
      NIRVANA_COMMAND(vkMapMemory, map_memory),
      NIRVANA_COMMAND(vkUnmapMemory, nothing_to_do),
      NIRVANA_COMMAND(vkFlushMappedMemoryRanges, nothing_to_do),
      NIRVANA_COMMAND(vkInvalidateMappedMemoryRanges, nothing_to_do),
      NIRVANA_COMMAND(vkGetDeviceMemoryCommitment, get_commitment),
      NIRVANA_COMMAND(vkCreateBuffer, create),
      NIRVANA_COMMAND(vkDestroyBuffer, destroy),
      NIRVANA_COMMAND(vkGetBufferMemoryRequirements, get_requirements),
      NIRVANA_COMMAND(vkGetImageMemoryRequirements, get_requirements),
      NIRVANA_COMMAND(vkGetBufferMemoryRequirements2, get_requirements2, kRequirements),
      NIRVANA_COMMAND(vkGetImageMemoryRequirements2, get_requirements2, kRequirements),
      NIRVANA_COMMAND(vkGetDeviceBufferMemoryRequirements, foresee_requirements<VkBuffer_T>,
                      kMaintenance),
      NIRVANA_COMMAND(vkGetDeviceImageMemoryRequirements, foresee_requirements<VkImage_T>,
                      kMaintenance),
      NIRVANA_COMMAND(vkBindBufferMemory, bind_memory),
      NIRVANA_COMMAND(vkBindImageMemory, bind_memory),
      NIRVANA_COMMAND(vkBindBufferMemory2, bind_memory2, kBinding),
      NIRVANA_COMMAND(vkBindImageMemory2, bind_memory2, kBinding),
      NIRVANA_COMMAND(vkGetBufferDeviceAddress, get_address, kAddresses),
      // Addresses cannot be captured, and nothing is sparse.
      NIRVANA_COMMAND(vkGetBufferOpaqueCaptureAddress, nothing_to_do, kAddresses),
      NIRVANA_COMMAND(vkGetDeviceMemoryOpaqueCaptureAddress, nothing_to_do, kAddresses),
      NIRVANA_COMMAND(vkGetImageSparseMemoryRequirements, list_nothing),
      NIRVANA_COMMAND(vkGetImageSparseMemoryRequirements2, list_nothing, kRequirements),
      NIRVANA_COMMAND(vkGetDeviceImageSparseMemoryRequirements, list_nothing, kMaintenance),
      NIRVANA_COMMAND(vkQueueBindSparse, feature_not_present),
  };
  return kTable;
}

}  // namespace nirvana::driver
