#pragma once

#include <cstdint>

/// Floats narrower than 32 bits. Each conversion takes a double, which holds any float exactly, so
/// it rounds once: to nearest even unless its name says otherwise. Subnormals are kept.
namespace nirvana {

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
