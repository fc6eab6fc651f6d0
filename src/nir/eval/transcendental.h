// Exponentials, logarithms and waves. The forms for floats are polynomials in double precision, so
// they can be vectorized, give the same bits on every host, and are less than one unit in the last
// place from the true value.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace nirvana::arithmetic {

/// A power series of kTerms terms. The first coefficient is 1, and the nth after it is the one
/// before times ratio(n).
template <int kTerms, int kTerm = 1, typename Ratio>
double power_series(double x, Ratio ratio, double coefficient = 1) {
  if constexpr (kTerm == kTerms) {
    return coefficient;
  } else {
    return coefficient + x * power_series<kTerms, kTerm + 1>(x, ratio, coefficient * ratio(kTerm));
  }
}

/// Takes any exponent, and saturates outside the range of a float.
inline double power_of_two(double exponent) {
  // Adding this rounds to an integer, and leaves it in the low bits with a double's bias.
  constexpr double kRounder = 0x1.8p52 + 1023;
  const double raised = exponent < -160 ? -160 : exponent;
  const double x = raised > 160 ? 160 : raised;
  const double whole = x + kRounder;
  const double fraction = x - (whole - kRounder);
  return std::bit_cast<double>(std::bit_cast<uint64_t>(whole) << 52) *
         power_series<9>(fraction, [](int n) { return std::numbers::ln2 / n; });
}

/// Takes a value that a float can hold.
inline double logarithm_of(double value) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  constexpr auto kOne = std::bit_cast<uint64_t>(1.0);
  // The value is m * 2^exponent, with m between the roots of 1/2 and 2.
  const auto bits = std::bit_cast<uint64_t>(value);
  const uint64_t biased = (bits + kOne - std::bit_cast<uint64_t>(std::numbers::sqrt2 / 2)) >> 52;
  const auto m = std::bit_cast<double>(bits + kOne - (biased << 52));
  const double exponent =
      std::bit_cast<double>(std::bit_cast<uint64_t>(0x1p52) | biased) - (0x1p52 + 1023);
  // ln m = 2 atanh s
  const double s = (m - 1) / (m + 1);
  const double series = power_series<7>(s * s, [](int n) { return (2. * n - 1) / (2 * n + 1); });
  const double finite = exponent + 2 * std::numbers::log2e * s * series;
  const double positive = value < kInfinity ? finite : value;
  const double other = value == 0 ? -kInfinity : std::numeric_limits<double>::quiet_NaN();
  return value > 0 ? positive : other;
}

/// The angle as a part of a turn, from -1/2 to 1/2. Past 2^60 radians it starts to lose bits.
inline double turns_of(double angle) {
  const auto fraction = [](double turns) { return turns - std::nearbyint(turns); };
  // 1 / 2 pi in three parts, of which the first two give exact products with any float.
  return fraction(fraction(angle * 0x1.45f306dp-3) + fraction(angle * 0x1.9391054p-32) +
                  angle * 0x1.4fe13abe8fa9ap-61);
}

/// Takes at most a quarter of a turn either way.
inline double sine_of_turns(double turns) {
  const double x = 2 * std::numbers::pi * turns;
  return x * power_series<7>(x * x, [](int n) { return -1. / (2 * n * (2 * n + 1)); });
}

inline float binary_exponential(float a) { return static_cast<float>(power_of_two(a)); }
inline float binary_logarithm(float a) { return static_cast<float>(logarithm_of(a)); }

/// With the special cases of C's pow.
inline float power(float a, float b) {
  const double base = std::fabs(a);
  const double exponent = b;
  const double product = exponent * logarithm_of(base);
  const double unless_one = base == 1 ? 0 : product;
  const auto magnitude = static_cast<float>(power_of_two(exponent == 0 ? 0 : unless_one));
  const float sign = std::trunc(b / 2) * 2 == b ? 1 : a;
  const float finite_base = std::isinf(a) ? 0 : a;
  const float at_fraction = finite_base < 0 ? std::numeric_limits<float>::quiet_NaN() : magnitude;
  return std::trunc(b) == b ? std::copysign(magnitude, sign) : at_fraction;
}

inline float sine(float a) {
  const double turns = turns_of(a);
  const double size = std::fabs(turns);
  const double folded = std::copysign(size < 0.25 ? size : 0.5 - size, turns);
  return a == 0 ? a : static_cast<float>(sine_of_turns(folded));
}

inline float cosine(float a) {
  return static_cast<float>(sine_of_turns(0.25 - std::fabs(turns_of(a))));
}

inline double binary_exponential(double a) { return std::exp2(a); }
inline double binary_logarithm(double a) { return std::log2(a); }
inline double power(double a, double b) { return std::pow(a, b); }
inline double sine(double a) { return std::sin(a); }
inline double cosine(double a) { return std::cos(a); }

}  // namespace nirvana::arithmetic
