#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

#include "nir/eval/arithmetic.h"

/// How each type of ALU operand is read from bits, and written to them.
namespace nirvana::arithmetic {

template <int kBits>
struct Uint {
  static Unsigned<kBits> decode(Unsigned<kBits> bits) { return bits; }
  static Unsigned<kBits> encode(auto value) { return static_cast<Unsigned<kBits>>(value); }
};

template <int kBits>
struct Int : Uint<kBits> {
  static auto decode(Unsigned<kBits> bits) {
    return static_cast<std::make_signed_t<Unsigned<kBits>>>(bits);
  }
};

/// True is written with 32 bits set, whatever the width.
struct Bool {
  static bool decode(uint32_t bits) { return bits != 0; }
  static uint32_t encode(bool value) { return value ? ~0U : 0U; }
};

template <int kBits>
struct Float {
  using Value = std::conditional_t<kBits == 32, float, double>;
  static Value decode(Unsigned<kBits> bits) { return std::bit_cast<Value>(bits); }
  static Unsigned<kBits> encode(auto value) {
    return std::bit_cast<Unsigned<kBits>>(static_cast<Value>(value));
  }
};

template <>
struct Float<16> {
  static double decode(uint16_t bits) { return float_from_half(bits); }
  static uint16_t encode(auto value) { return half_in_current_mode(static_cast<double>(value)); }
};

}  // namespace nirvana::arithmetic
