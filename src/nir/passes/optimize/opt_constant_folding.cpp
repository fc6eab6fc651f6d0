#include <algorithm>

#include "nir/eval/evaluate.h"
#include "nir/passes/optimize/constant_tables.h"
#include "nir/passes/optimize/rules.h"

namespace nirvana {
namespace {

Def* fold_load(Builder& b, const Intrinsic& load) {
  const Deref& from = *load.deref();
  const bool is_constant = from.modes() == Mode::constant ||
                           (from.modes() == Mode::shader_temp && is_in_constant_table(from));
  const Constant* value = is_constant && load.can_eliminate() ? initial_value(from) : nullptr;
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

bool is_approximated(Op op) {
  switch (op) {
    case Op::fdiv:
    case Op::frcp:
    case Op::fsqrt:
    case Op::frsq:
    case Op::fexp2:
    case Op::flog2:
    case Op::fpow:
    case Op::fsin:
    case Op::fcos:
    case Op::fmod:
    case Op::frem:
    case Op::flrp:
    case Op::ffma_weak: return true;
    default: return !is_declared(op) && info_of(op).kind == AluKind::dot_product;
  }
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
