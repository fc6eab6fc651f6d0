#include "nir/eval/evaluate.h"
#include "nir/passes/optimize/rules.h"

namespace nirvana {
namespace {

/// The part of a variable's initializer that a deref names, or null.
const Constant* initial_value(const Deref& deref) {
  if (const Variable* variable = deref.variable()) return variable->initializer();
  const DerefKind kind = deref.deref_kind();
  if (kind != DerefKind::array && kind != DerefKind::struct_) return nullptr;
  const Type* whole = deref.parent()->type();
  const uint64_t index = kind == DerefKind::struct_
                             ? deref.member()
                             : deref.array_index()->constant().value_or(UINT64_MAX);
  if (!whole->is_aggregate() || index >= whole->length()) return nullptr;
  const Constant* value = initial_value(*deref.parent());
  return value ? value->element(index) : nullptr;
}

Def* fold_load(Builder& b, const Intrinsic& load) {
  if (load.deref()->modes() != Mode::constant || !load.can_eliminate()) return nullptr;
  const Constant* value = initial_value(*load.deref());
  if (!value) return nullptr;
  const Shape shape = load.def()->shape();
  return value->is_zero() ? b.zero(shape) : b.constant(value->values(), shape.bits);
}

Rewrite fold_condition(Builder& b, const Intrinsic& conditional, IntrinsicOp unconditional) {
  const std::optional<uint64_t> condition = conditional.src(0)->constant();
  if (!condition) return nullptr;
  if (*condition) b.intrinsic(unconditional, {}, {});
  return Rewrite::removed();
}

}  // namespace

Def* fold_constants(Builder& b, const Alu& alu) {
  const std::optional<Components> values = fold(alu);
  return values ? b.constant({values->data(), alu.def()->components()}, alu.def()->bits())
                : nullptr;
}

Rewrite fold_constants(Builder& b, const Intrinsic& intrinsic) {
  switch (intrinsic.op()) {
    case IntrinsicOp::load_deref: return fold_load(b, intrinsic);
    case IntrinsicOp::demote_if: return fold_condition(b, intrinsic, IntrinsicOp::demote);
    case IntrinsicOp::terminate_if: return fold_condition(b, intrinsic, IntrinsicOp::terminate);
    default: return nullptr;
  }
}

}  // namespace nirvana
