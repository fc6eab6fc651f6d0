#pragma once

#include <memory>
#include <unordered_map>

#include "driver/entry_points.h"

namespace nirvana::driver {

/// Owns command buffers or descriptor sets. It has no size: each is allocated by itself.
template <typename Object>
class Pool {
 public:
  /// Fills the array with the results of `make(i)`, or with null if that fails for any.
  template <typename Make>
  VkResult allocate(VkDevice device, std::span<Object*> handles, Make make) {
    std::fill(handles.begin(), handles.end(), nullptr);
    try {
      for (size_t i = 0; i < handles.size(); ++i) {
        std::unique_ptr<Object> object = make(i);
        Object* handle = object.get();
        objects_.emplace(handle, std::move(object));
        announce_object(device, handle);
        handles[i] = handle;
      }
      return VK_SUCCESS;
    } catch (const std::bad_alloc&) {
      free(handles);
      std::fill(handles.begin(), handles.end(), nullptr);
      return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
  }

  void free(std::span<Object* const> handles) {
    for (Object* handle : handles) objects_.erase(handle);
  }
  void free_all() { objects_.clear(); }

  template <typename Visit>
  void for_each(Visit visit) {
    for (const auto& [handle, object] : objects_) visit(*object);
  }

 private:
  std::unordered_map<Object*, std::unique_ptr<Object>> objects_;
};

}  // namespace nirvana::driver
