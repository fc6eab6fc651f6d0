#include "nirvana/analysis/divergence.h"
#include "nirvana/pass.h"
#include "nirvana/passes/optimize.h"

namespace nirvana {
namespace {

bool is_idempotent(Op op) {
  using enum Op;
  return op == iand || op == ior || op == imin || op == imax || op == umin || op == umax;
}

bool drop_uniform_operations(Function& function) {
  using enum IntrinsicOp;
  const Divergence divergence(function, Scope::subgroup);
  return rewrite<Intrinsic>(function, [&](Builder& b, Intrinsic& operation) -> Def* {
    if (!operation.info().cross_lane || operation.srcs().empty()) return nullptr;
    if (divergence.is_divergent(operation.srcs()[0])) return nullptr;
    const IntrinsicOp op = operation.op();
    if (op == vote_ieq) return b.imm(UINT64_MAX, operation.def()->bits());
    const bool is_vote = op >= vote_all && op <= quad_vote_any;
    const bool is_move = op >= read_first_invocation && op <= rotate;
    const bool is_reduction =
        (op == reduce || op == inclusive_scan) && is_idempotent(operation.reduction_op());
    const bool keeps_shape = operation.def()->shape() == operation.src(0)->shape();
    return (is_vote || is_move || is_reduction) && keeps_shape ? operation.src(0) : nullptr;
  });
}

}  // namespace

bool opt_uniform_subgroup(Shader& shader) { return for_each_body(shader, drop_uniform_operations); }

}  // namespace nirvana
