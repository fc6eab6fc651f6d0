// Dot products: of floats, of integers, and of small floats into a larger one.
#include <utility>

#include "spirv/reader/handlers.h"
#include "spirv/reader/translator.h"
#include "spirv/reader/values/math_rules.h"

namespace nirvana::spirv {
namespace {

Op bfloat16_dot_op(unsigned components) {
  switch (components) {
    case 2: return Op::bfdot2;
    case 3: return Op::bfdot3;
    case 4: return Op::bfdot4;
    case 8: return Op::bfdot8;
    default: return Op::bfdot16;
  }
}

/// Which of the six instructions of SPV_KHR_integer_dot_product it is.
struct IntegerDot {
  explicit IntegerDot(const op::DotProduct& in)
      : first_is_signed(in.opcode != spv::Op::UDot && in.opcode != spv::Op::UDotAccSat),
        second_is_signed(in.opcode == spv::Op::SDot || in.opcode == spv::Op::SDotAccSat),
        accumulates(in.addend.has_value()) {}

  /// NIR's operation for vectors of that shape, each packed into 32 bits, if it has one.
  std::optional<Op> packed_op(Shape shape) const {
    using enum Op;
    if (shape == Shape(4, 8)) {
      if (second_is_signed) return accumulates ? sdot_4x8_iadd_sat : sdot_4x8_iadd;
      if (first_is_signed) return accumulates ? sudot_4x8_iadd_sat : sudot_4x8_iadd;
      return accumulates ? udot_4x8_uadd_sat : udot_4x8_uadd;
    }
    if (shape != Shape(2, 16) || first_is_signed != second_is_signed) return std::nullopt;
    if (first_is_signed) return accumulates ? sdot_2x16_iadd_sat : sdot_2x16_iadd;
    return accumulates ? udot_2x16_uadd_sat : udot_2x16_uadd;
  }

  bool first_is_signed;
  bool second_is_signed;
  bool accumulates;
};

Op float8_dot_op(BaseType first, BaseType second) {
  if (first != second) return Op::e4m3fn_e5m2_dot4_fadd;
  return first == BaseType::e4m3fn ? Op::e4m3fn_dot4_fadd : Op::e5m2_dot4_fadd;
}

}  // namespace

void on_dot(Translator& t, const op::Binary& in) {
  const Value& first = t.value(in.left);
  const SpirvType& type = *first.type;
  require(type.is_vector() && (type.number == Number::real || type.base == BaseType::bfloat16),
          "the operands must be vectors of floats");
  const Operand x = t.operand(first);
  const Operand y = t.operand(in.right, type);
  follow_float_rules(t, in, type.shape.bits);
  Builder& b = t.builder();
  t.define(
      in, type.number == Number::real ? b.fdot(x, y) : b.alu(bfloat16_dot_op(type.length), {x, y}));
}

void on_integer_dot(Translator& t, const op::DotProduct& in) {
  Builder& b = t.builder();
  const IntegerDot dot(in);
  const SpirvType& type = t.result_type(in, Number::integer);
  const Value& first = t.number(in.left, Number::integer);
  Operand x = t.operand(first);
  Operand y = t.operand(in.right, *first.type);
  const bool is_packed = !first.type->is_vector();
  require(!type.is_vector() && (!is_packed || x.bits() == 32),
          "the operands must be vectors or be packed in 32 bits, and the result must be a scalar");
  const unsigned bits = type.shape.bits;
  const Operand start = dot.accumulates ? t.operand(*in.addend, type) : b.imm(0, bits);

  const std::optional<Op> op = dot.packed_op(is_packed ? Shape(4, 8) : x.shape());
  const unsigned part_bits = op && bits == 32 ? 32 : is_packed ? 8 : x.bits();
  x = b.bitcast(x, part_bits);
  y = b.bitcast(y, part_bits);
  if (op && bits == 32) return t.define(in, type, b.alu(*op, {x, y, start}));

  // No one operation does it, so the components are widened, multiplied and summed.
  x = dot.first_is_signed ? b.i2i(x, bits) : b.u2u(x, bits);
  Def* products = b.imul(x, dot.second_is_signed ? b.i2i(y, bits) : b.u2u(y, bits));
  Operand sum = channel(products, 0);
  for (unsigned i = 1; i < products->components(); ++i) sum = b.iadd(sum, channel(products, i));
  if (dot.accumulates) sum = dot.first_is_signed ? b.iadd_sat(sum, start) : b.uadd_sat(sum, start);
  t.define(in, type, sum);
}

void on_mixed_dot(Translator& t, const op::MixedDotProduct& in) {
  Builder& b = t.builder();
  const SpirvType& type = t.result_type(in);
  const Value* first = &t.value(in.left);
  const Value* second = &t.value(in.right);
  const Shape shape = in.opcode == spv::Op::FDot4MixAcc32VALVE ? Shape(4, 8) : Shape(2, 16);
  const unsigned bits = in.opcode == spv::Op::FDot2MixAcc16VALVE ? 16 : 32;
  require(first->type->shape == shape && second->type->shape == shape &&
              type.shape == Shape(1, bits) && is_float(first->type->base) &&
              is_float(second->type->base) && is_float(type.base),
          "the operands and the result must be the floats that the instruction names");
  const Operand start = t.operand(in.addend, type);
  follow_float_rules(t, in, bits);

  if (shape.bits == 8) {
    // Where the encodings differ, NIR's operation takes E4M3 first.
    if (first->type->base == BaseType::e5m2) std::swap(first, second);
    Def* x = b.pack_32_4x8(t.operand(*first));
    Def* y = b.pack_32_4x8(t.operand(*second));
    return t.define(in, b.alu(float8_dot_op(first->type->base, second->type->base), {x, y, start}));
  }
  const Op op = first->type->base != BaseType::bfloat16 ? Op::f16dot2_fadd
                : bits == 32                            ? Op::bfdot2_fadd
                                                        : Op::bfdot2_bfadd;
  t.define(in, b.alu(op, {t.operand(*first), t.operand(*second), start}));
}

}  // namespace nirvana::spirv
