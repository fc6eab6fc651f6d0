#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cfenv>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "nir/eval/transcendental.h"
#include "util/small_float.h"

/// The functions in which generators/alu_ops.py writes the meanings of the ALU opcodes. None has
/// undefined behaviour on any operand, and those of hot opcodes can be vectorized.
namespace nirvana::arithmetic {

template <int kBits>
using Unsigned = std::conditional_t<
    kBits == 8, uint8_t,
    std::conditional_t<kBits == 16, uint16_t, std::conditional_t<kBits == 32, uint32_t, uint64_t>>>;

template <typename T>
constexpr int kWidth = sizeof(T) * 8;

// Integers

/// The value as an unsigned type that is not promoted to int, so that overflow wraps.
template <typename T>
auto wrapping(T value) {
  return static_cast<Unsigned<std::max(kWidth<T>, 32)>>(value);
}

/// The value in a type that holds any product of two such values.
template <typename T>
auto doubled(T value) {
  static_assert(kWidth<T> <= 32);
  return static_cast<std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>>(value);
}

/// The upper half of the whole product.
template <typename T>
T high_product(T a, T b) {
  if constexpr (kWidth<T> < 64) {
    return static_cast<T>(doubled(a) * doubled(b) >> kWidth<T>);
  } else {
    constexpr uint64_t kLow = 0xffffffff;
    const uint64_t x = wrapping(a);
    const uint64_t y = wrapping(b);
    const uint64_t middle = (x >> 32) * (y & kLow) + ((x & kLow) * (y & kLow) >> 32);
    const uint64_t carry = ((x & kLow) * (y >> 32) + (middle & kLow)) >> 32;
    uint64_t high = (x >> 32) * (y >> 32) + (middle >> 32) + carry;
    // A negative factor was taken as 2^64 too large.
    if constexpr (std::is_signed_v<T>) high -= (a < 0 ? y : 0) + (b < 0 ? x : 0);
    return static_cast<T>(high);
  }
}

template <typename T, typename Wide>
T clamp_to(Wide value) {
  return static_cast<T>(
      std::clamp<Wide>(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
}

template <typename T>
T saturating_sum(T a, T b) {
  using Limits = std::numeric_limits<T>;
  if (b > 0) return a > Limits::max() - b ? Limits::max() : static_cast<T>(a + b);
  return a < Limits::min() - b ? Limits::min() : static_cast<T>(a + b);
}

template <typename T>
T saturating_difference(T a, T b) {
  using Limits = std::numeric_limits<T>;
  if (b > 0) return a < Limits::min() + b ? Limits::min() : static_cast<T>(a - b);
  return a > Limits::max() + b ? Limits::max() : static_cast<T>(a - b);
}

/// Rounds toward zero. Division by zero gives zero, and the one overflow wraps.
template <typename T>
T quotient(T a, T b) {
  const bool negates = std::is_signed_v<T> && b == static_cast<T>(-1);
  const T dividend = negates ? static_cast<T>(-wrapping(a)) : a;
  const T nonzero = b == 0 ? 1 : b;
  const T divisor = negates ? 1 : nonzero;
  // A double gives the exact result, and unlike an integer it has vector instructions for this.
  using Wide = std::conditional_t<kWidth<T> == 32, double, T>;
  const auto result = static_cast<T>(static_cast<Wide>(dividend) / static_cast<Wide>(divisor));
  return b == 0 ? 0 : result;
}

/// It has the sign of the dividend.
template <typename T>
T remainder_of(T a, T b) {
  const auto rest = static_cast<T>(wrapping(a) - wrapping(b) * wrapping(quotient(a, b)));
  return b == 0 ? 0 : rest;
}

/// The remainder that has the sign of the divisor.
template <typename T>
T floored_modulo(T a, T b) {
  const T rest = remainder_of(a, b);
  const T correction = (rest ^ b) < 0 ? b : 0;
  return rest == 0 ? 0 : rest + correction;
}

// Bits

inline uint64_t reverse_bits(uint64_t value) {
  uint64_t reversed = 0;
  for (int i = 0; i < 64; ++i) reversed |= ((value >> i) & 1) << (63 - i);
  return reversed;
}

template <typename T>
bool field_fits(int offset, int count) {
  return offset >= 0 && count > 0 && offset <= kWidth<T> - count;
}

/// Extends the field's sign if T is signed.
template <typename T>
T bit_field(T value, int offset, int count) {
  if (!field_fits<T>(offset, count)) return 0;
  return static_cast<T>(wrapping(value) << (kWidth<T> - offset - count)) >> (kWidth<T> - count);
}

template <typename T>
T insert_bit_field(T base, T field, int offset, int count) {
  if (count == 0) return base;
  if (!field_fits<T>(offset, count)) return 0;
  const uint64_t mask = (~uint64_t{0} >> (64 - count)) << offset;
  return (base & ~mask) | ((uint64_t{field} << offset) & mask);
}

template <typename Part, size_t kCount>
uint64_t join(const std::array<Part, kCount>& parts) {
  uint64_t whole = 0;
  for (size_t i = 0; i < kCount; ++i) {
    whole |= uint64_t{static_cast<std::make_unsigned_t<Part>>(parts[i])} << (i * kWidth<Part>);
  }
  return whole;
}

template <typename Part, typename Whole>
auto split(Whole whole) {
  std::array<Part, kWidth<Whole> / kWidth<Part>> parts{};
  for (size_t i = 0; i < parts.size(); ++i) {
    parts[i] = static_cast<Part>(whole >> (i * kWidth<Part>));
  }
  return parts;
}

template <typename Left, typename Right>
int64_t packed_dot(uint32_t a, uint32_t b) {
  const auto left = split<Left>(a);
  const auto right = split<Right>(b);
  int64_t sum = 0;
  for (size_t i = 0; i < left.size(); ++i) sum += int64_t{left[i]} * right[i];
  return sum;
}

// Floats

/// Rounds as the processor is set to round the wider floats.
inline uint16_t half_in_current_mode(double value) {
  return std::fegetround() == FE_TOWARDZERO ? half_from_double_rtz(value) : half_from_double(value);
}

/// An intermediate result as a float of that width would hold it.
template <int kBits, typename T>
T rounded(T value) {
  if constexpr (kBits == 16) return float_from_half(half_in_current_mode(value));
  return value;
}

/// Rounds toward zero. Values out of range saturate, and NaN gives zero.
template <typename Integer, typename T>
Integer truncate(T value) {
  using Limits = std::numeric_limits<Integer>;
  constexpr auto kLowest = static_cast<T>(Limits::min());
  constexpr T kPastHighest = 2 * static_cast<T>((Limits::max() >> 1) + 1);
  const T raised = value < kLowest ? kLowest : value;
  const auto inside = static_cast<Integer>(raised < kPastHighest ? raised : 0);
  return value >= kPastHighest ? Limits::max() : inside;
}

/// IEEE 754's minimumNumber: a number wins over NaN, and -0 is less than +0.
template <typename T>
T minimum_number(T a, T b) {
  using Bits = Unsigned<kWidth<T>>;
  const auto either_sign = std::bit_cast<T>(std::bit_cast<Bits>(a) | std::bit_cast<Bits>(b));
  const T number = std::isnan(b) ? a : b;
  const T less = a < number ? a : number;
  return a == b ? either_sign : less;
}

template <typename T>
T maximum_number(T a, T b) {
  return -minimum_number(-a, -b);
}

template <typename T>
T saturate(T value) {
  const T positive = value > 0 ? value : 0;
  return positive < 1 ? positive : 1;
}

template <typename T>
T saturate_signed(T value) {
  const T raised = value > -1 ? value : -1;
  return raised < 1 ? raised : 1;
}

/// Rounds to a half away from zero if `away`, and else toward zero.
inline float round_to_half_away(double value, bool away) {
  const uint16_t inner = half_from_double_rtz(value);
  return float_from_half(away && float_from_half(inner) != value ? inner + 1 : inner);
}

inline float quantize_to_half(float value) {
  return std::fabs(value) < 0x1p-14F ? std::copysign(0.0F, value)
                                     : float_from_half(half_from_double(value));
}

template <typename T>
double scale_by_power_of_two(T value, int exponent) {
  return std::ldexp(static_cast<double>(value), exponent);
}

template <typename T>
T significand_of(T value) {
  int exponent = 0;
  return std::frexp(value, &exponent);
}

template <typename T>
int exponent_of(T value) {
  int exponent = 0;
  if (std::isfinite(value)) std::frexp(value, &exponent);
  return exponent;
}

// Vectors

template <typename T, size_t kCount>
bool all_equal(const std::array<T, kCount>& a, const std::array<T, kCount>& b) {
  for (size_t i = 0; i < kCount; ++i) {
    if (a[i] != b[i]) return false;
  }
  return true;
}

/// Adds the products from the first on, and rounds after each operation.
template <int kBits, typename T, size_t kCount>
T dot(const std::array<T, kCount>& a, const std::array<T, kCount>& b) {
  T sum = rounded<kBits>(a[0] * b[0]);
  for (size_t i = 1; i < kCount; ++i) sum = rounded<kBits>(sum + rounded<kBits>(a[i] * b[i]));
  return sum;
}

inline double bfloat16_product(uint16_t a, uint16_t b) {
  return double{float_from_bfloat16(a)} * float_from_bfloat16(b);
}

/// Dot products of narrow floats are summed in 32 bits or more, as lower_alu_to_scalar does it.
template <typename T, size_t kCount>
float bfloat16_dot(const std::array<T, kCount>& a, const std::array<T, kCount>& b) {
  auto sum = static_cast<float>(bfloat16_product(a[0], b[0]));
  for (size_t i = 1; i < kCount; ++i) sum += static_cast<float>(bfloat16_product(a[i], b[i]));
  return sum;
}

template <unsigned kBits>
double half_dot_plus(const std::array<double, 2>& a, const std::array<double, 2>& b,
                     double addend) {
  using Sum = std::conditional_t<kBits == 64, double, float>;
  return static_cast<Sum>(a[0] * b[0]) + static_cast<Sum>(a[1] * b[1]) + static_cast<Sum>(addend);
}

inline double float8_dot(uint32_t a, float (*decode_a)(uint8_t), uint32_t b,
                         float (*decode_b)(uint8_t)) {
  double sum = 0;
  for (int shift = 0; shift < 32; shift += 8) sum += decode_a(a >> shift) * decode_b(b >> shift);
  return sum;
}

/// As snorm if Part is signed, and else as unorm. The product is a float, as in a shader.
template <typename Part, typename T, size_t kCount>
uint64_t pack_normalized(const std::array<T, kCount>& values) {
  std::array<Part, kCount> parts{};
  for (size_t i = 0; i < kCount; ++i) {
    const auto value = static_cast<float>(values[i]);
    const float unit = std::is_signed_v<Part> ? saturate_signed(value) : saturate(value);
    parts[i] = static_cast<Part>(std::nearbyint(unit * std::numeric_limits<Part>::max()));
  }
  return join(parts);
}

template <typename Part>
auto unpack_normalized(uint32_t packed) {
  const auto parts = split<Part>(packed);
  std::array<float, 32 / kWidth<Part>> values{};
  for (size_t i = 0; i < parts.size(); ++i) {
    values[i] = std::max(static_cast<float>(parts[i]) / std::numeric_limits<Part>::max(), -1.0F);
  }
  return values;
}

/// Ties go to z, then y, as Vulkan recommends.
inline std::array<float, 4> select_cube_face(const std::array<float, 3>& direction) {
  const auto [x, y, z] = direction;
  if (std::fabs(z) >= std::fabs(x) && std::fabs(z) >= std::fabs(y)) {
    return {-y, z < 0 ? -x : x, 2 * z, z < 0 ? 5.0F : 4.0F};
  }
  if (std::fabs(y) >= std::fabs(x)) return {y < 0 ? -z : z, x, 2 * y, y < 0 ? 3.0F : 2.0F};
  return {-y, x < 0 ? z : -z, 2 * x, x < 0 ? 1.0F : 0.0F};
}

}  // namespace nirvana::arithmetic
