// From paths through types with a layout to byte offsets. The translator uses this for buffers as
// it meets each access chain, and lower_explicit_io for derefs.
#pragma once

#include <cstdint>

#include "nirvana/builder.h"

namespace nirvana {

/// A byte offset or an address. Its constant part is kept apart, and added last.
class ByteOffset {
 public:
  /// What alignments assume of a buffer's start.
  static constexpr uint32_t kBufferAlignment = 16;

  ByteOffset() = default;
  /// `start` is null for zero. It is a multiple of `alignment`, a power of two.
  explicit ByteOffset(Def* start, uint32_t alignment = 1)
      : variable_(start), alignment_(alignment) {}

  void add(int64_t bytes) { constant_ += static_cast<uint64_t>(bytes); }
  /// The index is signed. `bits` is the width of the offset.
  void add_scaled(Builder& b, const Operand& index, uint32_t stride, unsigned bits = 32);

  Def* emit(Builder& b, unsigned bits = 32) const {
    return variable_ ? b.iadd_imm(variable_, constant_) : b.imm(constant_, bits);
  }
  /// The alignment of an access here. A valid one is aligned to its component at the least.
  Indices alignment(unsigned component_bytes) const {
    if (alignment_ < component_bytes) return {.align_mul = component_bytes};
    return {.align_mul = alignment_,
            .align_offset = static_cast<uint32_t>(constant_ & (alignment_ - 1))};
  }

 private:
  Def* variable_ = nullptr;
  uint64_t constant_ = 0;
  uint32_t alignment_ = kBufferAlignment;
};

/// Reads a scalar or a vector through `load(Shape, ByteOffset) -> Def*`. A boolean is 32 bits in
/// memory, and a row-major matrix's column is read by component.
template <typename Load>
Def* load_laid_out(Builder& b, const Type& type, ByteOffset at, Load load) {
  const unsigned bits = 8 * bytes_of(type.base());
  Def* value = nullptr;
  if (type.stride() == 0) {
    value = load(Shape(type.components(), bits), at);
  } else {
    Operand components[kMaxComponents];
    for (unsigned i = 0; i < type.components(); ++i, at.add(type.stride())) {
      components[i] = load(Shape(1, bits), at);
    }
    value = b.vec({components, type.components()});
  }
  return type.base() == BaseType::bool_ ? b.ine(value, b.imm(0)) : value;
}

/// The reverse, through `store(Def* value, ByteOffset, uint32_t write_mask)`.
template <typename Store>
void store_laid_out(Builder& b, const Type& type, ByteOffset at, Def* value, uint32_t write_mask,
                    Store store) {
  if (type.base() == BaseType::bool_) value = b.b2i32(value);
  if (type.stride() == 0) return store(value, at, write_mask);
  for (unsigned i = 0; i < type.components(); ++i, at.add(type.stride())) {
    if (write_mask & (1U << i)) store(b.value(channel(value, i)), at, 1U);
  }
}

}  // namespace nirvana
