#include "util/small_float.h"

#include <algorithm>
#include <bit>
#include <cmath>

// Only integer arithmetic rounds here, so the processor's rounding mode has no effect.

namespace nirvana {
namespace {

constexpr SmallFloatFormat kUfloat11{5, 6};
constexpr SmallFloatFormat kUfloat10{5, 5};

enum class Rounding : uint8_t { nearest_even, toward_zero };

template <SmallFloatFormat kFormat>
uint32_t encode_magnitude(double value, Rounding rounding, Saturation saturate) {
  if (std::isnan(value)) return kFormat.quiet_nan();
  if (std::isinf(value)) return kFormat.overflow() - (saturate == Saturation::all ? 1 : 0);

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
  const uint32_t limit = kFormat.overflow() - (saturate == Saturation::none ? 0 : 1);
  return static_cast<uint32_t>(std::min<uint64_t>(code, limit));
}

template <SmallFloatFormat kFormat>
uint32_t encode(double value, Saturation saturate = Saturation::none,
                Rounding rounding = Rounding::nearest_even) {
  return (std::signbit(value) ? kFormat.sign_bit() : 0) |
         encode_magnitude<kFormat>(value, rounding, saturate);
}

template <SmallFloatFormat kFormat>
uint32_t encode_unsigned(double value) {
  return value < 0 ? 0
                   : encode_magnitude<kFormat>(value, Rounding::nearest_even, Saturation::finite);
}

template <SmallFloatFormat kFormat>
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

uint16_t half_from_double(double value) { return encode<kHalfFormat>(value); }
uint16_t half_from_double_rtz(double value) {
  return encode<kHalfFormat>(value, Saturation::finite, Rounding::toward_zero);
}
float float_from_half(uint16_t bits) { return decode<kHalfFormat>(bits); }

uint16_t bfloat16_from_double(double value) { return encode<kBfloat16Format>(value); }
float float_from_bfloat16(uint16_t bits) { return std::bit_cast<float>(uint32_t{bits} << 16); }

uint8_t e4m3fn_from_double(double value) { return encode<kE4m3fnFormat>(value); }
uint8_t e4m3fn_from_double_saturated(double value) {
  return encode<kE4m3fnFormat>(value, Saturation::all);
}
float float_from_e4m3fn(uint8_t bits) { return decode<kE4m3fnFormat>(bits); }

uint8_t e5m2_from_double(double value) { return encode<kE5m2Format>(value); }
uint8_t e5m2_from_double_saturated(double value) {
  return encode<kE5m2Format>(value, Saturation::all);
}
float float_from_e5m2(uint8_t bits) { return decode<kE5m2Format>(bits); }

uint16_t ufloat11_from_double(double value) { return encode_unsigned<kUfloat11>(value); }
uint16_t ufloat10_from_double(double value) { return encode_unsigned<kUfloat10>(value); }
float float_from_ufloat11(uint16_t bits) { return decode<kUfloat11>(bits % kUfloat11.sign_bit()); }
float float_from_ufloat10(uint16_t bits) { return decode<kUfloat10>(bits % kUfloat10.sign_bit()); }

}  // namespace nirvana
