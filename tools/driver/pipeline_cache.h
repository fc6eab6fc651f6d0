#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "driver/structures.h"

namespace nirvana::driver {

/// The 128-bit FNV-1a hash of all that a shader was made from. Caches on disk depend on it.
class CacheKey {
 public:
  /// Adds the length too, so that one part cannot pass for another.
  void add_bytes(const void* data, size_t size);
  void add_number(uint64_t number);

  bool operator<(const CacheKey& other) const { return hash_ < other.hash_; }

 private:
  using Wide = unsigned __int128;

  void mix(uint8_t byte) { hash_ = (hash_ ^ byte) * (Wide{1} << 88 | 0x13b); }

  Wide hash_ = Wide{0x6c62272e07bb0142} << 64 | 0x62b821756295c58d;
};

}  // namespace nirvana::driver

/// Serialized NIR, as it is before a pipeline layout is applied. Its data is Vulkan's header, and
/// then for each shader its key, a 64-bit size and that many bytes.
struct VkPipelineCache_T {
 public:
  using Key = nirvana::driver::CacheKey;

  /// Ignores the data of another driver, and stops where the data is cut short.
  explicit VkPipelineCache_T(const VkPipelineCacheCreateInfo& info);

  std::optional<std::string> find(const Key& key) const;
  void store(const Key& key, std::string_view shader);
  void merge(const VkPipelineCache_T& other);
  /// The header and as many shaders as fit. Returns whether all did.
  bool write(std::string& data, size_t most_bytes) const;

 private:
  mutable std::mutex mutex_;
  std::map<Key, std::string> shaders_;
};
