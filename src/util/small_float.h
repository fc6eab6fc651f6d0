#pragma once

#include <cstdint>

/// Floats narrower than 32 bits. Each conversion takes a double, which holds any float exactly, so
/// it rounds once: to nearest even unless its name says otherwise. Subnormals are kept.
namespace nirvana {

struct SmallFloatFormat {
  int exponent_bits;
  int mantissa_bits;
  bool has_infinity = true;

  constexpr int bias() const { return (1 << (exponent_bits - 1)) - 1; }
  constexpr uint32_t sign_bit() const { return 1U << (exponent_bits + mantissa_bits); }
  /// The first code past the finite numbers: infinity, or else the one NaN.
  constexpr uint32_t overflow() const {
    return sign_bit() - (has_infinity ? 1U << mantissa_bits : 1U);
  }
  constexpr uint32_t quiet_nan() const { return overflow() | 1U << (mantissa_bits - 1); }
};

inline constexpr SmallFloatFormat kHalfFormat{5, 10};
inline constexpr SmallFloatFormat kBfloat16Format{8, 7};
inline constexpr SmallFloatFormat kE4m3fnFormat{4, 3, false};
inline constexpr SmallFloatFormat kE5m2Format{5, 2};

/// Which values that are too large become the largest finite number.
enum class Saturation : uint8_t { none, finite, all };

uint16_t half_from_double(double value);
uint16_t half_from_double_rtz(double value);
float float_from_half(uint16_t bits);

uint16_t bfloat16_from_double(double value);
float float_from_bfloat16(uint16_t bits);

/// E4M3FN has no infinity: what is too large becomes NaN.
uint8_t e4m3fn_from_double(double value);
/// What is too large, infinity included, becomes the largest number of that sign.
uint8_t e4m3fn_from_double_saturated(double value);
float float_from_e4m3fn(uint8_t bits);

uint8_t e5m2_from_double(double value);
uint8_t e5m2_from_double_saturated(double value);
float float_from_e5m2(uint8_t bits);

/// The unsigned floats of B10G11R11. Negative values become zero, and finite values that are too
/// large become the largest finite number.
uint16_t ufloat11_from_double(double value);
uint16_t ufloat10_from_double(double value);
float float_from_ufloat11(uint16_t bits);
float float_from_ufloat10(uint16_t bits);

}  // namespace nirvana
