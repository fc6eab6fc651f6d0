// Arithmetic, logic, comparisons and bit operations, component by component.
#include "spirv/reader/instructions/arithmetic.h"

#include <limits>

#include "spirv/reader/handlers.h"
#include "spirv/reader/instructions/cmat.h"
#include "spirv/reader/instructions/formulas.h"
#include "spirv/reader/values/math_rules.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

/// Defines the result as `op` of the operands, each of which must have the result's type.
void emit_componentwise(Translator& t, const op::Head& in, const SpirvType& type, Op op,
                        Words operands) {
  const OpInfo& info = info_of(op);
  const unsigned fixed_bits = bits_of(info.output.type);
  require(fixed_bits == 0 || fixed_bits == type.shape.bits, "the operation lacks that width");
  require_words(operands.size(), info.input_count);
  const auto x = [&](size_t i) -> const Operand& { return t.operand(operands[i], type); };
  Builder& b = t.builder();
  const Operand& first = x(0);
  Def* result = nullptr;
  if (info.input_count == 2) {
    result = b.alu(op, type.shape, first, x(1));
  } else {
    result = info.input_count == 1 ? b.alu(op, {first}) : b.alu(op, {first, x(1), x(2)});
  }
  t.ids().define(in.result, t.make<Leaf>(type, result));
}

void emit_binary(Translator& t, const op::Binary& in, const SpirvType& type, Op op) {
  const Operand& left = t.operand(in.left, type);
  const Operand& right = t.operand(in.right, type);
  t.ids().define(in.result, t.make<Leaf>(type, t.builder().alu(op, type.shape, left, right)));
}

[[gnu::noinline]] void negate(Translator& t, op::Negation in, Op op) {
  if (t.type(in.result_type).kind == SpirvType::Kind::cmat)
    return translate_cmat_arithmetic(t, in, op, in.operand, std::nullopt);
  define_componentwise(t, in, op, {&in.operand, 1});
}

void compare(Translator& t, const op::Head& in, Op op, Number kind, Id left, Id right) {
  const Value& first = t.number(left, kind);
  const Operand& x = t.operand(first);
  const Operand& y = t.operand(right, *first.type);
  if (kind == Number::real) {
    follow_float_rules(t, in, first.type->shape.bits);
    add_math_flags(t.builder(), kKeepSpecialValues);
  }
  t.define(in, t.builder().alu(op, Shape(first.type->shape.components, 1), x, y));
}

/// Since SPIR-V 1.4, OpSelect takes aggregates too. Each of their leaves gets a bcsel.
const Value& select(Translator& t, const Operand& condition, const SpirvType& type,
                    const Value& chosen, const Value& other) {
  if (type.is_aggregate()) {
    return composite_of(t, type, [&](uint32_t i) -> const Value& {
      return select(t, condition, type.child(i), element_of(t, chosen, i), element_of(t, other, i));
    });
  }
  const Operand x = type.is_leaf() ? t.operand(chosen) : encode(t, chosen);
  const Operand y = type.is_leaf() ? t.operand(other) : encode(t, other);
  return decode(t, type, t.builder().bcsel(condition, x, y));
}

}  // namespace

void define_componentwise(Translator& t, const op::Head& in, Op op, Words operands) {
  const bool is_real = unsized(info_of(op).output.type) == AluType::float_;
  const SpirvType& type = t.result_type(in, is_real ? Number::real : Number::integer);
  follow_rules(t, in, type);
  emit_componentwise(t, in, type, op, operands);
}

void on_float_arithmetic(Translator& t, const op::Binary& in, Op op) {
  const SpirvType& type = t.type(in.result_type);
  if (type.number != Number::real) return translate_cmat_arithmetic(t, in, op, in.left, in.right);
  follow_float_rules(t, in, type.shape.bits);
  emit_binary(t, in, type, op);
}

void on_integer_arithmetic(Translator& t, const op::Binary& in, Op op) {
  const SpirvType& type = t.type(in.result_type);
  if (type.number != Number::integer)
    return translate_cmat_arithmetic(t, in, op, in.left, in.right);
  follow_integer_rules(t, in);
  emit_binary(t, in, type, op);
}

void on_float_arithmetic(Translator& t, const op::Negation& in, Op op) { negate(t, in, op); }
void on_integer_arithmetic(Translator& t, const op::Negation& in, Op op) { negate(t, in, op); }

void on_componentwise(Translator& t, const op::Arithmetic& in, Op op) {
  define_componentwise(t, in, op, in.operands);
}

void on_logic(Translator& t, const op::Arithmetic& in, Op op) {
  emit_componentwise(t, in, t.result_type(in, Number::boolean), op, in.operands);
}

void on_quantize(Translator& t, const op::Arithmetic& in) {
  define_componentwise(t, in, Op::fquantize2f16, in.operands);
}

