#include "nir/passes/lower/int64_expansion.h"

#include <algorithm>

#include "nir/passes/emulate/emulate.h"
#include "nir/passes/exact_math.h"
#include "nir/passes/lower/lower.h"

namespace nirvana {
namespace {

class Expander {
 public:
  Expander(Builder& b, Alu& alu)
      : b_(b),
        alu_(alu),
        x_(alu.operand(0)),
        y_(alu.info().input_count > 1 ? alu.operand(1) : Operand()) {}

  Def* expand() {
    if (Def* result = arithmetic()) return result;
    if (Def* result = build_division(b_, alu_)) return result;
    if (Def* result = conversion()) return result;
    if (Def* result = bit_operation()) return result;
    if (Def* result = build_bit_operation(b_, alu_)) return result;
    return build_without_fixed_vectors(b_, alu_);
  }

 private:
  Def* imm(uint64_t value) { return b_.imm(value, 64); }
  Def* low(const Operand& x) { return b_.unpack_64_2x32_split_x(x); }
  Def* high(const Operand& x) { return b_.unpack_64_2x32_split_y(x); }
  Def* is_negative(const Operand& x) { return b_.ilt({high(x), b_.imm(0)}); }
  Def* negated(const Operand& x) { return b_.isub(imm(0), x); }
  Def* negated_if(Def* condition, const Operand& x) { return b_.bcsel(condition, negated(x), x); }
  Def* magnitude(const Operand& x) { return negated_if(is_negative(x), x); }

  /// Returns the limit on the side of x where `overflow` has its sign bit set, and else the result.
  Def* saturated(Def* result, Def* overflow) {
    Def* limit = b_.ixor({b_.ishr(x_, b_.imm(63)), imm(INT64_MAX)});
    return b_.bcsel(is_negative(overflow), limit, result);
  }

  Def* distance(Def* is_less) { return negated_if(is_less, b_.isub(x_, y_)); }
  Def* half_of_difference(Op shift) { return b_.alu(shift, {b_.ixor(x_, y_), b_.imm(1)}); }

  Def* unsigned_high_product() {
    const auto upper = [&](Def* x) { return b_.u2u64(high(x)); };
    Def* middle =
        b_.iadd({b_.umul_2x32_64({high(x_), low(y_)}), b_.u2u64(b_.umul_high({low(x_), low(y_)}))});
    Def* other_middle = b_.iadd({b_.umul_2x32_64({low(x_), high(y_)}), b_.u2u64(low(middle))});
    return b_.iadd(
        {b_.iadd({b_.umul_2x32_64({high(x_), high(y_)}), upper(middle)}), upper(other_middle)});
  }

  Def* arithmetic() {
    switch (alu_.op()) {
      case Op::ineg: return negated(x_);
      case Op::iabs: return magnitude(x_);
      case Op::isign: return b_.ior({b_.ishr(x_, b_.imm(63)), b_.b2i64(b_.ine(x_, imm(0)))});
      case Op::amul: return b_.imul(x_, y_);
      case Op::iadd3: return b_.iadd(b_.iadd(x_, y_), alu_.operand(2));
      case Op::imad: return b_.iadd(b_.imul(x_, y_), alu_.operand(2));
      case Op::imin: return b_.bcsel(b_.ilt(x_, y_), x_, y_);
      case Op::imax: return b_.bcsel(b_.ilt(x_, y_), y_, x_);
      case Op::umin: return b_.bcsel(b_.ult(x_, y_), x_, y_);
      case Op::umax: return b_.bcsel(b_.ult(x_, y_), y_, x_);
      case Op::uadd_carry: return b_.b2i64(b_.ult(b_.inot(y_), x_));
      case Op::usub_borrow: return b_.b2i64(b_.ult(x_, y_));
      case Op::uadd_sat:
        return b_.bcsel({b_.ult(b_.inot(y_), x_), imm(UINT64_MAX), b_.iadd(x_, y_)});
      case Op::usub_sat: return b_.bcsel({b_.ult(x_, y_), imm(0), b_.isub(x_, y_)});
      case Op::iadd_sat: {
        Def* sum = b_.iadd(x_, y_);
        return saturated(sum, b_.iand({b_.ixor(sum, x_), b_.ixor(sum, y_)}));
      }
      case Op::isub_sat: {
        Def* difference = b_.isub(x_, y_);
        return saturated(difference, b_.iand({b_.ixor(difference, x_), b_.ixor(x_, y_)}));
      }
      case Op::ihadd: return b_.iadd({b_.iand(x_, y_), half_of_difference(Op::ishr)});
      case Op::uhadd: return b_.iadd({b_.iand(x_, y_), half_of_difference(Op::ushr)});
      case Op::irhadd: return b_.isub({b_.ior(x_, y_), half_of_difference(Op::ishr)});
      case Op::urhadd: return b_.isub({b_.ior(x_, y_), half_of_difference(Op::ushr)});
      case Op::uabs_isub: return distance(b_.ilt(x_, y_));
      case Op::uabs_usub: return distance(b_.ult(x_, y_));
      case Op::umul_high: return unsigned_high_product();
      case Op::imul_high: {
        Def* excess = b_.iadd(
            {b_.bcsel({is_negative(x_), y_, imm(0)}), b_.bcsel({is_negative(y_), x_, imm(0)})});
        return b_.isub(unsigned_high_product(), excess);
      }
      default: return nullptr;
    }
  }

