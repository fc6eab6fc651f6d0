#include "nir/analysis/interval_arithmetic.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace nirvana {
namespace {

using Operands = std::span<const ValueRanges::Bounds>;

int64_t greatest_signed(unsigned bits) { return static_cast<int64_t>(low_bits(bits) >> 1); }
int64_t least_signed(unsigned bits) { return -greatest_signed(bits) - 1; }

// Integers

IntegerRange intersection(const IntegerRange& a, const IntegerRange& b) {
  return {std::max(a.unsigned_min, b.unsigned_min), std::min(a.unsigned_max, b.unsigned_max),
          std::max(a.signed_min, b.signed_min), std::min(a.signed_max, b.signed_max)};
}

/// Takes the bounds of a result that is cut to the width, where it may wrap.
IntegerRange signed_unless_wrapping(int64_t min, int64_t max, unsigned bits) {
  const bool fits = min >= least_signed(bits) && max <= greatest_signed(bits);
  return fits ? signed_range(min, max, bits) : any_integer(bits);
}

/// Whether the signed bounds fit that width, so that int64_t has room to compute with them.
bool fits_signed(const IntegerRange& a, unsigned bits) {
  return a.signed_min >= least_signed(bits) && a.signed_max <= greatest_signed(bits);
}

IntegerRange range_of_negation(const IntegerRange& a, unsigned bits) {
  if (a.signed_min == least_signed(bits)) return any_integer(bits);
  return signed_range(-a.signed_max, -a.signed_min, bits);
}

IntegerRange range_of_shift(Op op, const IntegerRange& a, const IntegerRange& count,
                            unsigned bits) {
  const bool wraps = count.unsigned_max >= bits;
  const uint64_t least = wraps ? 0 : count.unsigned_min;
  const uint64_t most = wraps ? bits - 1 : count.unsigned_max;
  if (op == Op::ushr) return unsigned_range(a.unsigned_min >> most, a.unsigned_max >> least, bits);
  if (op == Op::ishl) {
    return range_of_product(a, unsigned_range(uint64_t{1} << least, uint64_t{1} << most, bits),
                            bits);
  }
  return signed_range(std::min(a.signed_min >> least, a.signed_min >> most),
                      std::max(a.signed_max >> least, a.signed_max >> most), bits);
}

/// Targets differ in what a division by zero gives, so nothing is known unless that is ruled out.
IntegerRange range_of_division(Op op, const IntegerRange& a, const IntegerRange& b, unsigned bits) {
  const bool is_unsigned = op == Op::udiv || op == Op::umod;
  if (is_unsigned ? b.unsigned_min == 0 : b.signed_min <= 0) return any_integer(bits);
  switch (op) {
    case Op::udiv:
      return unsigned_range(a.unsigned_min / b.unsigned_max, a.unsigned_max / b.unsigned_min, bits);
    case Op::umod: return unsigned_range(0, std::min(a.unsigned_max, b.unsigned_max - 1), bits);
    case Op::idiv:
      return signed_range(std::min(a.signed_min / b.signed_min, a.signed_min / b.signed_max),
                          std::max(a.signed_max / b.signed_min, a.signed_max / b.signed_max), bits);
    default:
      return signed_range(op == Op::irem && a.signed_min < 0 ? 1 - b.signed_max : 0,
                          b.signed_max - 1, bits);
  }
}

IntegerRange range_of_comparison(Op op, const IntegerRange& a, const IntegerRange& b) {
  const auto decided = [](bool is_always, bool is_never) {
    return unsigned_range(is_always ? 1 : 0, is_never ? 0 : 1, 1);
  };
  const bool below = a.unsigned_max < b.unsigned_min;
  const bool less = a.signed_max < b.signed_min;
  const bool apart =
      below || less || b.unsigned_max < a.unsigned_min || b.signed_max < a.signed_min;
  switch (op) {
    case Op::ult: return decided(below, a.unsigned_min >= b.unsigned_max);
    case Op::uge: return decided(a.unsigned_min >= b.unsigned_max, below);
    case Op::ilt: return decided(less, a.signed_min >= b.signed_max);
    case Op::ige: return decided(a.signed_min >= b.signed_max, less);
    case Op::ieq: return decided(false, apart);
    default: return decided(apart, false);
  }
}

/// A float that does not fit gives an undefined integer.
IntegerRange range_of_truncation(const FloatRange& a, bool is_signed, unsigned bits) {
  const double past = std::ldexp(1.0, static_cast<int>(std::min(bits - (is_signed ? 1 : 0), 63U)));
  if (a.may_be_nan || a.min < (is_signed ? -past : 0) || a.max >= past) return any_integer(bits);
  const auto min = static_cast<int64_t>(a.min);
  const auto max = static_cast<int64_t>(a.max);
  return is_signed ? signed_range(min, max, bits) : unsigned_range(min, max, bits);
}

IntegerRange range_of_conversion(const Alu& alu, const ValueRanges::Bounds& source) {
  const unsigned bits = alu.def()->bits();
  const AluType from = alu.info().inputs[0].type;
  const AluType to = unsized(alu.info().output.type);
  const IntegerRange& a = source.integer;
  if (to == AluType::bool_) return any_integer(bits);
  switch (from) {
    case AluType::bool_: return unsigned_range(0, 1, bits);
    case AluType::float_: return range_of_truncation(source.real, to == AluType::int_, bits);
    case AluType::int_: return signed_unless_wrapping(a.signed_min, a.signed_max, bits);
    case AluType::uint:
      if (a.unsigned_max > low_bits(bits)) return any_integer(bits);
      return unsigned_range(a.unsigned_min, a.unsigned_max, bits);
    default: return any_integer(bits);
  }
}

// Floats

/// Allows for a denormal that is flushed to zero.
FloatRange with_flushing(FloatRange a, unsigned bits) {
  const double least_normal = bits == 16 ? 0x1p-14 : bits == 32 ? 0x1p-126 : 0x1p-1022;
  if (a.min > 0 && a.min < least_normal) a.min = 0;
  if (a.max < 0 && a.max > -least_normal) a.max = 0;
  return a;
}

/// Widens the bounds of an exact result by what rounding to that width may add.
FloatRange with_rounding(const FloatRange& exact, unsigned bits) {
  const double epsilon = bits == 16 ? 0x1p-10 : bits == 32 ? 0x1p-23 : 0x1p-51;
  const double greatest = float_from_bits(float_to_bits(INFINITY, bits) - 1, bits);
  const double least_normal = bits == 16 ? 0x1p-14 : bits == 32 ? 0x1p-126 : 0x1p-1022;
  const auto raised = [&](double bound) -> double {
    if (bound == 0) return 0;
    // Rounding toward zero keeps an overflow finite.
    bound = std::max(bound, -greatest);
    const double result = bound + std::max(std::fabs(bound), least_normal) * epsilon;
    return result > greatest ? INFINITY : bound < 0 ? std::min(result, 0.0) : result;
  };
  return with_flushing({-raised(-exact.min), raised(exact.max), exact.may_be_nan}, bits);
}

bool is_bounded(const FloatRange& a) { return std::isfinite(a.min) && std::isfinite(a.max); }

FloatRange negated(const FloatRange& a) { return {-a.max, -a.min, a.may_be_nan}; }

FloatRange magnitude(const FloatRange& a) {
  return {std::max({a.min, -a.max, 0.0}), std::max(-a.min, a.max), a.may_be_nan};
}

/// A number wins over NaN.
FloatRange greater_of(const FloatRange& a, const FloatRange& b) {
  double min = std::max(a.min, b.min);
  if (a.may_be_nan) min = std::min(min, b.min);
  if (b.may_be_nan) min = std::min(min, a.min);
  return {min, std::max(a.max, b.max), a.may_be_nan && b.may_be_nan};
}

FloatRange lesser_of(const FloatRange& a, const FloatRange& b) {
  return negated(greater_of(negated(a), negated(b)));
}

FloatRange sum_of(const FloatRange& a, const FloatRange& b) {
  if (is_bounded(a) && is_bounded(b)) {
    return {a.min + b.min, a.max + b.max, a.may_be_nan || b.may_be_nan};
  }
  if (a.min >= 0 && b.min >= 0) return {0, INFINITY, a.may_be_nan || b.may_be_nan};
  return {};
}

FloatRange product_of(const FloatRange& a, const FloatRange& b) {
  if (!is_bounded(a) || !is_bounded(b))
    return a.min >= 0 && b.min >= 0 ? FloatRange{0} : FloatRange{};
  const auto [min, max] = std::minmax({a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max});
  // A product of doubles may round up to the least denormal where these have rounded to zero.
  const double tiny = std::numeric_limits<double>::denorm_min();
  const bool may_be_positive = (a.max > 0 && b.max > 0) || (a.min < 0 && b.min < 0);
  const bool may_be_negative = (a.max > 0 && b.min < 0) || (a.min < 0 && b.max > 0);
  return {may_be_negative ? std::min(min, -tiny) : min, may_be_positive ? std::max(max, tiny) : max,
          a.may_be_nan || b.may_be_nan};
}

FloatRange float_range_of_conversion(const Alu& alu, const IntegerRange& integer,
                                     const FloatRange& real) {
  const auto between = [&](auto min, auto max) {
    return with_rounding({static_cast<double>(min), static_cast<double>(max), false},
                         alu.def()->bits());
  };
  switch (alu.info().inputs[0].type) {
    case AluType::bool_: return {0, 1, false};
    case AluType::int_: return between(integer.signed_min, integer.signed_max);
    case AluType::uint: return between(integer.unsigned_min, integer.unsigned_max);
    case AluType::float_: return with_rounding(real, alu.def()->bits());
    default: return {};
  }
}

bool is_square(const Alu& product) {
  const unsigned count = product.def()->components();
  return product.src(0) == product.src(1) &&
         product.operand(0).swizzle().key(count) == product.operand(1).swizzle().key(count);
}

}  // namespace

