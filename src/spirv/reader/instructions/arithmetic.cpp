// Arithmetic, logic, comparisons and bit operations, component by component.
#include "spirv/reader/instructions/arithmetic.h"

#include <limits>

#include "spirv/reader/handlers.h"
#include "spirv/reader/instructions/cmat.h"
#include "spirv/reader/instructions/formulas.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

[[gnu::flatten, gnu::noinline]] void emit_closed(Translator& t, const Instruction& in,
                                                 const SpirvType& type, Op op) {
  const OpInfo& info = info_of(op);
  const unsigned fixed_bits = bits_of(info.output.type);
  require(fixed_bits == 0 || fixed_bits == type.shape.bits, "the operation lacks that width");
  const auto x = [&](size_t i) -> const Operand& { return t.operand(in[i], type); };
  Builder& b = t.builder();
  const Operand& first = x(0);
  Def* result = nullptr;
  if (info.input_count == 2) [[likely]] {
    result = b.alu(op, type.shape, first, x(1));
  } else {
    result = info.input_count == 1 ? b.alu(op, {first}) : b.alu(op, {first, x(1), x(2)});
  }
  t.ids.define(in.result(), t.make<Leaf>(type, result));
}

void follow_wrap_rules(Translator& t, const Instruction& in) {
  for (const Annotation& annotation : t.ids.annotations(in.result())) {
    if (annotation.decoration == spv::Decoration::NoSignedWrap) {
      keep(t.builder(), MathFlags::no_signed_wrap);
    } else if (annotation.decoration == spv::Decoration::NoUnsignedWrap) {
      keep(t.builder(), MathFlags::no_unsigned_wrap);
    }
  }
}

[[gnu::flatten]] void compare(Translator& t, const Instruction& in, Number kind, Id left,
                              Id right) {
  const Value& first = t.number(left, kind);
  const Operand& x = t.operand(first);
  const Operand& y = t.operand(right, *first.type);
  if (kind == Number::real) {
    t.follow_float_rules(in, first.type->shape.bits);
    keep(t.builder(), kKeepSpecialValues);
  }
  t.define(in, t.builder().alu(in.argument<Op>(), Shape(first.type->shape.components, 1), x, y));
}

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

void define_closed(Translator& t, const Instruction& in, Op op) {
  const bool is_real = unsized(info_of(op).output.type) == AluType::float_;
  const SpirvType& type = t.result_type(in, is_real ? Number::real : Number::integer);
  if (is_real) t.follow_float_rules(in, type.shape.bits);
  emit_closed(t, in, type, op);
}

[[gnu::flatten]] void on_float_arithmetic(Translator& t, const Instruction& in) {
  const SpirvType& type = t.type(in.result_type());
  if (type.number != Number::real) return translate_cmat_arithmetic(t, in);
  t.follow_float_rules(in, type.shape.bits);
  emit_closed(t, in, type, in.argument<Op>());
}

[[gnu::flatten]] void on_integer_arithmetic(Translator& t, const Instruction& in) {
  const SpirvType& type = t.type(in.result_type());
  if (type.number != Number::integer) return translate_cmat_arithmetic(t, in);
  follow_wrap_rules(t, in);
  emit_closed(t, in, type, in.argument<Op>());
}

void on_logic(Translator& t, const Instruction& in) {
  emit_closed(t, in, t.result_type(in, Number::boolean), in.argument<Op>());
}

void on_quantize(Translator& t, const Instruction& in) { define_closed(t, in, Op::fquantize2f16); }

void on_shift(Translator& t, const Instruction& in) {
  Builder& b = t.builder();
  const SpirvType& type = t.result_type(in, Number::integer);
  const Operand base = t.operand(in[0], type);
  Operand count = t.operand(in[1], Number::integer, type.shape.components);
  if (count.bits() != 32) count = b.u2u32(count);
  follow_wrap_rules(t, in);
  t.define(in, type, b.alu(in.argument<Op>(), {base, count}));
}

