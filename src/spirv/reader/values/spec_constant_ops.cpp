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

/// The operation's operands that are ids, which come before any literals.
Words id_operands(const op::SpecConstantOp& in) {
  const auto operation = static_cast<spv::Op>(in.operation);
  const bool has_two = operation == spv::Op::CompositeInsert || operation == spv::Op::VectorShuffle;
  const size_t most = operation == spv::Op::CompositeExtract ? 1 : has_two ? 2 : SIZE_MAX;
  return in.operands.first(std::min(most, in.operands.size()));
}

bool must_wait_for_use(Translator& t, const op::SpecConstantOp& in) {
  const auto operation = static_cast<spv::Op>(in.operation);
  const SpirvType& result = t.result_type(in);
  return result.has_reference || result.has_cmat || operation == spv::Op::ConvertPtrToU ||
         operation == spv::Op::CooperativeMatrixLengthKHR ||
         std::ranges::any_of(id_operands(in), [&](Id id) { return takes_code(t, id); });
}

/// The bits of a scalar constant that has that type, or null.
const uint64_t* scalar_bits(const Translator& t, Id id, const SpirvType& type) {
  const Definition* found = t.ids().find(id);
  const auto* known = found ? found->as<ConstantLeaf>() : nullptr;
  return known && known->type->has_same_numbers(type) ? known->bits : nullptr;
}

/// Most operations on specialization constants are the sums, products and quotients of sizes, and
/// need no function to be evaluated in. Returns whether this was one.
bool fold_integer_arithmetic(Translator& t, const op::SpecConstantOp& in) {
  const SpirvType& type = t.result_type(in);
  const Op* op = kIntegerArithmetic.find(static_cast<spv::Op>(in.operation));
  if (!op || info_of(*op).input_count != 2 || in.operands.size() != 2 ||
      !type.is_scalar(Number::integer))
    return false;
  const uint64_t* left = scalar_bits(t, in.operands[0], type);
  const uint64_t* right = scalar_bits(t, in.operands[1], type);
  if (!left || !right) return false;
  const uint64_t result =
      AluEvaluator(*op, type.shape.bits)(*left, *right) & low_bits(type.shape.bits);
  define_constant(t, in, constant_value(t, type, {&result, 1}));
  return true;
}

/// Spells out the instruction that an OpSpecConstantOp holds, and translates that.
void translate_operation(Translator& t, const op::SpecConstantOp& in) {
  const auto length = static_cast<uint32_t>(3 + in.operands.size());
  uint32_t* words = t.scratch().uninitialized<uint32_t>(length);
  words[0] = length << 16 | in.operation;
  words[1] = in.result_type;
  words[2] = in.result;
  std::ranges::copy(in.operands, words + 3);
  const Handling& handling = handling_of(opcode_at(words));
  handling.dispatch(t, words, handling);
}

/// Translates a constant instruction as its twin in a block would be.
void translate_in_block(Translator& t, const uint32_t* at) {
  switch (opcode_at(at)) {
    case spv::Op::SpecConstantOp: return translate_operation(t, op::decode<op::SpecConstantOp>(at));
    case spv::Op::ConstantComposite:
    case spv::Op::SpecConstantComposite:
      return on_composite_construct(t, op::decode<op::Composite>(at));
    default: return on_composite_replicate(t, op::decode<op::Replicate>(at));
  }
}

}  // namespace

Evaluation::Evaluation(Function& function)
    : controls_(function.shader().info().float_controls),
      values_(function.instr_count()),
      bases_(function.instr_count()) {
  for (Instr& instr : function.instrs()) {
    values_[instr.index()] = of_instruction(instr);
    bases_[instr.index()] = find_base(instr);
  }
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
  } else if (Deref* deref = instr.as<Deref>()) {
    value[0] = offset_of(*deref) & low_bits(deref->def()->bits());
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

uint64_t Evaluation::offset_of(Deref& deref) const {
  if (deref.variable()) return 0;
  const uint64_t start = of(deref.src(0))[0];
  if (Def* index = deref.array_index()) return start + of(index)[0] * deref.stride();
  if (deref.deref_kind() == DerefKind::cast) return start;
  return start + deref.parent()->type()->members()[deref.member()].offset;
}

/// As for a linker, an address may have a number added to it or taken from it, and two addresses in
/// one variable have a difference. Nothing else is known of them.
Variable* Evaluation::find_base(Instr& instr) const {
  const Deref* deref = instr.as<Deref>();
  if (deref && deref->variable()) return instr.as<Deref>()->variable();
  Variable* base = nullptr;
  for (unsigned i = 0; i < instr.srcs().size() && !base; ++i) base = base_of(instr.src(i));
  if (!base) return nullptr;

  Variable* first = base_of(instr.src(0));
  Variable* second = instr.srcs().size() > 1 ? base_of(instr.src(1)) : nullptr;
  const Alu* alu = instr.as<Alu>();
  const auto is = [&](Op op) { return alu && alu->op() == op && instr.def()->components() == 1; };
  if (is(Op::isub) && first == second) return nullptr;
  if (is(Op::iadd) ? !first || !second : !second && (deref || is(Op::isub))) return base;
  unsupported("an initializer that needs the bits of an address");
}

bool takes_code(const Translator& t, Id operand) {
  const Definition* known = t.ids().find(operand);
  return known && (known->as<Deferred>() || known->tag == Definition::Tag::pointer);
}

const Value& compute_deferred_constant(Translator& t, const Deferred& constant) {
  const op::Head in = head_of(constant.at);
  if (!t.ids().in_function()) {
    require_final(t, in.result, "a declaration");
    unsupported("a type or a mode that depends on an address or a cooperative matrix's length");
  }
  t.expand(length_at(constant.at));
  t.ids().forget(in.result);
  // The instruction that uses the constant may have set its own flags already.
  const MathFlags user_flags = t.builder().math_flags();
  t.builder().set_math_flags(MathFlags::none);
  if (constant.is_open_constant) {
    t.define(in, t.builder().load_spec_constant(t.result_type(in).shape,
                                                {.spec_idx = constant.open_constant}));
  } else {
    translate_in_block(t, constant.at);
  }
  t.builder().set_math_flags(user_flags);
  constant.value = static_cast<const Value*>(t.ids().forget(in.result));
  constant.computed_in = t.function().is_on_edge ? nullptr : &t.ids().block();
  t.ids().define_global(in.result, &constant);
  return *constant.value;
}

void on_spec_constant_op(Translator& t, const op::SpecConstantOp& in) {
  require(in.operation <= UINT16_MAX, "the operation is not an opcode");
  const auto operation = static_cast<spv::Op>(in.operation);
  if (handling_of(operation).place != Place::foldable) {
    fail(ErrorKind::invalid, "{} is not an operation for a constant", spv::spell(operation));
  }
  t.ids().set_specializable(in.result);
  if (fold_integer_arithmetic(t, in)) return;
  if (must_wait_for_use(t, in)) return defer_constant(t, in, id_operands(in));

  Function& workspace = *t.shader().add_function({});
  t.start_emitting(workspace);
  translate_operation(t, in);
  const auto& result = static_cast<const Value&>(*t.ids().forget(in.result));
  define_constant(t, in, as_constant(t, result, Evaluation(workspace)));
  t.shader().remove_function(workspace);
}

}  // namespace nirvana::spirv
