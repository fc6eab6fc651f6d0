// Floats of 16 and 8 bits, held in integers. Encoding uses integers alone, so that no float mode
// changes it. It agrees to the bit with util/small_float.h, but for the payload of a NaN.
#include <cmath>

#include "nir/passes/emulate/emulate.h"
#include "nir/passes/emulate/float_layout.h"
#include "nir/passes/exact_math.h"

namespace nirvana {
namespace {

constexpr FloatLayout kSingle(32);

/// The difference of the exponents' biases, at its place in a 32-bit float.
uint32_t rebias_of(SmallFloatFormat format) {
  return static_cast<uint32_t>(kSingle.bias() - format.bias()) << kSingle.mantissa_bits;
}

unsigned sign_distance(SmallFloatFormat format) {
  return 31 - format.exponent_bits - format.mantissa_bits;
}

/// Adds just under a half, and the lowest bit that stays.
Def* shift_to_nearest_even(Builder& b, Def* value, Def* count) {
  Def* places = b.isub(b.imm(32), count);
  Def* under_half = b.ushr(b.imm(INT32_MAX), places);
  Def* is_odd = b.iand_imm(b.ushr(value, count), 1);
  return b.ushr(b.iadd(b.iadd(value, under_half), is_odd), count);
}

/// Returns the code without its sign, which may be past the finite ones.
Def* round_magnitude(Builder& b, Def* magnitude, SmallFloatFormat format) {
  Def* extra_bits = b.imm(kSingle.mantissa_bits - format.mantissa_bits);
  const uint32_t rebias = rebias_of(format);
  if (rebias == 0) return shift_to_nearest_even(b, magnitude, extra_bits);

  constexpr uint32_t kImplicitOne = 1U << kSingle.mantissa_bits;
  Def* exponent = b.ushr(magnitude, b.imm(kSingle.mantissa_bits));
  Def* is_subnormal = b.ult(magnitude, b.imm(rebias + kImplicitOne));
  Def* significand = b.iadd_imm(b.iand_imm(magnitude, kSingle.mantissa_mask()), kImplicitOne);
  Def* unrounded = b.bcsel(is_subnormal, significand, b.iadd_imm(magnitude, -uint64_t{rebias}));
  // A subnormal loses more bits, and after 25 nothing is left to round up.
  const uint32_t least_normal = rebias / kImplicitOne + 1;
  Def* lost = b.isub(b.imm(least_normal + kSingle.mantissa_bits - format.mantissa_bits), exponent);
  lost = b.imax(lost, extra_bits);
  return shift_to_nearest_even(b, unrounded, b.imin(lost, b.imm(25)));
}

/// Sums the products of the four bytes of two words. They and each product fit a float exactly.
Def* float8_dot(Builder& b, Alu& alu, SmallFloatFormat left, SmallFloatFormat right) {
  Def* sum = nullptr;
  for (unsigned i = 0; i < 4; ++i) {
    Def* index = b.imm(i);
    Def* x = build_decode_small_float(b, b.extract_u8(alu.operand(0), index), left);
    Def* product =
        b.fmul(x, build_decode_small_float(b, b.extract_u8(alu.operand(1), index), right));
    sum = sum ? b.fadd(sum, product) : product;
  }
  return b.fadd(sum, alu.operand(2));
}

}  // namespace

Def* build_encode_small_float(Builder& b, const Operand& value, SmallFloatFormat format,
                              Saturation saturation) {
  Def* magnitude = b.iand_imm(value, kSingle.magnitude_mask());
  Def* code = round_magnitude(b, magnitude, format);
  code = b.umin(code, b.imm(format.overflow() - (saturation == Saturation::none ? 0 : 1)));
  Def* infinity = b.imm(kSingle.infinity());
  if (saturation == Saturation::finite) code = b.iadd(code, b.b2i32(b.ieq(magnitude, infinity)));
  Def* is_nan = b.ult(infinity, magnitude);
  code = b.bcsel(is_nan, b.imm(format.quiet_nan()), code);
  return b.ior(code, b.iand_imm(b.ushr(value, b.imm(sign_distance(format))), format.sign_bit()));
}

Def* build_decode_small_float(Builder& b, const Operand& code, SmallFloatFormat format) {
  if (rebias_of(format) == 0) return b.ishl(code, b.imm(sign_distance(format)));
  const ExactMath exact(b);
  Def* magnitude = b.iand_imm(code, format.sign_bit() - 1);
  Def* widened = b.ishl(magnitude, b.imm(kSingle.mantissa_bits - format.mantissa_bits));
  Def* count = b.u2f32(magnitude);
  Def* subnormal =
      b.fmul(count, b.imm_float(std::ldexp(1.0, 1 - format.bias() - format.mantissa_bits)));
  Def* is_subnormal = b.ult(magnitude, b.imm(1U << format.mantissa_bits));
  Def* finite = b.bcsel(is_subnormal, subnormal, b.iadd_imm(widened, rebias_of(format)));
  Def* is_finite = b.ult(magnitude, b.imm(format.overflow()));
  Def* value = b.bcsel(is_finite, finite, b.ior(widened, b.imm(kSingle.infinity())));
  Def* sign = b.iand_imm(code, format.sign_bit());
  return b.ior(value, b.ishl(sign, b.imm(sign_distance(format))));
}

Def* build_small_float_op(Builder& b, Alu& alu) {
  const ExactMath exact(b);
  const Operand x = alu.operand(0);
  const auto encode = [&](SmallFloatFormat format, Saturation saturation = Saturation::none) {
    return b.u2u(build_encode_small_float(b, x, format, saturation), alu.def()->bits());
  };
  const auto decode = [&](SmallFloatFormat format) {
    return build_decode_small_float(b, b.u2u32(x), format);
  };
  const auto bfloat_product = [&] {
    Def* left = b.bf2f(x);
    return b.fmul(left, b.bf2f(alu.operand(1)));
  };
  using enum Op;
  switch (alu.op()) {
    case f2bf: return encode(kBfloat16Format);
    case f2e4m3fn: return encode(kE4m3fnFormat);
    case f2e4m3fn_sat: return encode(kE4m3fnFormat, Saturation::all);
    case f2e4m3fn_satfn: return encode(kE4m3fnFormat, Saturation::finite);
    case f2e5m2: return encode(kE5m2Format);
    case f2e5m2_sat: return encode(kE5m2Format, Saturation::all);
    case bf2f: return decode(kBfloat16Format);
    case e4m3fn2f: return decode(kE4m3fnFormat);
    case e5m22f: return decode(kE5m2Format);
    case bfmul: return b.f2bf(bfloat_product());
    case bffma: {
      Def* product = bfloat_product();
      return b.f2bf(b.fadd(product, b.bf2f(alu.operand(2))));
    }
    case e4m3fn_dot4_fadd: return float8_dot(b, alu, kE4m3fnFormat, kE4m3fnFormat);
    case e5m2_dot4_fadd: return float8_dot(b, alu, kE5m2Format, kE5m2Format);
    case e4m3fn_e5m2_dot4_fadd: return float8_dot(b, alu, kE4m3fnFormat, kE5m2Format);
    case pack_half_2x16_rtz_split: {
      Def* low = b.f2f16_rtz(x);
      return b.pack_32_2x16_split(low, b.f2f16_rtz(alu.operand(1)));
    }
    case fquantize2f16: {
      Def* code = build_encode_small_float(b, x, kHalfFormat);
      Def* rounded = build_decode_small_float(b, code, kHalfFormat);
      Def* size = b.fabs(x);
      Def* is_subnormal = b.flt(size, b.imm_float(0x1p-14));
      return b.bcsel(is_subnormal, b.iand_imm(x, kSingle.sign_mask()), rounded);
    }
    default: return nullptr;
  }
}

}  // namespace nirvana
