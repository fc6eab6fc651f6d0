#pragma once

#include <cstdint>
#include <map>
#include <mutex>

#include "driver/structures.h"

namespace nirvana::driver {

/// The numbers that an application attaches to a device's objects, by their handles.
class PrivateData {
 public:
  void set(uint64_t object, VkPrivateDataSlot slot, uint64_t value);
  /// Zero if none was set.
  uint64_t get(uint64_t object, VkPrivateDataSlot slot) const;
  void forget_object(uint64_t object);
  void forget_slot(VkPrivateDataSlot slot);

 private:
  mutable std::mutex mutex_;
  std::map<uint64_t, std::map<VkPrivateDataSlot, uint64_t>> values_;
};

}  // namespace nirvana::driver
