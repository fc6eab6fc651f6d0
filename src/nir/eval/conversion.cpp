#include "nir/eval/conversion.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <compare>
#include <limits>

#include "nirvana/shape.h"

namespace nirvana {
namespace {

constexpr double kTwoToThe64 = 0x1p64;

/// An integer of either signedness.
struct SignAndMagnitude {
  bool is_negative;
  uint64_t magnitude;
};

SignAndMagnitude integer_in(uint64_t value, AluType type) {
  const int64_t extended = sign_extend(value, bits_of(type));
  if (unsized(type) != AluType::int_ || extended >= 0) return {false, value};
  return {true, 0 - static_cast<uint64_t>(extended)};
}

uint64_t integer_bits(SignAndMagnitude number, AluType type, bool saturate) {
  const unsigned bits = bits_of(type);
  if (saturate && unsized(type) == AluType::int_) {
    number.magnitude = std::min(number.magnitude, low_bits(bits - 1) + number.is_negative);
  } else if (saturate) {
    number.magnitude = number.is_negative ? 0 : std::min(number.magnitude, low_bits(bits));
  }
  return (number.is_negative ? 0 - number.magnitude : number.magnitude) & low_bits(bits);
}

SignAndMagnitude rounded_to_integer(double x, RoundingMode rounding) {
  if (std::isnan(x)) return {false, 0};
  // IEEE 754's remainder picks the nearest even integer, whatever the processor's rounding mode.
  const double whole = rounding == RoundingMode::ru     ? std::ceil(x)
                       : rounding == RoundingMode::rd   ? std::floor(x)
                       : rounding == RoundingMode::rtne ? x - std::remainder(x, 1.0)
                                                        : std::trunc(x);
  const bool fits = std::abs(whole) < kTwoToThe64;
  return {x < 0, fits ? static_cast<uint64_t>(std::abs(whole)) : UINT64_MAX};
}

/// Takes the nearest float's bits, and how its magnitude compares with the exact one. A directed
/// rounding mode gives that float or its neighbour.
uint64_t directed(uint64_t nearest, std::partial_ordering error, bool is_negative,
                  RoundingMode rounding) {
  if (rounding == RoundingMode::undefined || rounding == RoundingMode::rtne) return nearest;
  const bool away_from_zero = rounding == (is_negative ? RoundingMode::rd : RoundingMode::ru);
  return away_from_zero ? nearest + (error < 0) : nearest - (error > 0);
}

uint64_t float_of_float(double x, unsigned bits, RoundingMode rounding) {
  const uint64_t nearest = float_to_bits(x, bits);
  return directed(nearest, std::abs(float_from_bits(nearest, bits)) <=> std::abs(x), x < 0,
                  rounding);
}

uint64_t float_of_integer(SignAndMagnitude number, unsigned bits, RoundingMode rounding) {
  // On the way to a narrower float, the bits that a double lacks are folded into its last one, so
  // that rounding twice gives the same as rounding once.
  constexpr int kDigits = std::numeric_limits<double>::digits;
  uint64_t kept = number.magnitude;
  const int excess = static_cast<int>(std::bit_width(kept)) - kDigits;
  if (bits != 64 && excess > 0 && (kept & low_bits(excess)) != 0) {
    kept = (kept >> excess | 1) << excess;
  }
  const auto wide = static_cast<double>(kept);
  const uint64_t nearest = float_to_bits(number.is_negative ? -wide : wide, bits);
  const double size = std::abs(float_from_bits(nearest, bits));
  const std::partial_ordering error = size < kTwoToThe64
                                          ? static_cast<uint64_t>(size) <=> number.magnitude
                                          : std::strong_ordering::greater;
  return directed(nearest, error, number.is_negative, rounding);
}

}  // namespace

uint64_t convert_number(uint64_t value, AluType from, AluType to, RoundingMode rounding,
                        bool saturate) {
  const bool to_float = unsized(to) == AluType::float_;
  if (unsized(from) == AluType::float_) {
    const double x = float_from_bits(value, bits_of(from));
    return to_float ? float_of_float(x, bits_of(to), rounding)
                    : integer_bits(rounded_to_integer(x, rounding), to, true);
  }
  const SignAndMagnitude number = integer_in(value, from);
  return to_float ? float_of_integer(number, bits_of(to), rounding)
                  : integer_bits(number, to, saturate);
}

}  // namespace nirvana
