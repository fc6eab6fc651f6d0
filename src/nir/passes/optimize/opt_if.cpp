#include "nir/control_flow_editor.h"
#include "nir/passes/optimize/rules.h"

namespace nirvana {
namespace {

/// How many of the ifs and loops around a use are searched for its value.
constexpr unsigned kSearchedLevels = 8;

}  // namespace

bool use_known_condition(Src& use) {
  const CfNode* node = use.use_block();
  for (unsigned level = 0; node->parent() && level < kSearchedLevels;
       ++level, node = node->parent()) {
    const If* branch = node->parent()->as<If>();
    if (!branch || branch->condition().def() != use.def() || use.def()->constant()) continue;
    Builder b(Cursor::before(use));
    use.set(b.imm(node->list() == &branch->then_list() ? ~uint64_t{0} : 0, use.def()->bits()));
    return true;
  }
  return false;
}

bool drop_negation(If& node) {
  Alu* negation = node.condition().def()->as<Alu>();
  if (!negation || negation->op() != Op::inot || !negation->operand(0).is_whole()) return false;
  if (negation->def()->bits() != 1) return false;
  node.condition().set(negation->src(0));
  ControlFlowEditor::swap_branches(node);
  return true;
}

Def* condition_for(Phi& phi) {
  If* branch = phi.block()->prev() ? phi.block()->prev()->as<If>() : nullptr;
  if (!branch || phi.def()->shape() != Shape(1, 1) || phi.srcs().size() != 2) return nullptr;
  Def* condition = branch->condition().def();
  const auto when_true = phi.src_from(branch->then_list().last_block())->def()->constant();
  const auto when_false = phi.src_from(branch->else_list().last_block())->def()->constant();
  if (!when_true || !when_false || when_true == when_false || condition->bits() != 1)
    return nullptr;
  if (*when_true) return condition;
  Builder b(Cursor::after(*branch));
  return b.shader().lacks(Op::inot) ? nullptr : b.inot(condition);
}

}  // namespace nirvana
