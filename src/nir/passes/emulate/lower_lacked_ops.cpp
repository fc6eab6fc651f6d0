// A lowering may make operations that the target lacks too, and the next round lowers those. No
// lowering leads back to its own operation, so the rounds come to an end.
#include "nir/eval/evaluate.h"
#include "nir/passes/emulate/emulate.h"
#include "nir/passes/lower/lower.h"
#include "nir/passes/optimize/algebraic.h"
#include "nirvana/pass.h"
#include "util/error.h"

namespace nirvana {
namespace {

Def* build_by_table(Builder& b, Alu& alu) {
  for (const AlgebraicRule& rule : algebraic_rules(alu.op())) {
    if (Def* result = rule.is_lowering() ? apply_rule(b, alu, rule) : nullptr) return result;
  }
  return nullptr;
}

Def* lower_or_refuse(Builder& b, Alu& alu) {
  if (!b.shader().lacks(alu.op())) return nullptr;
  if (const std::optional<Components> known = fold(alu)) {
    return b.constant({known->data(), alu.def()->components()}, alu.def()->bits());
  }
  if (Def* result = build_from_other_ops(b, alu)) return result;
  fail(ErrorKind::unsupported,
       "the target lacks {}, which cannot be built from the operations that it has",
       alu.info().name);
}

}  // namespace

Def* build_from_other_ops(Builder& b, Alu& alu) {
  // Packing comes before fixed vectors, which would only split it.
  const auto build_any_packing = [](Builder& at, Alu& op) { return build_packing(at, op, {}); };
  Def* (*const builders[])(Builder&, Alu&) = {build_by_table,
                                              build_integer_op,
                                              build_float_op,
                                              build_small_float_op,
                                              build_bit_operation,
                                              build_any_packing,
                                              build_without_fixed_vectors};
  for (const auto build : builders) {
    if (Def* result = build(b, alu)) return result;
  }
  return nullptr;
}

bool lower_lacked_ops(Shader& shader, const LowerLackedOpsOptions& options) {
  for (const Op op : options.ops) shader.set_lacks(op);
  if (!shader.lacks_any()) return false;
  bool progress = false;
  while (rewrite<Alu>(shader, lower_or_refuse)) progress = true;
  return progress;
}

}  // namespace nirvana