void on_integer_comparison(Translator& t, const Instruction& in) {
  compare(t, in, Number::integer, in[0], in[1]);
}

void on_swapped_integer_comparison(Translator& t, const Instruction& in) {
  compare(t, in, Number::integer, in[1], in[0]);
}

void on_float_comparison(Translator& t, const Instruction& in) {
  compare(t, in, Number::real, in[0], in[1]);
}

void on_swapped_float_comparison(Translator& t, const Instruction& in) {
  compare(t, in, Number::real, in[1], in[0]);
}

void on_float_class(Translator& t, const Instruction& in) {
  Builder& b = t.builder();
  const Operand x = t.operand(in[0], Number::real);
  t.follow_float_rules(in, x.bits());
  keep(b, kKeepSpecialValues);
  switch (in.opcode()) {
    case spv::Op::IsNan: return t.define(in, b.fneu(x, x));
    case spv::Op::IsInf:
      return t.define(
          in, b.feq(b.fabs(x), b.imm_float(std::numeric_limits<double>::infinity(), x.bits())));
    case spv::Op::IsFinite: return t.define(in, b.fisfinite(x));
    case spv::Op::IsNormal: return t.define(in, b.fisnormal(x));
    default: return t.define(in, b.ilt(x, b.imm(0, x.bits())));
  }
}

void on_any_or_all(Translator& t, const Instruction& in) {
  Builder& b = t.builder();
  const Operand vector = t.operand(in[0], Number::boolean);
  const bool is_any = in.opcode() == spv::Op::Any;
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

void on_select(Translator& t, const Instruction& in) {
  const auto [condition_id, chosen_id, other_id] = in.operands<3>();
  const SpirvType& type = t.result_type(in);
  const Operand condition = t.operand(condition_id, Number::boolean);
  require(
      condition.components() == 1 || (type.is_vector() && type.length == condition.components()),
      "the condition must be a scalar, or have a component for each of the result's");
  const Value& chosen = t.value(chosen_id, type);
  const Value& other = t.value(other_id, type);
  if (type.is_aggregate()) t.expand(type.part_count);
  if (type.number == Number::real) t.follow_float_rules(in, type.shape.bits);
  t.define(in, select(t, condition, type, chosen, other));
}

void on_extended_arithmetic(Translator& t, const Instruction& in) {
  Builder& b = t.builder();
  const Value& first = t.number(in[0], Number::integer);
  const Operand x = t.operand(first);
  const Operand y = t.operand(in[1], *first.type);
  const Op low_op = in.opcode() == spv::Op::IAddCarry    ? Op::iadd
                    : in.opcode() == spv::Op::ISubBorrow ? Op::isub
                                                         : Op::imul;
  Def* low = b.alu(low_op, {x, y});
  define_pair(t, in, low, b.alu(in.argument<Op>(), {x, y}));
}

void on_bitfield(Translator& t, const Instruction& in) {
  const SpirvType& type = t.result_type(in, Number::integer);
  const unsigned count = info_of(in.argument<Op>()).input_count;
  Operand operands[4];
  // The last two are the field's offset and width.
  for (unsigned i = 0; i < count; ++i) {
    operands[i] = i + 2 < count ? t.operand(in[i], type) : t.uint32(in[i]);
  }
  t.define(in, type, t.builder().alu(in.argument<Op>(), type.shape, {operands, count}));
}

void on_bit_count(Translator& t, const Instruction& in) {
  Builder& b = t.builder();
  const Operand x = t.operand(in[0], Number::integer);
  Def* count = in.opcode() == spv::Op::BitCount                  ? b.bit_count(x)
               : in.opcode() == spv::Op::UCountLeadingZerosINTEL ? leading_zeros(b, x)
                                                                 : trailing_zeros(b, x);
  t.define(in, b.u2u(count, t.result_type(in, Number::integer).shape.bits));
}

}  // namespace nirvana::spirv
