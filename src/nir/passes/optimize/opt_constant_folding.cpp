#include <algorithm>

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

bool drop_if_zero(Tex& tex, TexSrc role) {
  const Def* source = tex.find(role);
  const LoadConst* constant = source ? source->as<LoadConst>() : nullptr;
  if (!constant || std::ranges::any_of(constant->values(), std::identity())) return false;
  tex.set(role, nullptr);
  return true;
}

}  // namespace

Def* fold_constants(Builder& b, const Alu& alu) {
  const std::optional<Components> values = fold(alu);
  return values ? b.constant({values->data(), alu.def()->components()}, alu.def()->bits())
                : nullptr;
}

Rewrite fold_constants(Builder& b, Intrinsic& intrinsic) {
  switch (intrinsic.op()) {
    case IntrinsicOp::load_deref: return fold_load(b, intrinsic);
    case IntrinsicOp::demote_if: return fold_condition(b, intrinsic, IntrinsicOp::demote);
    case IntrinsicOp::terminate_if: return fold_condition(b, intrinsic, IntrinsicOp::terminate);
    case IntrinsicOp::vote_all:
    case IntrinsicOp::vote_any:
    case IntrinsicOp::read_first_invocation:
    case IntrinsicOp::read_invocation:
    case IntrinsicOp::shuffle: return intrinsic.src(0)->constant() ? intrinsic.src(0) : nullptr;
    default: return nullptr;
  }
}

bool fold_constants(Tex& tex) {
  const bool drops_bias = tex.op() == TexOp::txb && drop_if_zero(tex, TexSrc::bias);
  if (drops_bias) tex.info().op = TexOp::tex;
  return drop_if_zero(tex, TexSrc::offset) || drops_bias;
}

}  // namespace nirvana