IntegerRange unsigned_range(uint64_t min, uint64_t max, unsigned bits) {
  const int64_t first = sign_extend(min, bits);
  const int64_t last = sign_extend(max, bits);
  if ((first < 0) == (last < 0)) return {min, max, first, last};
  return {min, max, least_signed(bits), greatest_signed(bits)};
}

IntegerRange signed_range(int64_t min, int64_t max, unsigned bits) {
  if ((min < 0) != (max < 0)) return {0, low_bits(bits), min, max};
  return {static_cast<uint64_t>(min) & low_bits(bits), static_cast<uint64_t>(max) & low_bits(bits),
          min, max};
}

IntegerRange hull(const IntegerRange& a, const IntegerRange& b) {
  return {std::min(a.unsigned_min, b.unsigned_min), std::max(a.unsigned_max, b.unsigned_max),
          std::min(a.signed_min, b.signed_min), std::max(a.signed_max, b.signed_max)};
}

FloatRange hull(const FloatRange& a, const FloatRange& b) {
  return {std::min(a.min, b.min), std::max(a.max, b.max), a.may_be_nan || b.may_be_nan};
}

IntegerRange range_of_sum(const IntegerRange& a, const IntegerRange& b, unsigned bits) {
  IntegerRange sum = any_integer(bits);
  if (a.unsigned_max <= low_bits(bits) - b.unsigned_max) {
    sum = unsigned_range(a.unsigned_min + b.unsigned_min, a.unsigned_max + b.unsigned_max, bits);
  }
  if (!fits_signed(a, 63) || !fits_signed(b, 63)) return sum;
  return intersection(
      sum, signed_unless_wrapping(a.signed_min + b.signed_min, a.signed_max + b.signed_max, bits));
}

