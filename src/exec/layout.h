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

/// The places of the parts of types. Sizes saturate at UINT32_MAX.
class Layouts {
 public:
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

  std::map<std::pair<const Type*, Layout>, Extent> extents_;
};

}  // namespace nirvana::exec
