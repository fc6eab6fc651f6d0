// Conversions with a rounding mode or saturation, from the plain ones. A float result is first
// rounded toward zero, and then moved to the next float away from zero if the mode asks for that.
// So the result does not depend on how the target's own conversions round.
#include <algorithm>
#include <cmath>

#include "nir/passes/emulate/emulate.h"
#include "nir/passes/emulate/float_layout.h"
#include "nir/passes/exact_math.h"
#include "nirvana/pass.h"

namespace nirvana {
namespace {

/// The values of an integer type.
struct IntegerLimits {
  explicit IntegerLimits(AluType type)
      : is_signed(unsized(type) == AluType::int_),
        value_bits(bits_of(type) - (is_signed ? 1 : 0)) {}

  uint64_t least() const { return is_signed ? ~greatest() : 0; }
  uint64_t greatest() const { return low_bits(value_bits); }

  bool is_signed;
  unsigned value_bits;
};

/// A magnitude that is rounded toward zero, and what was lost on the way.
struct Truncation {
  Def* magnitude;
  Def* is_negative;
  Def* is_inexact;
  /// Whether the exact value is nearer to the next float, or as near and that one is even.
  Def* is_next_nearer;
};

Def* finish_rounding(Builder& b, const Truncation& cut, RoundingMode mode) {
  const FloatLayout layout(cut.magnitude->bits());
  Def* magnitude = cut.magnitude;
  if (mode != RoundingMode::rtz) {
    Def* goes_away = mode == RoundingMode::rtne ? cut.is_next_nearer
                     : mode == RoundingMode::rd ? b.iand(cut.is_inexact, cut.is_negative)
                                                : b.iand(cut.is_inexact, b.inot(cut.is_negative));
    magnitude = b.bcsel(goes_away, b.iadd_imm(magnitude, 1), magnitude);
  }
  return b.bcsel(cut.is_negative, b.ior(magnitude, b.imm(layout.sign_mask(), layout.bits)),
                 magnitude);
}

Def* is_odd(Builder& b, Def* code) {
  Def* lowest = b.iand_imm(code, 1);
  return b.ine(lowest, b.imm(0, code->bits()));
}

Truncation truncate_integer(Builder& b, const Operand& source, bool is_signed, unsigned bits) {
  const FloatLayout layout(bits);
  const unsigned width = std::max(source.bits(), 32U);
  Def* wide = is_signed ? b.i2i(source, width) : b.u2u(source, width);
  Def* zero = b.imm(0, width);
  Def* is_negative = is_signed ? b.ilt(wide, zero) : b.imm_bool(false);
  Def* size = is_signed ? b.iabs(wide) : wide;
  // This number is past the greatest half in every mode, as all above it are.
  if (bits == 16) size = b.umin(size, b.imm(UINT16_MAX, width));

  Def* excess = b.iadd_imm(b.ufind_msb(size), -uint64_t{layout.mantissa_bits});
  excess = b.imax(excess, b.imm(0));
  Def* unit = b.ishl(b.imm(1, width), excess);
  Def* lost = b.iand(size, b.iadd_imm(unit, UINT64_MAX));
  Def* magnitude = b.convert(b.isub(size, lost), AluType::uint, sized(AluType::float_, bits));
  Def* missing = b.isub(unit, lost);
  Def* is_tie = b.ieq(missing, lost);
  Def* is_tie_to_raise = b.iand(is_tie, is_odd(b, magnitude));
  return {magnitude, is_negative, b.ine(lost, zero), b.ior(b.ult(missing, lost), is_tie_to_raise)};
}

Truncation truncate_float(Builder& b, const Operand& source, unsigned bits) {
  const unsigned width = source.bits();
  Def* size = b.fabs(source);
  Def* near = b.f2f(size, bits);
  Def* is_too_large = b.flt(size, b.f2f(near, width));
  Def* magnitude = b.bcsel(is_too_large, b.iadd_imm(near, UINT64_MAX), near);

  Def* below = b.f2f(magnitude, width);
  Def* above = b.f2f(b.iadd_imm(magnitude, 1), width);
  // Rounding treats infinity as the power of two that follows the greatest finite number.
  above = b.fmin(above, b.imm_float(std::ldexp(2.0, FloatLayout(bits).bias()), width));
  Def* sum = b.fadd(below, above);
  Def* middle = b.fmul(sum, b.imm_float(0.5, width));
  Def* is_inexact = b.flt(below, size);
  Def* is_tie = b.feq(size, middle);
  Def* is_tie_to_raise = b.iand(is_tie, is_odd(b, magnitude));
  Def* is_next_nearer = b.iand(is_inexact, b.ior(b.flt(middle, size), is_tie_to_raise));
  return {magnitude, b.ilt(source, b.imm(0, width)), is_inexact, is_next_nearer};
}

Def* to_float(Builder& b, const Operand& source, const NumberConversionRule& rule) {
  const unsigned bits = bits_of(rule.to);
  const bool from_float = unsized(rule.from) == AluType::float_;
  const bool is_exact = source.bits() <= (from_float ? bits : FloatLayout(bits).mantissa_bits + 1);
  if (is_exact || rule.rounding == RoundingMode::undefined) {
    return b.convert(source, rule.from, rule.to);
  }
  const Truncation cut =
      from_float ? truncate_float(b, source, bits)
                 : truncate_integer(b, source, unsized(rule.from) == AluType::int_, bits);
  return finish_rounding(b, cut, rule.rounding);
}

Def* float_to_integer(Builder& b, const Operand& source, const NumberConversionRule& rule) {
  // A half cannot hold the limits of the wider integers.
  Def* whole = b.f2f(source, std::max(source.bits(), 32U));
  if (rule.rounding == RoundingMode::rtne) whole = b.fround_even(whole);
  if (rule.rounding == RoundingMode::ru) whole = b.fceil(whole);
  if (rule.rounding == RoundingMode::rd) whole = b.ffloor(whole);
  Def* result = b.convert(whole, rule.from, rule.to);
  if (!rule.saturates) return result;

  const IntegerLimits limits(rule.to);
  const double past = std::ldexp(1.0, static_cast<int>(limits.value_bits));
  const auto replace_if = [&](Def* condition, uint64_t value) {
    result = b.bcsel(condition, b.imm(value, bits_of(rule.to)), result);
  };
  replace_if(b.fge(whole, b.imm_float(past, whole->bits())), limits.greatest());
  replace_if(b.flt(whole, b.imm_float(limits.is_signed ? -past : 0, whole->bits())),
             limits.least());
  replace_if(b.fneu(whole, whole), 0);
  return result;
}

Def* integer_to_integer(Builder& b, Operand source, const NumberConversionRule& rule) {
  const IntegerLimits from(sized(rule.from, source.bits()));
  const IntegerLimits to(rule.to);
  if (rule.saturates && from.is_signed && (!to.is_signed || to.value_bits < from.value_bits)) {
    source = b.imax(source, b.imm(to.least(), source.bits()));
  }
  if (rule.saturates && to.value_bits < from.value_bits) {
    source =
        b.alu(from.is_signed ? Op::imin : Op::umin, {source, b.imm(to.greatest(), source.bits())});
  }
  return b.convert(source, rule.from, rule.to);
}

}  // namespace

Def* build_conversion(Builder& b, const Operand& source, const NumberConversionRule& rule) {
  const ExactMath exact(b);
  if (unsized(rule.to) == AluType::float_) return to_float(b, source, rule);
  if (unsized(rule.from) == AluType::float_) return float_to_integer(b, source, rule);
  return integer_to_integer(b, source, rule);
}

bool lower_convert_alu_types(Shader& shader, const FilterOptions& options) {
  return rewrite<Intrinsic>(shader, options.filter, [](Builder& b, Intrinsic& convert) -> Def* {
    if (convert.op() != IntrinsicOp::convert_alu_types) return nullptr;
    return build_conversion(b, convert.src(0),
                            {convert.src_type(), sized(convert.dest_type(), convert.def()->bits()),
                             convert.rounding_mode(), convert.saturate()});
  });
}

}  // namespace nirvana
