// The shapes of values, and the bits in them.
#pragma once

#include <cstdint>

#include "nirvana/export.h"

namespace nirvana {

/// All that an SSA value has in place of a type.
struct Shape {
  constexpr Shape() = default;
  constexpr Shape(unsigned component_count, unsigned bit_count)
      : components(static_cast<uint8_t>(component_count)), bits(static_cast<uint8_t>(bit_count)) {}
  bool operator==(const Shape&) const = default;

  uint8_t components = 0;  ///< 1 to 5, 8 or 16.
  uint8_t bits = 0;        ///< 1, 8, 16, 32 or 64.
};

constexpr bool is_valid_component_count(unsigned n) {
  return (n >= 1 && n <= 5) || n == 8 || n == 16;
}
constexpr bool is_valid_bit_count(unsigned n) {
  return n == 1 || n == 8 || n == 16 || n == 32 || n == 64;
}

/// A mask of the low `count` bits, from none to all 64.
constexpr uint64_t low_bits(unsigned count) {
  return count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
}
constexpr int64_t sign_extend(uint64_t value, unsigned bits) {
  return static_cast<int64_t>(value << (64 - bits)) >> (64 - bits);
}
/// The encoding of a float of 16, 32 or 64 bits, rounded to nearest even, and its inverse.
NIRVANA_API uint64_t float_to_bits(double value, unsigned bits);
NIRVANA_API double float_from_bits(uint64_t value, unsigned bits);

}  // namespace nirvana
