// Vulkan's conventions for passing data: chains of structures, and arrays with a count.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include <vulkan/vk_icd.h>
#include <vulkan/vulkan_core.h>

namespace nirvana::driver {

// Each handle is a pointer to a structure that Vulkan only declares, such as VkBuffer_T. The driver
// defines these structures as its objects, so it needs no casts.
static_assert(VK_USE_64_BIT_PTR_DEFINES);

/// The first base of an object that commands are called on.
struct Dispatchable {
  VK_LOADER_DATA loader_data = {ICD_LOADER_MAGIC};
};

template <typename T>
T* find_in_chain(const void* chain, VkStructureType type) {
  auto* link = static_cast<VkBaseOutStructure*>(const_cast<void*>(chain));
  while (link && link->sType != type) link = link->pNext;
  return reinterpret_cast<T*>(link);
}

/// What follows the header of a chain's structure. Null if the chain has none of that type.
inline std::byte* contents_in_chain(const void* chain, VkStructureType type) {
  auto* header = find_in_chain<VkBaseOutStructure>(chain, type);
  return header ? reinterpret_cast<std::byte*>(header + 1) : nullptr;
}

/// If the chain has a structure of the answer's type, it gets the answer's contents.
template <typename T>
void answer_in_chain(void* chain, T answer) {
  if (T* asked = find_in_chain<T>(chain, answer.sType)) {
    answer.pNext = asked->pNext;
    *asked = answer;
  }
}

/// Gives the number of items if there is no array, and otherwise as many items as fit.
template <typename T>
VkResult enumerate(std::span<const T> items, uint32_t* count, T* array) {
  const auto all = static_cast<uint32_t>(items.size());
  *count = array ? std::min(*count, all) : all;
  if (array) std::copy_n(items.begin(), *count, array);
  return *count < all ? VK_INCOMPLETE : VK_SUCCESS;
}

/// The same for a list of one item, which `fill` writes.
template <typename T, typename Fill>
VkResult enumerate_one(uint32_t* count, T* array, Fill fill) {
  if (array && *count == 0) return VK_INCOMPLETE;
  *count = 1;
  if (array) fill(*array);
  return VK_SUCCESS;
}

}  // namespace nirvana::driver