IntegerRange range_of_product(const IntegerRange& a, const IntegerRange& b, unsigned bits) {
  IntegerRange product = any_integer(bits);
  if (b.unsigned_max == 0 || a.unsigned_max <= low_bits(bits) / b.unsigned_max) {
    product =
        unsigned_range(a.unsigned_min * b.unsigned_min, a.unsigned_max * b.unsigned_max, bits);
  }
  if (!fits_signed(a, 32) || !fits_signed(b, 32)) return product;
  const auto [min, max] = std::minmax({a.signed_min * b.signed_min, a.signed_min * b.signed_max,
                                       a.signed_max * b.signed_min, a.signed_max * b.signed_max});
  return intersection(product, signed_unless_wrapping(min, max, bits));
}

IntegerRange integer_range_of(const Alu& alu, Operands operands) {
  if (alu.info().kind == AluKind::conversion) return range_of_conversion(alu, operands[0]);
  const unsigned bits = alu.def()->bits();
  const IntegerRange& a = operands.front().integer;
  const IntegerRange& b = operands.back().integer;
  const auto from_to = [&](uint64_t min, uint64_t max) { return unsigned_range(min, max, bits); };
  const uint64_t used_bits = low_bits(std::bit_width(a.unsigned_max | b.unsigned_max));
  using enum Op;
  switch (alu.op()) {
    case iadd: return range_of_sum(a, b, bits);
    case isub: return range_of_sum(a, range_of_negation(b, bits), bits);
    case ineg: return range_of_negation(a, bits);
    case iabs:
      if (a.signed_min >= 0) return a;
      return from_to(0, std::max<uint64_t>(-static_cast<uint64_t>(a.signed_min),
                                           std::max<int64_t>(a.signed_max, 0)));
    case isign: return signed_range(-1, 1, bits);
    case amul:
    case imul: return range_of_product(a, b, bits);
    case udiv:
    case umod:
    case idiv:
    case irem:
    case imod: return range_of_division(alu.op(), a, b, bits);
    case umin:
      return from_to(std::min(a.unsigned_min, b.unsigned_min),
                     std::min(a.unsigned_max, b.unsigned_max));
    case umax:
      return from_to(std::max(a.unsigned_min, b.unsigned_min),
                     std::max(a.unsigned_max, b.unsigned_max));
    case imin:
      return signed_range(std::min(a.signed_min, b.signed_min),
                          std::min(a.signed_max, b.signed_max), bits);
    case imax:
      return signed_range(std::max(a.signed_min, b.signed_min),
                          std::max(a.signed_max, b.signed_max), bits);
    case inot:
      return {~a.unsigned_max & low_bits(bits), ~a.unsigned_min & low_bits(bits), ~a.signed_max,
              ~a.signed_min};
    case iand: return from_to(0, std::min(a.unsigned_max, b.unsigned_max));
    case ior: return from_to(std::max(a.unsigned_min, b.unsigned_min), used_bits);
    case ixor: return from_to(0, used_bits);
    case ishl:
    case ishr:
    case ushr: return range_of_shift(alu.op(), a, b, bits);
    case extract_u8: return from_to(0, UINT8_MAX);
    case extract_u16: return from_to(0, UINT16_MAX & low_bits(bits));
    case ubitfield_extract: return from_to(0, low_bits(std::min<uint64_t>(b.unsigned_max, bits)));
    case bit_count: return from_to(0, std::bit_width(a.unsigned_max));
    case find_lsb:
    case ufind_msb:
      return signed_range(a.unsigned_min == 0 ? -1 : 0,
                          static_cast<int64_t>(std::bit_width(a.unsigned_max)) - 1, bits);
    case uadd_carry:
    case usub_borrow: return from_to(0, 1);
    case ult:
    case uge:
    case ilt:
    case ige:
    case ieq:
    case ine: return range_of_comparison(alu.op(), a, b);
    default: return any_integer(bits);
  }
}

