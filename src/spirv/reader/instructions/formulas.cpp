#include "spirv/reader/instructions/formulas.h"

#include <numbers>

namespace nirvana::spirv {
namespace {

using std::numbers::pi;

/// A constant as wide as `like`.
Def* number(Builder& b, double value, const Operand& like) {
  return b.imm_float(value, like.bits());
}

/// Horner's rule. The first coefficient is that of the highest power.
Def* polynomial(Builder& b, const Operand& x, std::span<const double> coefficients) {
  Def* sum = number(b, coefficients[0], x);
  for (const double coefficient : coefficients.subspan(1)) {
    sum = multiply_add(b, sum, x, number(b, coefficient, x));
  }
  return sum;
}

/// atan2(y, x), where neither is negative.
Def* angle_in_first_quadrant(Builder& b, const Operand& y, const Operand& x) {
  // Abramowitz and Stegun, 4.4.49: up to 1, atan(r) / r is within 2e-8 of this polynomial in r².
  static constexpr double kCoefficients[] = {0.0028662257,  -0.0161657367, 0.0429096138,
                                             -0.0752896400, 0.1065626393,  -0.1420889944,
                                             0.1999355085,  -0.3333314528, 1};
  Def* is_steep = b.flt(x, y);
  Def* smaller = b.bcsel(is_steep, x, y);
  Def* ratio = b.fdiv(smaller, b.bcsel(is_steep, y, x));
  Def* angle = b.fmul(ratio, polynomial(b, b.fmul(ratio, ratio), kCoefficients));
  return b.bcsel(is_steep, b.fsub(number(b, pi / 2, x), angle), angle);
}

void require_full_precision(Builder& b) {
  b.set_math_flags(b.math_flags() & ~MathFlags::relaxed_precision);
}

/// The operand of a long formula, which would lose all of a 16-bit or relaxed float's few digits.
Operand widened(Builder& b, const Operand& x) {
  require_full_precision(b);
  return x.bits() == 16 ? b.f2f32(x) : x;
}

/// The square root of x² + addend.
Def* root_of_square_plus(Builder& b, const Operand& x, double addend) {
  return b.fsqrt(multiply_add(b, x, x, number(b, addend, x)));
}

}  // namespace

Def* multiply_add(Builder& b, const Operand& x, const Operand& y, const Operand& z) {
  return has(b.math_flags(), MathFlags::no_contract) ? b.fadd(b.fmul(x, y), z)
                                                     : b.ffma_weak(x, y, z);
}

Def* fmul_imm(Builder& b, const Operand& x, double factor) {
  return b.fmul(x, number(b, factor, x));
}

Def* copy_sign(Builder& b, const Operand& magnitude, const Operand& sign) {
  // A relaxed integer operation may lose the high bits.
  require_full_precision(b);
  const uint64_t rest = low_bits(sign.bits() - 1);
  Def* unsigned_part = b.iand_imm(magnitude, rest);
  return b.ior(unsigned_part, b.iand_imm(sign, ~rest));
}

Def* emit_exp(Builder& b, const Operand& x) { return b.fexp2(fmul_imm(b, x, std::numbers::log2e)); }
Def* emit_log(Builder& b, const Operand& x) { return fmul_imm(b, b.flog2(x), std::numbers::ln2); }

Def* emit_tan(Builder& b, const Operand& x) {
  Def* sine = b.fsin(x);
  return b.fdiv(sine, b.fcos(x));
}

Def* emit_asin(Builder& b, const Operand& x) {
  const Operand wide = widened(b, x);
  Def* negated = b.fneg(wide);
  Def* cosine = b.fsqrt(multiply_add(b, negated, wide, number(b, 1, wide)));
  return b.f2f(copy_sign(b, angle_in_first_quadrant(b, b.fabs(wide), cosine), wide), x.bits());
}

Def* emit_acos(Builder& b, const Operand& x) {
  // Abramowitz and Stegun, 4.4.46: from 0 to 1, acos(x) / sqrt(1 - x) is within 2e-8 of this.
  static constexpr double kCoefficients[] = {-0.0012624911, 0.0066700901,  -0.0170881256,
                                             0.0308918810,  -0.0501743046, 0.0889789874,
                                             -0.2145988016, 1.5707963050};
  const Operand wide = widened(b, x);
  Def* size = b.fabs(wide);
  Def* root = b.fsqrt(b.fsub(number(b, 1, wide), size));
  Def* angle = b.fmul(root, polynomial(b, size, kCoefficients));
  Def* mirrored = b.fsub(number(b, pi, wide), angle);
  return b.f2f(b.bcsel(b.flt(wide, number(b, 0, wide)), mirrored, angle), x.bits());
}

Def* emit_atan(Builder& b, const Operand& x) {
  const Operand wide = widened(b, x);
  Def* height = b.fabs(wide);
  Def* angle = angle_in_first_quadrant(b, height, number(b, 1, wide));
  return b.f2f(copy_sign(b, angle, wide), x.bits());
}

Def* emit_atan2(Builder& b, const Operand& y, const Operand& x) {
  const Operand wide_y = widened(b, y);
  const Operand wide_x = widened(b, x);
  Def* height = b.fabs(wide_y);
  Def* width = b.fabs(wide_x);
  // Two infinities have no ratio, so equal sizes get their angle without it.
  Def* angle = angle_in_first_quadrant(b, height, width);
  angle = b.bcsel({b.feq(height, width), number(b, pi / 4, width), angle});
  Def* mirrored = b.fsub(number(b, pi, width), angle);
  angle = b.bcsel(b.flt(wide_x, number(b, 0, width)), mirrored, angle);
  return b.f2f(copy_sign(b, angle, wide_y), x.bits());
}

Def* emit_sinh(Builder& b, const Operand& x) {
  const Operand wide = widened(b, x);
  Def* growing = emit_exp(b, wide);
  Def* half = fmul_imm(b, b.fsub(growing, emit_exp(b, b.fneg(wide))), 0.5);
  return b.f2f(copy_sign(b, half, wide), x.bits());
}

Def* emit_cosh(Builder& b, const Operand& x) {
  const Operand wide = widened(b, x);
  Def* growing = emit_exp(b, wide);
  return b.f2f(fmul_imm(b, b.fadd(growing, emit_exp(b, b.fneg(wide))), 0.5), x.bits());
}

Def* emit_tanh(Builder& b, const Operand& x) {
  // tanh |x| = (1 - e) / (1 + e) with e = exp(-2|x|), which can't overflow.
  const Operand wide = widened(b, x);
  Def* one = number(b, 1, wide);
  Def* small = b.fexp2(fmul_imm(b, b.fabs(wide), -2 * std::numbers::log2e));
  Def* difference = b.fsub(one, small);
  return b.f2f(copy_sign(b, b.fdiv(difference, b.fadd(one, small)), wide), x.bits());
}

Def* emit_asinh(Builder& b, const Operand& x) {
  const Operand wide = widened(b, x);
  Def* root = root_of_square_plus(b, wide, 1);
  return b.f2f(copy_sign(b, emit_log(b, b.fadd(b.fabs(wide), root)), wide), x.bits());
}

Def* emit_acosh(Builder& b, const Operand& x) {
  const Operand wide = widened(b, x);
  return b.f2f(emit_log(b, b.fadd(wide, root_of_square_plus(b, wide, -1))), x.bits());
}

Def* emit_atanh(Builder& b, const Operand& x) {
  const Operand wide = widened(b, x);
  Def* one = number(b, 1, wide);
  Def* sum = b.fadd(one, wide);
  Def* half = fmul_imm(b, b.flog2(b.fdiv(sum, b.fsub(one, wide))), std::numbers::ln2 / 2);
  return b.f2f(copy_sign(b, half, wide), x.bits());
}

Def* modf_fraction(Builder& b, const Operand& x) {
  // An infinity is its own whole part, though the difference of the two is NaN.
  Def* whole = b.ftrunc(x);
  Def* difference = b.fsub(x, whole);
  return copy_sign(b, b.bcsel({b.feq(x, whole), number(b, 0, x), difference}), x);
}

Def* length(Builder& b, const Operand& x) {
  return x.components() == 1 ? b.fabs(x) : b.fsqrt(b.fdot(x, x));
}

Def* normalize(Builder& b, const Operand& x) { return b.fmul(x, b.frsq(b.fdot(x, x))); }

Def* cross(Builder& b, const Operand& x, const Operand& y) {
  const auto rotated = [](const Operand& vector, unsigned steps) {
    Swizzle picks;
    for (unsigned i = 0; i < 3; ++i) picks.set(i, (i + steps) % 3);
    return vector.swizzled(picks, 3);
  };
  Def* backward = b.fneg(b.fmul(rotated(x, 2), rotated(y, 1)));
  return multiply_add(b, rotated(x, 1), rotated(y, 2), backward);
}

Def* reflect(Builder& b, const Operand& incident, const Operand& normal) {
  return multiply_add(b, fmul_imm(b, b.fdot(normal, incident), -2), normal, incident);
}

Def* refract(Builder& b, const Operand& incident, const Operand& normal, const Operand& ratio) {
  Def* zero = number(b, 0, ratio);
  Def* one = number(b, 1, ratio);
  Def* cosine = b.fdot(normal, incident);
  Def* sine_squared = b.fsub(one, b.fmul(cosine, cosine));
  Def* k = b.fsub(one, b.fmul(b.fmul(ratio, ratio), sine_squared));
  Def* bend = b.fmul(multiply_add(b, ratio, cosine, b.fsqrt(k)), normal);
  Def* refracted = b.fsub(b.fmul(ratio, incident), bend);
  return b.bcsel(b.flt(k, zero), zero, refracted);
}

Def* smooth_step(Builder& b, const Operand& low, const Operand& high, const Operand& x) {
  Def* width = b.fsub(high, low);
  Def* share = b.fsat(b.fdiv(b.fsub(x, low), width));
  Def* square = b.fmul(share, share);
  Def* minus_two = number(b, -2, x);
  return b.fmul(square, multiply_add(b, share, minus_two, number(b, 3, x)));
}

Def* leading_zeros(Builder& b, const Operand& x) {
  return x.bits() == 32 ? b.uclz(x) : b.isub({b.imm(x.bits() - 1), b.ufind_msb(x)});
}

Def* trailing_zeros(Builder& b, const Operand& x) {
  return b.umin({b.find_lsb(x), b.imm(x.bits())});
}

}  // namespace nirvana::spirv
