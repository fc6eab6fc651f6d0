// Integer division, and other integer operations that take more than a rule of the algebraic table.
#include "nir/passes/emulate/emulate.h"
#include "nir/passes/exact_math.h"
#include "nirvana/pass.h"

namespace nirvana {
namespace {

struct Division {
  Def* quotient;
  Def* remainder;
};

/// Multiplies by a fixed-point reciprocal that comes from the float unit and one Newton-Raphson
/// step. The reciprocal is never too large, and the quotient is then at most two short.
Division divide_words(Builder& b, const Operand& dividend, const Operand& divisor) {
  // The margin below 2^32 covers the error that Vulkan allows a reciprocal, in any rounding mode.
  constexpr double kScale = 0x1p32 - 0x1p12;
  Def* estimate = nullptr;
  {
    const ExactMath exact(b);
    Def* inverse = b.frcp(b.u2f32(divisor));
    estimate = b.f2u32(b.fmul(inverse, b.imm_float(kScale)));
  }
  Def* error = b.imul(b.ineg(divisor), estimate);
  Def* reciprocal = b.iadd(estimate, b.umul_high(estimate, error));
  Def* quotient = b.umul_high(dividend, reciprocal);
  Def* remainder = b.isub(dividend, b.imul(quotient, divisor));
  for (unsigned step = 0; step < 2; ++step) {
    Def* is_short = b.uge(remainder, divisor);
    quotient = b.iadd(quotient, b.b2i32(is_short));
    remainder = b.bcsel(is_short, b.isub(remainder, divisor), remainder);
  }
  return {quotient, remainder};
}

/// Finds a bit each trip. The quotient moves into the dividend as that moves into the remainder.
Division divide_bit_by_bit(Builder& b, const Operand& dividend, const Operand& divisor) {
  Def* const firsts[] = {b.value(dividend), b.zero(dividend.shape()), b.imm(0)};
  Loop* loop = b.push_loop();
  Phi* phis[3];
  for (unsigned i = 0; i < 3; ++i) phis[i] = b.phi(*loop->header(), firsts[i]->shape());
  const auto [bits, rest, count] = phis;
  b.jump_if(b.ieq(count->def(), b.imm(64)), JumpKind::break_);

  Def* one = b.imm(1);
  Def* doubled = b.ishl(rest->def(), one);
  Def* partial = b.ior(doubled, b.ushr(bits->def(), b.imm(63)));
  Def* fits = b.uge(partial, divisor);
  Def* shifted = b.ishl(bits->def(), one);
  Def* const nexts[] = {b.ior(shifted, b.b2i64(fits)),
                        b.bcsel(fits, b.isub(partial, divisor), partial),
                        b.iadd_imm(count->def(), 1)};
  for (unsigned i = 0; i < 3; ++i) {
    phis[i]->add_src(loop->block_before(), firsts[i]);
    phis[i]->add_src(b.block(), nexts[i]);
  }
  b.pop(loop);
  return {bits->def(), rest->def()};
}

Def* divide(Builder& b, Op op, const Operand& x, const Operand& y) {
  Def* zero = b.imm(0, x.bits());
  const auto negated_if = [&](Def* condition, const Operand& value) {
    return b.bcsel(condition, b.isub(zero, value), value);
  };
  const auto divide_unsigned = x.bits() == 64 ? divide_bit_by_bit : divide_words;
  if (op == Op::udiv) return divide_unsigned(b, x, y).quotient;
  if (op == Op::umod) return divide_unsigned(b, x, y).remainder;

  Def* is_x_negative = b.ilt(x, zero);
  Def* is_y_negative = b.ilt(y, zero);
  Def* x_size = negated_if(is_x_negative, x);
  const Division sizes = divide_unsigned(b, x_size, negated_if(is_y_negative, y));
  Def* signs_differ = b.ixor(is_x_negative, is_y_negative);
  if (op == Op::idiv) return negated_if(signs_differ, sizes.quotient);
  Def* remainder = negated_if(is_x_negative, sizes.remainder);
  if (op == Op::irem) return remainder;
  Def* has_wrong_sign = b.iand(b.ine(remainder, zero), signs_differ);
  return b.bcsel(has_wrong_sign, b.iadd(remainder, y), remainder);
}

/// Sums the products of the halves, none of which overflows.
Def* unsigned_high_product(Builder& b, const Operand& x, const Operand& y) {
  const unsigned half = x.bits() / 2;
  const auto low = [&](const Operand& value) { return b.iand_imm(value, low_bits(half)); };
  const auto high = [&](const Operand& value) { return b.ushr(value, b.imm(half)); };
  Def* const parts[] = {low(x), high(x), low(y), high(y)};
  const auto [x_low, x_high, y_low, y_high] = parts;
  Def* carry = high(b.imul(x_low, y_low));
  Def* middle = b.iadd(b.imul(x_high, y_low), carry);
  Def* rest = low(middle);
  Def* other_carry = high(b.iadd(b.imul(x_low, y_high), rest));
  Def* carries = b.iadd(high(middle), other_carry);
  return b.iadd(b.imul(x_high, y_high), carries);
}

/// Searches in halves.
Def* highest_bit(Builder& b, const Operand& x) {
  Def* zero = b.imm(0, x.bits());
  Def* position = b.imm(0);
  Operand rest = x;
  for (unsigned step = x.bits() / 2; step != 0; step /= 2) {
    Def* upper = b.ushr(rest, b.imm(step));
    Def* is_lower = b.ieq(upper, zero);
    position = b.bcsel(is_lower, position, b.iadd_imm(position, step));
    rest = b.bcsel(is_lower, rest, upper);
  }
  Def* is_zero = b.ieq(x, zero);
  return b.bcsel(is_zero, b.imm(UINT32_MAX), position);
}

/// A dot product of the fields of two words, plus the third source.
Def* packed_dot(Builder& b, const Alu& alu, const Operand (&sources)[3], Op left, Op right,
                Op add) {
  const unsigned count = left == Op::extract_u8 || left == Op::extract_i8 ? 4 : 2;
  Def* products[4] = {};
  for (unsigned i = 0; i < count; ++i) {
    Def* index = b.imm(i);
    Def* field = b.alu(left, {sources[0], index});
    products[i] = b.imul(field, b.alu(right, {sources[1], index}));
  }
  // Products without a sign only ever raise the sum, so it can saturate at each step.
  if (add == Op::uadd_sat && count == 2) {
    return b.uadd_sat(b.uadd_sat(products[0], products[1]), sources[2]);
  }
  Def* sum = products[0];
  for (unsigned i = 1; i < count; ++i) sum = b.iadd(sum, products[i]);
  if (alu.op() != Op::sdot_2x16_iadd_sat) return b.alu(add, {sum, sources[2]});
  // The sum wraps only where it is 2^31. That is added in two steps.
  Def* excess = b.b2i32(b.ieq(sum, b.imm(0x80000000)));
  return b.iadd_sat(b.iadd_sat(b.isub(sum, excess), sources[2]), excess);
}

}  // namespace

Def* build_division(Builder& b, Alu& alu) {
  const Op op = alu.op();
  if (op != Op::udiv && op != Op::umod && op != Op::idiv && op != Op::irem && op != Op::imod) {
    return nullptr;
  }
  const unsigned bits = alu.def()->bits();
  const auto widened = [&](unsigned i) -> Operand {
    if (bits >= 32) return alu.operand(i);
    return b.convert(alu.operand(i), alu.info().output.type, sized(alu.info().output.type, 32));
  };
  const Operand x = widened(0);
  const Operand y = widened(1);
  Def* result = divide(b, op, x, y);
  // NIR defines a division by zero to give zero.
  Def* zero = b.imm(0, x.bits());
  return b.u2u(b.bcsel(b.ieq(y, zero), zero, result), bits);
}

Def* build_integer_op(Builder& b, Alu& alu) {
  const Operand x = alu.operand(0);
  const auto dot = [&](Op left, Op right, Op add) {
    return packed_dot(b, alu, {x, alu.operand(1), alu.operand(2)}, left, right, add);
  };
  using enum Op;
  switch (alu.op()) {
    case umul_high: return unsigned_high_product(b, x, alu.operand(1));
    case ufind_msb: return highest_bit(b, x);
    case ufind_msb_rev: {
      Def* position = b.ufind_msb(x);
      Def* from_top = b.isub(b.imm(x.bits() - 1), position);
      return b.bcsel(b.ilt(position, b.imm(0)), position, from_top);
    }
    // The algebraic table builds inot from ixor.
    case ixor: {
      if (b.shader().lacks(inot)) return nullptr;
      Def* either = b.ior(x, alu.operand(1));
      return b.iand(either, b.inot(b.iand(x, alu.operand(1))));
    }
    case sdot_4x8_iadd: return dot(extract_i8, extract_i8, iadd);
    case sdot_4x8_iadd_sat: return dot(extract_i8, extract_i8, iadd_sat);
    case sudot_4x8_iadd: return dot(extract_i8, extract_u8, iadd);
    case sudot_4x8_iadd_sat: return dot(extract_i8, extract_u8, iadd_sat);
    case udot_4x8_uadd: return dot(extract_u8, extract_u8, iadd);
    case udot_4x8_uadd_sat: return dot(extract_u8, extract_u8, uadd_sat);
    case sdot_2x16_iadd: return dot(extract_i16, extract_i16, iadd);
    case sdot_2x16_iadd_sat: return dot(extract_i16, extract_i16, iadd_sat);
    case udot_2x16_uadd: return dot(extract_u16, extract_u16, iadd);
    case udot_2x16_uadd_sat: return dot(extract_u16, extract_u16, uadd_sat);
    default: return build_division(b, alu);
  }
}

bool lower_idiv(Shader& shader, const FilterOptions& options) {
  return rewrite<Alu>(shader, options.filter, build_division);
}

}  // namespace nirvana