FloatRange float_range_of(const Alu& alu, Operands operands) {
  const unsigned bits = alu.def()->bits();
  const FloatRange a = with_flushing(operands.front().real, alu.src(0)->bits());
  const FloatRange b = with_flushing(operands.back().real, bits);
  if (alu.info().kind == AluKind::conversion) {
    return float_range_of_conversion(alu, operands[0].integer, a);
  }
  using enum Op;
  switch (alu.op()) {
    case fneg: return negated(a);
    case fabs: return magnitude(a);
    case fmax: return greater_of(a, b);
    case fmin: return lesser_of(a, b);
    case fsat: return lesser_of(greater_of(a, {0, 0, false}), {1, 1, false});
    case fsat_signed: return lesser_of(greater_of(a, {-1, -1, false}), {1, 1, false});
    case fsign: return {-1, 1, a.may_be_nan};
    case ffloor:
    case fceil:
    case ftrunc:
    case fround_even: return {std::floor(a.min), std::ceil(a.max), a.may_be_nan};
    case ffract: return {0, 1, a.may_be_nan || !is_bounded(a)};
    case fadd: return with_rounding(sum_of(a, b), bits);
    case fsub: return with_rounding(sum_of(a, negated(b)), bits);
    case fmul:
      return with_rounding(
          is_square(alu) ? product_of(magnitude(a), magnitude(a)) : product_of(a, b), bits);
    // Targets compute these with errors of their own, so only the sign is known.
    case fsqrt: return {0, INFINITY, a.may_be_nan || a.min < 0};
    case fexp2: return {0, INFINITY, a.may_be_nan};
    default: return {};
  }
}

}  // namespace nirvana
