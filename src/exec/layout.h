#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "nirvana/type.h"

namespace nirvana::exec {

/// What the offsets into an object count.
enum class Layout : uint8_t {
  bytes,        ///< Where a type says nothing of its layout, its parts are packed.
  locations,    ///< Bytes, with a word for each component and whole locations for each vector.
  descriptors,  ///< Images, samplers and blocks.
};

/// How many of a cooperative matrix's elements each invocation holds. Throws if it cannot run.
uint32_t cmat_length(const CmatInfo& info, uint32_t subgroup_size);

/// The places of the parts of types. Sizes saturate at UINT32_MAX.
class Layouts {
 public:
  explicit Layouts(uint32_t subgroup_size) : subgroup_size_(subgroup_size) {}

  uint32_t size(const Type* type, Layout layout) { return extent(type, layout).size; }
  /// From one component, column or element to the next.
  uint32_t stride(const Type* type, Layout layout);
  uint32_t member_offset(const Type* type, Layout layout, uint32_t member) {
    return extent(type, layout).member_offsets[member];
  }

 private:
  struct Extent {
    uint32_t size = 0;
    std::vector<uint32_t> member_offsets;
  };

  const Extent& extent(const Type* type, Layout layout);
  uint64_t measure(const Type* type, Layout layout, std::vector<uint32_t>& member_offsets);

  uint32_t subgroup_size_;
  std::map<std::pair<const Type*, Layout>, Extent> extents_;
};

}  // namespace nirvana::exec
