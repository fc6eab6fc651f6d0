// What a deref chain comes to, in each address format.
#pragma once

#include "nir/layout.h"

namespace nirvana {

/// A 64-bit kernel's pointers tell their memory in the two highest bits, so that they can be
/// generic. A global address has zeros or ones there.
enum class PointerTag : uint8_t { global, shared, scratch };
inline constexpr unsigned kPointerTagShift = 62;

class Address {
 public:
  /// The variable must have its place.
  static Address of_variable(Builder& b, const Variable& variable);
  /// Takes the pointer that a cast starts from.
  static Address of_cast(Builder& b, Deref& cast);

  /// Follows a member, an element or a ptr_as_array.
  void step(Builder& b, Deref& deref);
  /// The pointer as a value.
  Def* encode(Builder& b) const;

  AddressFormat format() const { return format_; }
  AddressBase base() const { return info_of(format_).base; }
  /// The buffer's index, or else the pointer to its start. Null in memory without descriptors.
  Def* buffer() const { return buffer_; }
  /// In a global format without a base, this is the whole address.
  const ByteOffset& offset() const { return offset_; }
  unsigned offset_bits() const { return offset_bits_; }
  /// What an access with components of that size may assume, at `place` from offset().
  Indices alignment(const ByteOffset& place, unsigned component_bytes) const {
    return place.alignment(may_be_unaligned_ ? 1 : component_bytes);
  }

 private:
  Address(AddressFormat format, Mode modes) : modes_(modes), format_(format) {}
  void start_at(Builder& b, Def* pointer, const CastInfo& known);
  void enter_buffer(Builder& b, const Type& type);

  Mode modes_;
  AddressFormat format_;
  unsigned offset_bits_ = 32;
  Def* buffer_ = nullptr;
  ByteOffset offset_;
  /// While the chain is in a buffer variable's arrays, offset_ counts its descriptors.
  const Variable* descriptors_ = nullptr;
  bool may_be_unaligned_ = false;
};

/// Whether a generic pointer leads into memory of those modes.
Def* build_mode_test(Builder& b, Def* pointer, Mode modes);

}  // namespace nirvana