  Def* to_double(Op convert_high) {
    Def* upper = b_.fmul({b_.alu(convert_high, {high(x_)}), b_.imm_float(0x1p32, 64)});
    return b_.fadd(upper, b_.u2f64(low(x_)));
  }

  /// Converts the top 32 bits, with a sticky bit for those below, since they round as the whole
  /// does.
  Def* to_float(const Operand& number) {
    if (alu_.def()->bits() == 16) {
      return b_.u2f16(
          b_.bcsel({b_.ieq({high(number), b_.imm(0)}), low(number), b_.imm(UINT32_MAX)}));
    }
    Def* shift = b_.iadd_imm(b_.ufind_msb(high(number)), 1);
    Def* top = b_.ushr(number, shift);
    Def* is_inexact = b_.ine(b_.ishl(top, shift), number);
    Def* scale = b_.ishl({b_.iadd_imm(shift, 127), b_.imm(23)});
    return b_.fmul(b_.u2f32(b_.ior({low(top), b_.b2i32(is_inexact)})), scale);
  }

  Def* signed_to_float() {
    Def* unsigned_value = to_float(magnitude(x_));
    return b_.bcsel({is_negative(x_), b_.fneg(unsigned_value), unsigned_value});
  }

  Def* from_float(const Operand& any_float) {
    const unsigned width = std::max(any_float.bits(), 32U);
    Def* number = b_.f2f(any_float, width);
    Def* upper = b_.f2u32(b_.fmul(number, b_.imm_float(0x1p-32, width)));
    Def* upper_float = b_.convert(upper, AluType::uint, sized(AluType::float_, width));
    Def* lower = b_.f2u32(b_.fsub(number, b_.fmul(upper_float, b_.imm_float(0x1p32, width))));
    return b_.bcsel({b_.fge(number, b_.imm_float(0x1p64, width)), imm(UINT64_MAX),
                     b_.pack_64_2x32_split(lower, upper)});
  }

  Def* signed_from_float() {
    Def* is_below_zero = b_.flt(x_, b_.imm_float(0, x_.bits()));
    Def* size = from_float(b_.fabs(x_));
    Def* limit = b_.bcsel({is_below_zero, imm(INT64_MIN), imm(INT64_MAX)});
    return b_.bcsel({is_negative(size), limit, negated_if(is_below_zero, size)});
  }

  Def* conversion() {
    const ExactMath exact(b_);
    switch (alu_.op()) {
      case Op::u2f64: return to_double(Op::u2f64);
      case Op::i2f64: return to_double(Op::i2f64);
      case Op::u2f16:
      case Op::u2f32: return to_float(x_);
      case Op::i2f16:
      case Op::i2f32: return signed_to_float();
      case Op::f2u64: return from_float(x_);
      case Op::f2i64: return signed_from_float();
      default: return nullptr;
    }
  }

  Def* highest_bit() {
    Def* upper = b_.ufind_msb(high(x_));
    return b_.bcsel({b_.ilt(upper, b_.imm(0)), b_.ufind_msb(low(x_)), b_.iadd_imm(upper, 32)});
  }

  Def* field_shift(unsigned width) { return b_.imul_imm(low(y_), width); }
  Def* extract_field(Op widen, unsigned width) {
    return b_.alu(widen, {b_.u2u(b_.ushr(x_, field_shift(width)), width)});
  }

  Def* bit_operation() {
    switch (alu_.op()) {
      case Op::urol: return b_.ior({b_.ishl(x_, y_), b_.ushr(x_, b_.ineg(y_))});
      case Op::uror: return b_.ior({b_.ushr(x_, y_), b_.ishl(x_, b_.ineg(y_))});
      case Op::bit_count: return b_.iadd({b_.bit_count(low(x_)), b_.bit_count(high(x_))});
      case Op::bitfield_reverse:
        return b_.pack_64_2x32_split({b_.bitfield_reverse(high(x_)), b_.bitfield_reverse(low(x_))});
      // A half without any set bit gives -1, which stays -1 and loses the unsigned minimum.
      case Op::find_lsb:
        return b_.umin({b_.find_lsb(low(x_)), b_.ior({b_.find_lsb(high(x_)), b_.imm(32)})});
      case Op::ufind_msb: return highest_bit();
      case Op::ufind_msb_rev:
        return b_.umin(
            {b_.ufind_msb_rev(high(x_)), b_.ior({b_.ufind_msb_rev(low(x_)), b_.imm(32)})});
      case Op::extract_u8: return extract_field(Op::u2u64, 8);
      case Op::extract_i8: return extract_field(Op::i2i64, 8);
      case Op::extract_u16: return extract_field(Op::u2u64, 16);
      case Op::extract_i16: return extract_field(Op::i2i64, 16);
      case Op::insert_u8: return b_.ishl({b_.iand_imm(x_, 0xff), field_shift(8)});
      case Op::insert_u16: return b_.ishl({b_.iand_imm(x_, 0xffff), field_shift(16)});
      default: return nullptr;
    }
  }

  Builder& b_;
  Alu& alu_;
  Operand x_;
  Operand y_;
};

}  // namespace

Def* expand_int64(Builder& b, Alu& alu) { return Expander(b, alu).expand(); }

}  // namespace nirvana
