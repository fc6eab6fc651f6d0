// Float operations that are built from a float's fields, or from the operation that the algebraic
// table builds from them.
#include <numbers>

#include "nir/passes/emulate/emulate.h"
#include "nir/passes/emulate/float_layout.h"
#include "nir/passes/exact_math.h"

namespace nirvana {
namespace {

class FloatBuilder {
 public:
  FloatBuilder(Builder& b, unsigned bits) : b_(b), layout_(bits) {}

  Def* floor(const Operand& x) {
    Def* whole = truncated(x);
    Def* below = b_.fadd(whole, number(-1));
    return b_.bcsel(b_.flt(x, whole), below, whole);
  }

  Def* round_to_even(const Operand& x) {
    Def* whole = truncated(x);
    Def* half = number(0.5);
    Def* fraction = b_.fabs(b_.fsub(x, whole));
    Def* halved = b_.fmul(whole, half);
    Def* is_odd = b_.fneu(truncated(halved), halved);
    Def* is_tie_to_raise = b_.iand(b_.feq(fraction, half), is_odd);
    Def* goes_away = b_.ior(b_.flt(half, fraction), is_tie_to_raise);
    Def* sign = b_.iand_imm(x, layout_.sign_mask());
    return b_.bcsel(goes_away, b_.fadd(whole, b_.ior(sign, number(1))), whole);
  }

  /// A number wins over NaN. Of two zeros, `join_signs` picks the sign.
  Def* choose(Def* is_first_better, const Operand& x, const Operand& y, Op join_signs) {
    Def* better = b_.bcsel(b_.ior(is_first_better, b_.fneu(y, y)), x, y);
    Def* joined = b_.alu(join_signs, {x, y});
    Def* result = b_.bcsel(b_.feq(x, y), joined, better);
    return layout_.is_flushed(b_.shader().info()) ? b_.fcanonicalize(result) : result;
  }

  /// The exponent may be three times as large as a power of two can be. The first two factors keep
  /// clear of the denormals, unless the result is zero anyway, so only the last one rounds.
  Def* scale(const Operand& x, const Operand& exponent) {
    Def* greatest = b_.imm(layout_.bias());
    Def* least = b_.imm(1 - layout_.bias());
    Def* safe_least = b_.imm(2 - layout_.bias() + layout_.mantissa_bits);
    Operand scaled = x;
    Operand rest = exponent;
    for (unsigned i = 0; i < 2; ++i) {
      Def* down = b_.iand(b_.ineg(b_.b2i32(b_.ilt(rest, least))), safe_least);
      Def* step = b_.bcsel(b_.ilt(greatest, rest), greatest, down);
      scaled = b_.fmul(scaled, power_of_two(step));
      rest = b_.isub(rest, step);
    }
    return b_.fmul(scaled, power_of_two(b_.imin(b_.imax(rest, least), greatest)));
  }

  /// Builds frexp_exp or frexp_sig. A denormal is first made normal.
  Def* take_apart(const Operand& x, bool wants_exponent) {
    const unsigned shift = layout_.mantissa_bits + 1;
    Def* zero = b_.imm(0);
    Def* is_denormal = b_.ieq(biased_exponent(x), zero);
    Def* normal = b_.bcsel(is_denormal, b_.fmul(x, power_of_two(b_.imm(shift))), x);
    Def* is_plain = is_normal(normal);
    if (wants_exponent) {
      Def* exponent = b_.iadd_imm(biased_exponent(normal), 1 - layout_.bias());
      Def* corrected = b_.bcsel(is_denormal, b_.iadd_imm(exponent, -uint64_t{shift}), exponent);
      return b_.bcsel(is_plain, corrected, zero);
    }
    Def* without_exponent = b_.iand_imm(normal, ~layout_.infinity());
    return b_.bcsel(is_plain, b_.ior(without_exponent, number(0.5)), normal);
  }

