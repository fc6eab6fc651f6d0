// The extended instruction set GLSL.std.450. Its instructions that are one ALU operation are rows
// of kGlslOperations, and formulas.cpp has the longer formulas.
#include <numbers>

#include "spirv/reader/instructions/arithmetic.h"
#include "spirv/reader/instructions/formulas.h"
#include "spirv/reader/instructions/matrices.h"
#include "spirv/reader/module/instruction_sets.h"
#include "spirv/reader/values/math_rules.h"
#include "spirv/reader/values/memory.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

using spv::Glsl;

void translate_packing(Translator& t, const ExtendedInstruction& in, Op op) {
  const Operand x = t.any_number(in.argument(0));
  const OpInfo::Port& input = info_of(op).inputs[0];
  require(x.shape() == Shape(input.components, bits_of(input.type) ? bits_of(input.type) : 32),
          "the operand must have the size that the instruction names");
  follow_float_rules(t, in, 32);
  t.define(in, t.builder().alu(op, {x}));
}

void translate_integer_clamp(Translator& t, const ExtendedInstruction& in, Op at_least,
                             Op at_most) {
  Builder& b = t.builder();
  const SpirvType& type = t.result_type(in, Number::integer);
  const auto [x, least, most] = in.first_arguments<3>();
  follow_integer_rules(t, in);
  Def* raised = b.alu(at_least, {t.operand(x, type), t.operand(least, type)});
  t.define(in, type, b.alu(at_most, {raised, t.operand(most, type)}));
}

void translate_bit_search(Translator& t, const ExtendedInstruction& in, Op op) {
  Builder& b = t.builder();
  const Operand x = t.operand(in.argument(0), Number::integer);
  // ifind_msb takes only 32 bits. It finds the highest bit that differs from the sign.
  Def* place = op == Op::ifind_msb && x.bits() != 32
                   ? b.ufind_msb(b.ixor(x, b.ishr(x, b.imm(x.bits() - 1))))
                   : b.alu(op, {x});
  t.define(in, b.i2i(place, t.result_type(in, Number::integer).shape.bits));
}

/// Modf and Frexp give their second result through a pointer, or as the second member of a struct.
void translate_split(Translator& t, const ExtendedInstruction& in, Glsl function) {
  Builder& b = t.builder();
  const bool has_pointer = function == Glsl::Modf || function == Glsl::Frexp;
  const bool is_modf = function == Glsl::Modf || function == Glsl::ModfStruct;
  const Operand x = t.operand(in.argument(0), Number::real);
  const SpirvType& result = t.result_type(in);
  const Pointer* pointer = has_pointer ? &pointer_operand(t, in.argument(1)) : nullptr;
  const SpirvType* type = pointer                      ? pointer->pointee
                          : result.members.size() == 2 ? &result.child(1)
                                                       : nullptr;
  require(type && type->number == (is_modf ? Number::real : Number::integer),
          "the second result must be of floats for Modf, and of integers for Frexp");

  follow_float_rules(t, in, x.bits());
  Def* first = is_modf ? modf_fraction(b, x) : b.frexp_sig(x);
  Def* second = is_modf ? b.ftrunc(x) : b.i2i(b.frexp_exp(x), type->shape.bits);
  if (!pointer) return define_pair(t, in, first, second);
  b.set_math_flags(MathFlags::none);
  store(t, *pointer, *t.leaf(*type, second));
  t.define(in, first);
}

/// NIR's ldexp takes 32 bits. A wider exponent is clamped, which leaves the result as it is.
Def* exponent_operand(Translator& t, Id id, unsigned components) {
  Builder& b = t.builder();
  Operand exponent = t.operand(id, Number::integer, components);
  if (exponent.bits() == 64) {
    exponent = b.imax(exponent, b.imm(static_cast<uint64_t>(INT32_MIN), 64));
    exponent = b.imin(exponent, b.imm(INT32_MAX, 64));
  }
  return b.i2i(exponent, 32);
}

