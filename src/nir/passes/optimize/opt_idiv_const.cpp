// Division by a constant, as multiplication by its reciprocal. The method and its bounds are those
// of Granlund and Montgomery, "Division by Invariant Integers using Multiplication", sections 4
// and 5.
#include <bit>

#include "nir/passes/optimize/rules.h"

namespace nirvana {
namespace {

struct Reciprocal {
  /// The low 64 bits of 2^exponent / divisor, rounded up.
  uint64_t multiplier;
  /// How far multiplier * divisor lies above 2^exponent.
  uint64_t excess;
};

/// Long division, bit by bit, since 2^exponent may need 128 bits. The divisor is no power of two.
Reciprocal reciprocal_of(uint64_t divisor, unsigned exponent) {
  uint64_t quotient = 0;
  uint64_t remainder = 1;
  for (unsigned i = 0; i < exponent; ++i) {
    const bool fits = remainder >= divisor - remainder;
    quotient = 2 * quotient + (fits ? 1 : 0);
    remainder = 2 * remainder - (fits ? divisor : 0);
  }
  return {quotient + 1, divisor - remainder};
}

class ConstantDivision {
 public:
  ConstantDivision(Builder& b, const Operand& dividend, uint64_t divisor)
      : b_(b), x_(dividend), bits_(dividend.bits()), divisor_(divisor) {}

  Def* emit(Op op) {
    switch (op) {
      case Op::udiv: return unsigned_quotient();
      case Op::umod:
        return std::has_single_bit(divisor_) ? b_.iand_imm(x_, divisor_ - 1)
                                             : remainder(unsigned_quotient());
      case Op::idiv: return signed_quotient();
      case Op::irem: return remainder(signed_quotient());
      default: return modulo();
    }
  }

 private:
  bool is_negative() const { return sign_extend(divisor_, bits_) < 0; }
  Def* number(uint64_t value) { return b_.imm(value, bits_); }
  Def* shift_right(Op op, const Operand& x, unsigned count) {
    return count == 0 ? b_.value(x) : b_.alu(op, {x, b_.imm(count)});
  }
  /// All ones for a negative number, and else zero.
  Def* sign_of(const Operand& x) { return shift_right(Op::ishr, x, bits_ - 1); }
  Def* remainder(Def* quotient) { return b_.isub(x_, b_.imul_imm(quotient, divisor_)); }

  Def* unsigned_quotient() {
    const unsigned log = std::bit_width(divisor_) - 1;
    if (std::has_single_bit(divisor_)) return shift_right(Op::ushr, x_, log);
    const Reciprocal narrow = reciprocal_of(divisor_, bits_ + log);
    if (narrow.excess <= uint64_t{1} << log) {
      return shift_right(Op::ushr, b_.umul_high(x_, number(narrow.multiplier)), log);
    }
    // The multiplier needs one more bit than the operands have. That bit adds the dividend, in a
    // way that cannot overflow.
    Def* high = b_.umul_high(x_, number(reciprocal_of(divisor_, bits_ + log + 1).multiplier));
    Def* half_of_rest = shift_right(Op::ushr, b_.isub(x_, high), 1);
    return shift_right(Op::ushr, b_.iadd(high, half_of_rest), log);
  }

  Def* signed_quotient() {
    const uint64_t magnitude = (is_negative() ? 0 - divisor_ : divisor_) & low_bits(bits_);
    Def* quotient = signed_quotient_by(magnitude);
    return is_negative() ? b_.ineg(quotient) : quotient;
  }

  Def* signed_quotient_by(uint64_t magnitude) {
    const unsigned log = std::bit_width(magnitude) - 1;
    if (magnitude == 1) return b_.value(x_);
    if (std::has_single_bit(magnitude)) {
      // A shift rounds down, so a negative dividend first gets magnitude - 1 added.
      Def* bias = shift_right(Op::ushr, sign_of(x_), bits_ - log);
      return shift_right(Op::ishr, b_.iadd(x_, bias), log);
    }
    Def* rounded_down = nullptr;
    if (const Reciprocal narrow = reciprocal_of(magnitude, bits_ + log - 1);
        narrow.excess <= uint64_t{1} << log) {
      rounded_down = shift_right(Op::ishr, b_.imul_high(x_, number(narrow.multiplier)), log - 1);
    } else {
      // This multiplier reads as negative, which adding the dividend makes up for.
      Def* high = b_.imul_high(x_, number(reciprocal_of(magnitude, bits_ + log).multiplier));
      rounded_down = shift_right(Op::ishr, b_.iadd(high, x_), log);
    }
    return b_.isub(rounded_down, sign_of(x_));
  }

  /// The remainder that has the divisor's sign.
  Def* modulo() {
    if (!is_negative() && std::has_single_bit(divisor_)) return b_.iand_imm(x_, divisor_ - 1);
    Def* rest = remainder(signed_quotient());
    Def* has_other_sign = sign_of(is_negative() ? b_.ineg(rest) : rest);
    return b_.iadd(rest, b_.iand_imm(has_other_sign, divisor_));
  }

  Builder& b_;
  Operand x_;
  unsigned bits_;
  uint64_t divisor_;
};

}  // namespace

Def* divide_by_constant(Builder& b, Alu& division) {
  const Operand divisor = division.operand(1);
  if (!divisor.constant() || divisor.bits() == 1) return nullptr;
  for (const Op op : {Op::umul_high, Op::imul_high, Op::imul, Op::ishr, Op::ushr, Op::iand}) {
    if (b.shader().lacks(op)) return nullptr;
  }
  const unsigned count = divisor.components();
  bool is_splat = true;
  for (unsigned i = 0; i < count; ++i) {
    if (divisor.constant(i) == uint64_t{0}) return nullptr;
    is_splat &= divisor.constant(i) == divisor.constant(0);
  }

  const Operand dividend = division.operand(0);
  if (is_splat) return ConstantDivision(b, dividend, *divisor.constant()).emit(division.op());
  Operand parts[kMaxComponents];
  for (unsigned i = 0; i < count; ++i) {
    parts[i] = ConstantDivision(b, dividend.channel(i), *divisor.constant(i)).emit(division.op());
  }
  return b.vec(std::span(parts, count));
}

}  // namespace nirvana
