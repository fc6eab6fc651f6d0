#include "driver/private_data.h"

#include "driver/device.h"
#include "driver/entry_points.h"

struct VkPrivateDataSlot_T {};

namespace nirvana::driver {
namespace {

void destroy_slot(VkDevice device, VkPrivateDataSlot slot,
                  const VkAllocationCallbacks* /*allocator*/) {
  device->private_data.forget_slot(slot);
  delete slot;
}

VkResult set_private_data(VkDevice device, VkObjectType /*type*/, uint64_t object,
                          VkPrivateDataSlot slot, uint64_t value) {
  device->private_data.set(object, slot, value);
  return VK_SUCCESS;
}

void get_private_data(VkDevice device, VkObjectType /*type*/, uint64_t object,
                      VkPrivateDataSlot slot, uint64_t* value) {
  *value = device->private_data.get(object, slot);
}

}  // namespace

void PrivateData::set(uint64_t object, VkPrivateDataSlot slot, uint64_t value) {
  const std::lock_guard lock(mutex_);
  values_[object][slot] = value;
}

uint64_t PrivateData::get(uint64_t object, VkPrivateDataSlot slot) const {
  const std::lock_guard lock(mutex_);
  const auto slots = values_.find(object);
  return slots != values_.end() && slots->second.contains(slot) ? slots->second.at(slot) : 0;
}

void PrivateData::forget_object(uint64_t object) {
  const std::lock_guard lock(mutex_);
  values_.erase(object);
}

void PrivateData::forget_slot(VkPrivateDataSlot slot) {
  const std::lock_guard lock(mutex_);
  for (auto& [object, slots] : values_) slots.erase(slot);
}

void announce_object(VkDevice device, const void* object) {
  device->private_data.forget_object(reinterpret_cast<uintptr_t>(object));
}

EntryPoints private_data_entry_points() {
  constexpr std::string_view kPrivateData = "VK_EXT_private_data";
  static const EntryPoint kTable[] = {
      NIRVANA_COMMAND(vkCreatePrivateDataSlot, create, kPrivateData),
      NIRVANA_COMMAND(vkDestroyPrivateDataSlot, destroy_slot, kPrivateData),
      NIRVANA_COMMAND(vkSetPrivateData, set_private_data, kPrivateData),
      NIRVANA_COMMAND(vkGetPrivateData, get_private_data, kPrivateData),
  };
  return kTable;
}

}  // namespace nirvana::driver