/// The functions of floats that take more than one operation.
Def* emit_formula(Translator& t, const ExtendedInstruction& in, Glsl function) {
  Builder& b = t.builder();
  const Value& first = t.number(in.argument(0), Number::real);
  const Operand x = t.operand(first);
  const auto like_x = [&](size_t i) -> const Operand& {
    return t.operand(in.argument(i), *first.type);
  };
  follow_float_rules(t, in, x.bits());
  if (function == Glsl::NMin || function == Glsl::NMax || function == Glsl::NClamp)
    add_math_flags(b, kKeepSpecialValues);

  switch (function) {
    case Glsl::Radians: return fmul_imm(b, x, std::numbers::pi / 180);
    case Glsl::Degrees: return fmul_imm(b, x, 180 / std::numbers::pi);
    case Glsl::Tan: return emit_tan(b, x);
    case Glsl::Asin: return emit_asin(b, x);
    case Glsl::Acos: return emit_acos(b, x);
    case Glsl::Atan: return emit_atan(b, x);
    case Glsl::Atan2: return emit_atan2(b, x, like_x(1));
    case Glsl::Sinh: return emit_sinh(b, x);
    case Glsl::Cosh: return emit_cosh(b, x);
    case Glsl::Tanh: return emit_tanh(b, x);
    case Glsl::Asinh: return emit_asinh(b, x);
    case Glsl::Acosh: return emit_acosh(b, x);
    case Glsl::Atanh: return emit_atanh(b, x);
    case Glsl::Exp: return emit_exp(b, x);
    case Glsl::Log: return emit_log(b, x);
    case Glsl::NMin: return b.fmin(x, like_x(1));
    case Glsl::NMax: return b.fmax(x, like_x(1));
    case Glsl::FClamp:
    case Glsl::NClamp: {
      Def* raised = b.fmax(x, like_x(1));
      return b.fmin(raised, like_x(2));
    }
    case Glsl::Step:
      add_math_flags(b, kKeepSpecialValues);
      return b.convert(b.fgeu(like_x(1), x), AluType::bool_, sized(AluType::float_, x.bits()));
    case Glsl::SmoothStep: {
      const Operand high = like_x(1);
      return smooth_step(b, x, high, like_x(2));
    }
    case Glsl::Ldexp: return b.ldexp(x, exponent_operand(t, in.argument(1), x.components()));
    case Glsl::Length: return length(b, x);
    case Glsl::Distance: return length(b, b.fsub(x, like_x(1)));
    case Glsl::Normalize: return normalize(b, x);
    case Glsl::Cross:
      require(x.components() == 3, "the operands must have three components");
      return cross(b, x, like_x(1));
    case Glsl::FaceForward: {
      const Operand incident = like_x(1);
      Def* faces_away = b.flt({b.fdot(like_x(2), incident), b.imm(0, x.bits())});
      return b.bcsel(faces_away, x, b.fneg(x));
    }
    case Glsl::Reflect: return reflect(b, x, like_x(1));
    case Glsl::Refract: {
      Def* ratio = b.f2f(t.operand(in.argument(2), Number::real, 1), x.bits());
      return refract(b, x, like_x(1), ratio);
    }
    default: unsupported("GLSL.std.450 instruction", function);
  }
}

}  // namespace

void translate_glsl_std(Translator& t, const ExtendedInstruction& in) {
  const auto function = static_cast<Glsl>(in.number);
  if (const Op* op = kGlslOperations.find(function))
    return define_componentwise(t, in, *op, in.arguments);
  if (const Op* op = kGlslPackings.find(function)) return translate_packing(t, in, *op);
  if (const Op* op = kGlslBitSearches.find(function)) return translate_bit_search(t, in, *op);
  switch (function) {
    case Glsl::UClamp: return translate_integer_clamp(t, in, Op::umax, Op::umin);
    case Glsl::SClamp: return translate_integer_clamp(t, in, Op::imax, Op::imin);
    case Glsl::Modf:
    case Glsl::ModfStruct:
    case Glsl::Frexp:
    case Glsl::FrexpStruct: return translate_split(t, in, function);
    case Glsl::Determinant: return translate_determinant(t, in, in.argument(0));
    case Glsl::MatrixInverse: return translate_inverse(t, in, in.argument(0));
    case Glsl::InterpolateAtCentroid:
    case Glsl::InterpolateAtSample:
    case Glsl::InterpolateAtOffset:
      return translate_interpolation(t, in, *kGlslInterpolations.find(function));
    default: return t.define(in, emit_formula(t, in, function));
  }
}

}  // namespace nirvana::spirv
