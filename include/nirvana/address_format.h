// What a pointer is as a value, in each address format. docs/back-end-passes.md has them as a
// table.
#pragma once

#include <array>
#include <cstdint>

#include "nirvana/enums.h"
#include "nirvana/shape.h"

namespace nirvana {

/// What a pointer's offset counts from.
enum class AddressBase : uint8_t {
  none,     ///< The start of its memory: the whole pointer is an offset or an address.
  index,    ///< The start of the buffer with that index, which stands before the offset.
  address,  ///< A 64-bit address in the first two components. The third is the buffer's size.
};

struct AddressFormatInfo {
  Shape pointer;
  AddressBase base;
  /// Whether the pointer leads to an address, which load_global and its kin take.
  bool is_global;
  /// What vulkan_resource_index gives for a buffer in this format. The formats that Mesa's drivers
  /// fill with a descriptor's place have an index as wide as the pointer.
  Shape resource_index;
};

constexpr AddressFormatInfo info_of(AddressFormat format) {
  using enum AddressFormat;
  switch (format) {
    case offset32: break;
    case offset32_as_64: return {{1, 64}, AddressBase::none, false, {1, 64}};
    case global32: return {{1, 32}, AddressBase::none, true, {1, 32}};
    case global64: return {{1, 64}, AddressBase::none, true, {1, 32}};
    case global2x32: return {{2, 32}, AddressBase::none, true, {2, 32}};
    case index_offset32: return {{2, 32}, AddressBase::index, false, {1, 32}};
    case index_offset32_pack64: return {{1, 64}, AddressBase::index, false, {1, 64}};
    case vec2_index_offset32: return {{3, 32}, AddressBase::index, false, {3, 32}};
    case bounded_global64: return {{4, 32}, AddressBase::address, true, {1, 32}};
    case global64_offset32: return {{4, 32}, AddressBase::address, true, {4, 32}};
  }
  return {{1, 32}, AddressBase::none, false, {1, 32}};
}

/// AddressFormatInfo::pointer by the format's number, since each new deref asks for it.
inline constexpr auto kPointerShapes = [] {
  std::array<Shape, 16> shapes;
  for (unsigned i = 0; i < shapes.size(); ++i)
    shapes[i] = info_of(static_cast<AddressFormat>(i)).pointer;
  return shapes;
}();

}  // namespace nirvana