  Def* is_normal(const Operand& x) {
    Def* above_denormals = b_.iadd_imm(biased_exponent(x), UINT32_MAX);
    return b_.ult(above_denormals, b_.imm(2 * static_cast<uint64_t>(layout_.bias())));
  }

  Def* number(double value) { return b_.imm_float(value, layout_.bits); }

 private:
  /// Returns it as 32 bits.
  Def* biased_exponent(const Operand& x) {
    Def* field = b_.iand_imm(x, layout_.infinity());
    return b_.u2u(b_.ushr(field, b_.imm(layout_.mantissa_bits)), 32);
  }

  Def* power_of_two(Def* exponent) {
    Def* biased = b_.u2u(b_.iadd_imm(exponent, layout_.bias()), layout_.bits);
    return b_.ishl(biased, b_.imm(layout_.mantissa_bits));
  }

  /// Clears the bits below the point, so that no rounding mode matters.
  Def* truncated(const Operand& x) {
    Def* exponent = b_.iadd_imm(biased_exponent(x), -layout_.bias());
    Def* whole_bits = b_.imin(exponent, b_.imm(layout_.mantissa_bits));
    Def* fraction = b_.ushr(b_.imm(layout_.mantissa_mask(), layout_.bits), whole_bits);
    Def* is_below_one = b_.ilt(exponent, b_.imm(0));
    Def* kept = b_.inot(fraction);
    return b_.iand(x, b_.bcsel(is_below_one, b_.imm(layout_.sign_mask(), layout_.bits), kept));
  }

  Builder& b_;
  FloatLayout layout_;
};

Def* build_ldexp(Builder& b, const Operand& x, const Operand& exponent) {
  if (x.bits() != 16) return FloatBuilder(b, x.bits()).scale(x, exponent);
  // A half has too few exponents to scale in steps, and a float holds any result exactly.
  return b.f2f16(FloatBuilder(b, 32).scale(b.f2f32(x), exponent));
}

}  // namespace

Def* build_float_op(Builder& b, Alu& alu) {
  if (unsized(alu.info().inputs[0].type) != AluType::float_) return nullptr;
  const ExactMath exact(b);
  const Operand x = alu.operand(0);
  FloatBuilder floats(b, x.bits());
  const auto has_op = [&](Op op) { return !b.shader().lacks(op); };
  const auto to_half = [&](const Operand& value, RoundingMode rounding) {
    return build_conversion(b, value, {AluType::float_, AluType::float16, rounding});
  };
  using enum Op;
  switch (alu.op()) {
    case ffloor: return floats.floor(x);
    case fround_even: return floats.round_to_even(x);
    case fmin: return floats.choose(b.flt(x, alu.operand(1)), x, alu.operand(1), ior);
    case fmax: return floats.choose(b.flt(alu.operand(1), x), x, alu.operand(1), iand);
    case ldexp: return build_ldexp(b, x, alu.operand(1));
    case frexp_exp: return floats.take_apart(x, true);
    case frexp_sig: return floats.take_apart(x, false);
    case fisnormal: return floats.is_normal(x);
    case f2f16_rtne: return to_half(x, RoundingMode::rtne);
    case f2f16_rtz: return to_half(x, RoundingMode::rtz);
    case f2f16_ru: return to_half(x, RoundingMode::ru);
    case f2f16_rd: return to_half(x, RoundingMode::rd);
    // Each of the rest is one of a pair, of which the target must have the other.
    case frcp: return has_op(fdiv) ? b.fdiv(floats.number(1), x) : nullptr;
    case frsq: return has_op(fsqrt) ? b.frcp(b.fsqrt(x)) : nullptr;
    case fsin:
      return has_op(fcos) ? b.fcos(b.fadd(x, floats.number(-std::numbers::pi / 2))) : nullptr;
    case fcos:
      return has_op(fsin) ? b.fsin(b.fadd(x, floats.number(std::numbers::pi / 2))) : nullptr;
    default: return nullptr;
  }
}

}  // namespace nirvana
