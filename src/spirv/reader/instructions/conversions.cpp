// Conversions between numbers.
#include "spirv/reader/instructions/conversions.h"

#include "spirv/reader/handlers.h"
#include "spirv/reader/instructions/cmat.h"
#include "spirv/reader/module/instruction_sets.h"
#include "spirv/reader/values/math_rules.h"

namespace nirvana::spirv {
namespace {

/// What the opcode and the result's decorations ask for.
Conversion conversion_of(Translator& t, const op::Head& in, ConversionKind kind) {
  Conversion conversion{.from = source_type(kind),
                        .to = target_type(kind),
                        .saturates = kSaturatingConversions.find(in.opcode) != nullptr};
  for (const Annotation& annotation : t.ids().annotations(in.result)) {
    if (annotation.decoration == spv::Decoration::FPRoundingMode) {
      conversion.rounding = rounding_mode_of(annotation.operand());
    }
    conversion.saturates |=
        annotation.decoration == spv::Decoration::SaturatedConversion ||
        annotation.decoration == spv::Decoration::SaturatedToLargestFloat8NormalConversionEXT;
  }
  return conversion;
}

bool holds_numbers_of(const SpirvType& type, AluType kind) {
  const Number number = type.kind == SpirvType::Kind::cmat ? type.element->number : type.number;
  return kind == AluType::float_ ? number >= Number::real : number == Number::integer;
}

Def* widen_narrow_real(Builder& b, const Operand& x, BaseType base) {
  if (base == BaseType::bfloat16) return b.bf2f(x);
  return base == BaseType::e4m3fn ? b.e4m3fn2f(x) : b.e5m22f(x);
}

/// Makes a 32-bit float whose last bit is set if any digits are lost. Rounding that to a narrower
/// float gives the same as rounding the operand itself, which a plain conversion would not.
Def* float32_rounded_to_odd(Builder& b, const Operand& x, AluType from) {
  constexpr unsigned kFractionBits = 23;
  const unsigned bits = x.bits();
  if (bits < 32 || sized(from, bits) == AluType::float32)
    return b.convert(x, from, AluType::float32);
  if (from == AluType::float_) {
    Def* nearby = b.f2f32(x);
    Def* size = b.fabs(x);
    Def* nearby_size = b.fabs(b.f2f64(nearby));
    Def* is_above = b.flt(size, nearby_size);
    Def* truncated = b.isub(nearby, b.b2i32(is_above));
    return b.ior(truncated, b.b2i32(b.ior(is_above, b.flt(nearby_size, size))));
  }
  const Operand size = from == AluType::int_ ? b.iabs(x) : x;
  Def* excess = b.iadd_imm(b.ufind_msb(size), 0 - uint64_t{kFractionBits});
  excess = b.imax(excess, b.imm(0));
  Def* lost = b.iadd_imm(b.ishl(b.imm(1, bits), excess), UINT64_MAX);
  Def* odd = b.ior(size, b.iadd(b.iand(size, lost), lost));
  Def* result = b.u2f32(b.iand(odd, b.inot(lost)));
  if (from != AluType::int_) return result;
  Def* is_negative = b.ilt(x, b.imm(0, bits));
  return b.bcsel(is_negative, b.fneg(result), result);
}

Def* make_narrow_real(Builder& b, Def* x, BaseType base, const Conversion& conversion) {
  if (conversion.rounding > RoundingMode::rtne) {
    unsupported("a conversion to bfloat16 or an 8-bit float that does not round to nearest");
  }
  if (base == BaseType::bfloat16) return b.f2bf(x);
  if (base == BaseType::e4m3fn) return conversion.saturates ? b.f2e4m3fn_sat(x) : b.f2e4m3fn(x);
  return conversion.saturates ? b.f2e5m2_sat(x) : b.f2e5m2(x);
}

}  // namespace

RoundingMode rounding_mode_of(uint32_t fp_rounding_mode) {
  return mapped(kRoundingModes, fp_rounding_mode, "rounding mode");
}

Def* convert(Builder& b, const Operand& source, const Conversion& conversion, unsigned bits) {
  const AluType from = sized(conversion.from, source.bits());
  const AluType to = sized(conversion.to, bits);
  const bool has_alu_op = conversion.rounding == RoundingMode::undefined ||
                          (conversion.from == AluType::float_ && to == AluType::float16);
  if (has_alu_op && !conversion.saturates) {
    return b.alu(conversion_op(from, to, conversion.rounding), {source});
  }
  return b.convert_alu_types({source.components(), bits}, b.value(source),
                             {.dest_type = to,
                              .rounding_mode = conversion.rounding,
                              .saturate = conversion.saturates,
                              .src_type = from});
}

void translate_mesa_internal(Translator& t, const ExtendedInstruction& in) {
  // Its two instructions convert to 16-bit floats, rounding up and rounding down.
  if (in.number > 1) unsupported(format("MesaInternal instruction {}", in.number));
  const Conversion conversion{AluType::float_, AluType::float_,
                              in.number == 0 ? RoundingMode::ru : RoundingMode::rd};
  t.define(in, convert(t.builder(), t.operand(in.argument(0), Number::real), conversion, 16));
}

void on_convert(Translator& t, const op::Unary& in, ConversionKind kind) {
  Builder& b = t.builder();
  const SpirvType& type = t.result_type(in);
  const Value& source = t.value(in.operand);
  const Conversion conversion = conversion_of(t, in, kind);
  require(holds_numbers_of(*source.type, conversion.from) &&
              holds_numbers_of(type, conversion.to) && source.type->kind == type.kind,
          "the operand and the result must be the kinds of number that the conversion names");
  if (conversion.to == AluType::float_) {
    follow_float_rules(t, in, bits_of(type.base));
  } else if (conversion.from == AluType::float_) {
    follow_float_rules(t, in, bits_of(source.type->base));
  } else {
    follow_integer_rules(t, in);
  }
  if (type.kind == SpirvType::Kind::cmat) return translate_cmat_conversion(t, in, conversion);

  // bfloat16 and the 8-bit floats convert only to and from 32-bit floats.
  Operand x = t.operand(source);
  if (source.type->number == Number::narrow_real) x = widen_narrow_real(b, x, source.type->base);
  if (type.number == Number::narrow_real) {
    x = make_narrow_real(b, float32_rounded_to_odd(b, x, conversion.from), type.base, conversion);
  } else if (conversion.from != conversion.to || x.bits() != type.shape.bits) {
    x = convert(b, x, conversion, type.shape.bits);
  }
  t.define(in, type, x);
}

}  // namespace nirvana::spirv
