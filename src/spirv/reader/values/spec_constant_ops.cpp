// OpSpecConstantOp. The operation is translated as it would be in a block, into a function that is
// then evaluated and thrown away, so it means just what it means there. An operation on addresses
// or cooperative matrices has no value yet, and is translated where its result is used.
#include <algorithm>
#include <vector>

#include "nir/eval/conversion.h"
#include "spirv/reader/handlers.h"
#include "spirv/reader/values/constants.h"
#include "spirv/reader/values/spec_constants.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

/// The same value, with constants for the leaves that were computed.
const Value& as_constant(Translator& t, const Value& value, const Evaluation& evaluation) {
  if (const auto* leaf = value.as<Leaf>()) {
    const Components bits = evaluation.of(leaf->operand);
    return constant_value(t, *value.type, std::span(bits).first(leaf->operand.components()));
  }
  const auto* composite = value.as<Composite>();
  if (!composite) return value;
  t.expand(value.type->length);
  return composite_of(t, *value.type, [&](uint32_t i) -> const Value& {
    return as_constant(t, *composite->elements[i], evaluation);
  });
}

/// The operands that are ids, which come before any literals.
Words id_operands(const Instruction& operation) {
  switch (operation.opcode()) {
    case spv::Op::CompositeExtract: return operation.from(0, 1).first(1);
    case spv::Op::CompositeInsert:
    case spv::Op::VectorShuffle: return operation.from(0, 2).first(2);
    default: return operation.from(0);
  }
}

bool must_wait_for_use(Translator& t, const Instruction& operation) {
  const SpirvType& result = t.result_type(operation);
  return result.has_reference || result.has_cmat || operation.opcode() == spv::Op::ConvertPtrToU ||
         operation.opcode() == spv::Op::CooperativeMatrixLengthKHR ||
         std::ranges::any_of(id_operands(operation), [&](Id id) { return takes_code(t, id); });
}

void translate_in_block(Translator& t, const Instruction& in) {
  switch (in.opcode()) {
    case spv::Op::SpecConstantOp: return in.embedded().handling().handler(t, in.embedded());
    case spv::Op::ConstantComposite:
    case spv::Op::SpecConstantComposite: return on_composite_construct(t, in);
    default: return on_composite_replicate(t, in);
  }
}

}  // namespace

Evaluation::Evaluation(Function& function)
    : controls_(function.shader().info().float_controls), values_(function.instr_count()) {
  for (Instr& instr : function.instrs()) values_[instr.index()] = of_instruction(instr);
}

Components Evaluation::of(const Operand& operand) const {
  Components picked{};
  for (unsigned i = 0; i < operand.components(); ++i) {
    picked[i] = values_[operand.def()->index()][operand.swizzle()[i]];
  }
  return picked;
}

Components Evaluation::of_instruction(Instr& instr) const {
  if (Alu* alu = instr.as<Alu>()) {
    std::vector<Components> sources;
    for (unsigned i = 0; i < alu->srcs().size(); ++i) sources.push_back(of(alu->operand(i)));
    return evaluate(alu->op(), alu->def()->components(), unsized_bits(*alu), sources, controls_);
  }
  Components value{};
  const Intrinsic* intrinsic = instr.as<Intrinsic>();
  if (const auto* load = instr.as<LoadConst>()) {
    std::ranges::copy(load->values(), value.begin());
  } else if (intrinsic && intrinsic->op() == IntrinsicOp::convert_alu_types) {
    std::ranges::transform(of(instr.src(0)), value.begin(), [&](uint64_t component) {
      return convert_number(component, intrinsic->src_type(), intrinsic->dest_type(),
                            intrinsic->rounding_mode(), intrinsic->saturate());
    });
  } else if (!instr.is<Undef>()) {
    unsupported("an initializer that only the device can compute, outside private memory");
  }
  return value;
}

bool takes_code(const Translator& t, Id operand) {
  const Definition* known = t.ids.find(operand);
  return known && (known->as<Deferred>() || known->tag == Definition::Tag::pointer);
}

const Value& compute_deferred_constant(Translator& t, const Deferred& constant) {
  const Instruction in(constant.at);
  if (!t.ids.in_function()) {
    require_final(t, in.result(), "a declaration");
    unsupported("a type or a mode that depends on an address or a cooperative matrix's length");
  }
  t.expand(in.size());
  t.ids.forget(in.result());
  // The instruction that uses the constant may have set its own flags already.
  const MathFlags user_flags = t.builder().math_flags();
  t.builder().set_math_flags(MathFlags::none);
  if (constant.is_open_constant) {
    t.define(in, t.builder().load_spec_constant(t.result_type(in).shape,
                                                {.spec_idx = constant.open_constant}));
  } else {
    translate_in_block(t, in);
  }
  t.builder().set_math_flags(user_flags);
  constant.value = static_cast<const Value*>(t.ids.forget(in.result()));
  constant.computed_in = t.function.is_on_edge ? nullptr : &t.ids.block();
  t.ids.define_global(in.result(), &constant);
  return *constant.value;
}

void on_spec_constant_op(Translator& t, const Instruction& in) {
  const Instruction operation = in.embedded();
  if (operation.handling().place != Place::foldable) {
    fail(ErrorKind::invalid, "{} is not an operation for a constant",
         spv::spell(operation.opcode()));
  }
  t.ids.set_specializable(in.result());
  if (must_wait_for_use(t, operation)) return defer_constant(t, in, id_operands(operation));

  Function& workspace = *t.shader().add_function({});
  t.start_emitting(workspace);
  translate_in_block(t, in);
  const auto& result = static_cast<const Value&>(*t.ids.forget(in.result()));
  define_constant(t, in, as_constant(t, result, Evaluation(workspace)));
  t.shader().remove_function(workspace);
}

}  // namespace nirvana::spirv
