#include "util/small_float.h"

#include <cmath>

#include <gtest/gtest.h>

namespace nirvana {
namespace {

/// The value of a code without its sign, from the definition of a binary float.
double magnitude(uint32_t code, int exponent_bits, int mantissa_bits) {
  const int exponent = static_cast<int>(code >> mantissa_bits);
  const double fraction = std::ldexp(code % (1U << mantissa_bits), -mantissa_bits);
  const int bias = (1 << (exponent_bits - 1)) - 1;
  return exponent == 0 ? std::ldexp(fraction, 1 - bias) : std::ldexp(1 + fraction, exponent - bias);
}

/// Every finite code, and both sides of every rounding boundary between them.
template <typename Code>
void expect_format(Code (*encode)(double), float (*decode)(Code), int exponent_bits,
                   int mantissa_bits, uint32_t largest, bool is_signed) {
  for (uint32_t code = 0; code <= largest; ++code) {
    const double value = magnitude(code, exponent_bits, mantissa_bits);
    ASSERT_EQ(decode(code), value);
    ASSERT_EQ(encode(value), code);
    const uint32_t negated = is_signed ? code | 1U << (exponent_bits + mantissa_bits) : 0;
    ASSERT_EQ(encode(-value), negated);
    ASSERT_EQ(decode(negated), is_signed ? -value : 0);
    if (code == largest) break;
    const double middle = (value + magnitude(code + 1, exponent_bits, mantissa_bits)) / 2;
    ASSERT_EQ(encode(std::nextafter(middle, 0)), code);
    ASSERT_EQ(encode(middle), code + code % 2);
    ASSERT_EQ(encode(std::nextafter(middle, INFINITY)), code + 1);
  }
  EXPECT_TRUE(std::isnan(decode(encode(NAN))));
}

TEST(SmallFloat, EachFormatRoundsToNearestEven) {
  expect_format(half_from_double, float_from_half, 5, 10, 0x7bff, true);
  expect_format(bfloat16_from_double, float_from_bfloat16, 8, 7, 0x7f7f, true);
  expect_format(e4m3fn_from_double, float_from_e4m3fn, 4, 3, 0x7e, true);
  expect_format(e5m2_from_double, float_from_e5m2, 5, 2, 0x7b, true);
  expect_format(ufloat11_from_double, float_from_ufloat11, 5, 6, 0x7bf, false);
  expect_format(ufloat10_from_double, float_from_ufloat10, 5, 5, 0x3df, false);
}

TEST(SmallFloat, HalvesRoundTowardZeroOnRequest) {
  for (uint32_t code = 1; code <= 0x7c00; ++code) {
    ASSERT_EQ(half_from_double_rtz(std::nextafter(magnitude(code, 5, 10), 0)), code - 1);
  }
}

TEST(SmallFloat, UnsignedFloatsClampWhatIsFinite) {
  EXPECT_EQ(float_from_ufloat11(ufloat11_from_double(1e9)), 65024);
  EXPECT_EQ(float_from_ufloat10(ufloat10_from_double(1e9)), 64512);
  EXPECT_EQ(float_from_ufloat11(ufloat11_from_double(INFINITY)), INFINITY);
  EXPECT_EQ(ufloat10_from_double(-INFINITY), 0);
}

}  // namespace
}  // namespace nirvana