void on_shift(Translator& t, const op::Shift& in, Op op) {
  Builder& b = t.builder();
  const SpirvType& type = t.result_type(in, Number::integer);
  const Operand base = t.operand(in.base, type);
  Operand count = t.operand(in.count, Number::integer, type.shape.components);
  if (count.bits() != 32) count = b.u2u32(count);
  follow_integer_rules(t, in);
  t.define(in, type, b.alu(op, {base, count}));
}

void on_integer_comparison(Translator& t, const op::Binary& in, Op op) {
  compare(t, in, op, Number::integer, in.left, in.right);
}

void on_swapped_integer_comparison(Translator& t, const op::Binary& in, Op op) {
  compare(t, in, op, Number::integer, in.right, in.left);
}

void on_float_comparison(Translator& t, const op::Binary& in, Op op) {
  compare(t, in, op, Number::real, in.left, in.right);
}

void on_swapped_float_comparison(Translator& t, const op::Binary& in, Op op) {
  compare(t, in, op, Number::real, in.right, in.left);
}

void on_float_class(Translator& t, const op::Unary& in) {
  Builder& b = t.builder();
  const Operand x = t.operand(in.operand, Number::real);
  follow_float_rules(t, in, x.bits());
  add_math_flags(b, kKeepSpecialValues);
  switch (in.opcode) {
    case spv::Op::IsNan: return t.define(in, b.fneu(x, x));
    case spv::Op::IsInf:
      return t.define(
          in, b.feq({b.fabs(x), b.imm_float(std::numeric_limits<double>::infinity(), x.bits())}));
    case spv::Op::IsFinite: return t.define(in, b.fisfinite(x));
    case spv::Op::IsNormal: return t.define(in, b.fisnormal(x));
    // OpSignBitSet reads the bits as an integer, so that -0 and NaNs count.
    default: return t.define(in, b.ilt(x, b.imm(0, x.bits())));
  }
}

void on_any_or_all(Translator& t, const op::Unary& in) {
  Builder& b = t.builder();
  const Operand vector = t.operand(in.operand, Number::boolean);
  const bool is_any = in.opcode == spv::Op::Any;
  Op op{};
  switch (vector.components()) {
    case 1: return t.define(in, vector);
    case 2: op = is_any ? Op::bany_inequal2 : Op::ball_iequal2; break;
    case 3: op = is_any ? Op::bany_inequal3 : Op::ball_iequal3; break;
    case 4: op = is_any ? Op::bany_inequal4 : Op::ball_iequal4; break;
    case 8: op = is_any ? Op::bany_inequal8 : Op::ball_iequal8; break;
    default: op = is_any ? Op::bany_inequal16 : Op::ball_iequal16; break;
  }
  t.define(in, b.alu(op, {vector, b.imm_bool(!is_any)}));
}

void on_select(Translator& t, const op::Select& in) {
  const SpirvType& type = t.result_type(in);
  const Operand condition = t.operand(in.condition, Number::boolean);
  require(
      condition.components() == 1 || (type.is_vector() && type.length == condition.components()),
      "the condition must be a scalar, or have a component for each of the result's");
  const Value& chosen = t.value(in.if_true, type);
  const Value& other = t.value(in.if_false, type);
  if (type.is_aggregate()) t.expand(type.part_count);
  follow_rules(t, in, type);
  t.define(in, select(t, condition, type, chosen, other));
}

void on_extended_arithmetic(Translator& t, const op::Binary& in, Op high_op) {
  Builder& b = t.builder();
  const Value& first = t.number(in.left, Number::integer);
  const Operand x = t.operand(first);
  const Operand y = t.operand(in.right, *first.type);
  const Op low_op = in.opcode == spv::Op::IAddCarry    ? Op::iadd
                    : in.opcode == spv::Op::ISubBorrow ? Op::isub
                                                       : Op::imul;
  Def* low = b.alu(low_op, {x, y});
  define_pair(t, in, low, b.alu(high_op, {x, y}));
}

void on_bitfield(Translator& t, const op::BitField& in, Op op) {
  const SpirvType& type = t.result_type(in, Number::integer);
  Operand operands[4] = {t.operand(in.base, type)};
  size_t count = 1;
  if (in.insert) operands[count++] = t.operand(*in.insert, type);
  operands[count++] = t.uint32(in.offset);
  operands[count++] = t.uint32(in.count);
  follow_integer_rules(t, in);
  t.define(in, type, t.builder().alu(op, type.shape, {operands, count}));
}

void on_bit_count(Translator& t, const op::Unary& in) {
  Builder& b = t.builder();
  const Operand x = t.operand(in.operand, Number::integer);
  Def* count = in.opcode == spv::Op::BitCount                  ? b.bit_count(x)
               : in.opcode == spv::Op::UCountLeadingZerosINTEL ? leading_zeros(b, x)
                                                               : trailing_zeros(b, x);
  t.define(in, b.u2u(count, t.result_type(in, Number::integer).shape.bits));
}

}  // namespace nirvana::spirv
