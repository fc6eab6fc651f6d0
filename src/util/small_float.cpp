#include "util/small_float.h"

#include <algorithm>
#include <bit>
#include <cmath>

// Only integer arithmetic rounds here, so the processor's rounding mode has no effect.

namespace nirvana {
namespace {

struct Format {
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

constexpr Format kHalf{5, 10};
constexpr Format kBfloat16{8, 7};
constexpr Format kE4m3fn{4, 3, false};
constexpr Format kE5m2{5, 2};
constexpr Format kUfloat11{5, 6};
constexpr Format kUfloat10{5, 5};

enum class Rounding : uint8_t { nearest_even, toward_zero };
/// Which values that are too large become the largest finite number.
enum class Saturate : uint8_t { none, finite, all };

template <Format kFormat>
uint32_t encode_magnitude(double value, Rounding rounding, Saturate saturate) {
  if (std::isnan(value)) return kFormat.quiet_nan();
  if (std::isinf(value)) return kFormat.overflow() - (saturate == Saturate::all ? 1 : 0);

  constexpr int kDoubleMantissaBits = 52;
  constexpr uint64_t kImplicitOne = uint64_t{1} << kDoubleMantissaBits;
  const auto bits = std::bit_cast<uint64_t>(std::fabs(value));
  const int exponent = static_cast<int>(bits >> kDoubleMantissaBits) - 1023 + kFormat.bias();
  const int dropped = kDoubleMantissaBits - kFormat.mantissa_bits + std::max(1 - exponent, 0);
  if (dropped > kDoubleMantissaBits + 1) return 0;

  uint64_t significand = (bits % kImplicitOne) | kImplicitOne;
  if (rounding == Rounding::nearest_even) {
    significand += (uint64_t{1} << (dropped - 1)) - 1 + ((significand >> dropped) & 1);
  }
  // The implicit one, and a carry out of the mantissa, add to the exponent.
  const uint64_t code =
      (static_cast<uint64_t>(std::max(exponent - 1, 0)) << kFormat.mantissa_bits) +
      (significand >> dropped);
  const uint32_t limit = kFormat.overflow() - (saturate == Saturate::none ? 0 : 1);
  return static_cast<uint32_t>(std::min<uint64_t>(code, limit));
}

template <Format kFormat>
uint32_t encode(double value, Saturate saturate = Saturate::none,
                Rounding rounding = Rounding::nearest_even) {
  return (std::signbit(value) ? kFormat.sign_bit() : 0) |
         encode_magnitude<kFormat>(value, rounding, saturate);
}

template <Format kFormat>
uint32_t encode_unsigned(double value) {
  return value < 0 ? 0 : encode_magnitude<kFormat>(value, Rounding::nearest_even, Saturate::finite);
}

template <Format kFormat>
float decode(uint32_t code) {
  constexpr int kWidening = 23 - kFormat.mantissa_bits;
  constexpr uint32_t kRebias = (127 - kFormat.bias()) << 23;
  constexpr auto kSmallestSubnormal =
      std::bit_cast<float>(kRebias + ((1 - kFormat.mantissa_bits) << 23));
  const uint32_t magnitude = code % kFormat.sign_bit();
  uint32_t bits = (magnitude << kWidening) + kRebias;
  if (magnitude >= kFormat.overflow()) {
    bits = 0x7f800000 | magnitude << kWidening;
  } else if (magnitude >> kFormat.mantissa_bits == 0) {
    bits = std::bit_cast<uint32_t>(static_cast<float>(magnitude) * kSmallestSubnormal);
  }
  return std::bit_cast<float>(code == magnitude ? bits : bits | 0x80000000);
}

}  // namespace

uint16_t half_from_double(double value) { return encode<kHalf>(value); }
uint16_t half_from_double_rtz(double value) {
  return encode<kHalf>(value, Saturate::finite, Rounding::toward_zero);
}
float float_from_half(uint16_t bits) { return decode<kHalf>(bits); }

uint16_t bfloat16_from_double(double value) { return encode<kBfloat16>(value); }
float float_from_bfloat16(uint16_t bits) { return std::bit_cast<float>(uint32_t{bits} << 16); }

uint8_t e4m3fn_from_double(double value) { return encode<kE4m3fn>(value); }
uint8_t e4m3fn_from_double_saturated(double value) { return encode<kE4m3fn>(value, Saturate::all); }
float float_from_e4m3fn(uint8_t bits) { return decode<kE4m3fn>(bits); }

uint8_t e5m2_from_double(double value) { return encode<kE5m2>(value); }
uint8_t e5m2_from_double_saturated(double value) { return encode<kE5m2>(value, Saturate::all); }
float float_from_e5m2(uint8_t bits) { return decode<kE5m2>(bits); }

uint16_t ufloat11_from_double(double value) { return encode_unsigned<kUfloat11>(value); }
uint16_t ufloat10_from_double(double value) { return encode_unsigned<kUfloat10>(value); }
float float_from_ufloat11(uint16_t bits) { return decode<kUfloat11>(bits % kUfloat11.sign_bit()); }
float float_from_ufloat10(uint16_t bits) { return decode<kUfloat10>(bits % kUfloat10.sign_bit()); }

}  // namespace nirvana
