#include "driver/pipeline_cache.h"

#include <cstring>

#include "driver/capabilities.h"
#include "driver/entry_points.h"

namespace {

template <typename T>
std::string_view raw_bytes(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof(T)};
}

/// Returns false if too little is left.
template <typename T>
bool take(std::string_view& data, T& value) {
  if (data.size() < sizeof(T)) return false;
  std::memcpy(&value, data.data(), sizeof(T));
  data.remove_prefix(sizeof(T));
  return true;
}

std::string cache_header() {
  const VkPhysicalDeviceProperties& device = nirvana::driver::device_properties();
  VkPipelineCacheHeaderVersionOne header = {sizeof(header), VK_PIPELINE_CACHE_HEADER_VERSION_ONE,
                                            device.vendorID, device.deviceID};
  std::copy_n(device.pipelineCacheUUID, VK_UUID_SIZE, header.pipelineCacheUUID);
  return std::string(raw_bytes(header));
}

}  // namespace

VkPipelineCache_T::VkPipelineCache_T(const VkPipelineCacheCreateInfo& info) {
  std::string_view data(static_cast<const char*>(info.pInitialData), info.initialDataSize);
  const std::string header = cache_header();
  if (!data.starts_with(header)) return;
  data.remove_prefix(header.size());
  Key key;
  for (uint64_t size = 0; take(data, key) && take(data, size) && size <= data.size();) {
    shaders_.emplace(key, data.substr(0, size));
    data.remove_prefix(size);
  }
}

std::optional<std::string> VkPipelineCache_T::find(const Key& key) const {
  const std::lock_guard lock(mutex_);
  const auto found = shaders_.find(key);
  return found == shaders_.end() ? std::nullopt : std::optional(found->second);
}

void VkPipelineCache_T::store(const Key& key, std::string_view shader) {
  const std::lock_guard lock(mutex_);
  shaders_[key] = shader;
}

void VkPipelineCache_T::merge(const VkPipelineCache_T& other) {
  const std::scoped_lock lock(mutex_, other.mutex_);
  shaders_.insert(other.shaders_.begin(), other.shaders_.end());
}

bool VkPipelineCache_T::write(std::string& data, size_t most_bytes) const {
  const auto append = [&](const std::string& part) {
    const bool fits = part.size() <= most_bytes - data.size();
    if (fits) data += part;
    return fits;
  };
  const std::lock_guard lock(mutex_);
  return append(cache_header()) &&
         std::all_of(shaders_.begin(), shaders_.end(), [&](const auto& entry) {
           const auto& [key, shader] = entry;
           return append(std::string(raw_bytes(key)).append(raw_bytes(uint64_t{shader.size()})) +
                         shader);
         });
}

namespace nirvana::driver {
namespace {

VkResult get_data(VkDevice /*device*/, VkPipelineCache cache, size_t* size, void* target) {
  std::string data;
  const bool is_whole = cache->write(data, target ? *size : SIZE_MAX);
  *size = data.size();
  if (target) data.copy(static_cast<char*>(target), data.size());
  return is_whole ? VK_SUCCESS : VK_INCOMPLETE;
}

VkResult merge(VkDevice /*device*/, VkPipelineCache into, uint32_t count,
               const VkPipelineCache* caches) {
  for (VkPipelineCache cache : std::span(caches, count)) into->merge(*cache);
  return VK_SUCCESS;
}

}  // namespace

void CacheKey::add_number(uint64_t number) {
  for (const char byte : raw_bytes(number)) mix(byte);
}

void CacheKey::add_bytes(const void* data, size_t size) {
  add_number(size);
  for (const uint8_t byte : std::span(static_cast<const uint8_t*>(data), size)) mix(byte);
}

EntryPoints pipeline_cache_entry_points() {
  static const EntryPoint kTable[] = {
      NIRVANA_COMMAND(vkCreatePipelineCache, create),
      NIRVANA_COMMAND(vkDestroyPipelineCache, destroy),
      NIRVANA_COMMAND(vkGetPipelineCacheData, get_data),
      NIRVANA_COMMAND(vkMergePipelineCaches, merge),
  };
  return kTable;
}

}  // namespace nirvana::driver
