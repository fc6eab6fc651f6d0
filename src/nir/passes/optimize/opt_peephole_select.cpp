#include <algorithm>

#include "nir/passes/optimize/rules.h"

namespace nirvana {
namespace {

/// Costs are counted in eighths of an ordinary operation.
constexpr unsigned kOrdinaryCost = 8;
/// The limit for an if that the shader asks to have flattened.
constexpr unsigned kHintedOperations = 64;

unsigned cost_of(const Alu& alu) {
  switch (alu.op()) {
    case Op::fdiv:
    case Op::frcp:
    case Op::fsqrt:
    case Op::frsq:
    case Op::fexp2:
    case Op::flog2:
    case Op::fsin:
    case Op::fcos: return 4 * kOrdinaryCost;
    case Op::fpow:
    case Op::fmod:
    case Op::frem:
    case Op::idiv:
    case Op::udiv:
    case Op::imod:
    case Op::irem:
    case Op::umod: return 8 * kOrdinaryCost;
    default: return is_copy(alu) ? 1 : kOrdinaryCost;
  }
}

bool is_discard(const Instr& instr) {
  const Intrinsic* intrinsic = instr.as<Intrinsic>();
  return intrinsic && intrinsic->info().kind == IntrinsicKind::discard;
}

unsigned cost_of(const Instr& instr) {
  if (const Alu* alu = instr.as<Alu>()) return cost_of(*alu);
  // Finding a descriptor belongs to the load that uses it.
  const Intrinsic* intrinsic = instr.as<Intrinsic>();
  const bool is_work = intrinsic && intrinsic->info().kind != IntrinsicKind::other;
  return is_work ? kOrdinaryCost : 1;
}

bool can_flatten(const CfList& branch, Speculation& speculation, unsigned budget, bool discards) {
  if (!branch.is_one_block()) return false;
  unsigned cost = 0;
  for (const Instr& instr : branch.first_block()->instrs()) {
    if (!speculation.allows(instr) && !(discards && is_discard(instr))) return false;
    cost += cost_of(instr);
    if (cost > budget) return false;
  }
  return true;
}

/// Emits a discard that acts only if the branch that held it is taken.
void emit_conditional_discard(Builder& b, Intrinsic& discard, Def* is_taken) {
  Def* condition = discard.srcs().empty() ? is_taken : b.iand(is_taken, discard.src(0));
  if (discard.op() == IntrinsicOp::demote || discard.op() == IntrinsicOp::demote_if) {
    b.demote_if(condition);
  } else {
    b.terminate_if(condition);
  }
}

void move_branch(Builder& b, Block& branch, Def* condition, bool is_else) {
  for (Instr& instr : branch.instrs()) {
    if (!is_discard(instr)) {
      move_instr(instr, b.cursor());
      continue;
    }
    b.set_source_location(instr.source_location());
    emit_conditional_discard(b, *instr.as<Intrinsic>(), is_else ? b.inot(condition) : condition);
    instr.remove();
  }
}

Def* select(Builder& b, Op op, Def* condition, Def* when_true, Def* when_false) {
  if (when_true->as<Undef>()) return when_false;
  if (when_false->as<Undef>()) return when_true;
  return b.alu(op, {condition, when_true, when_false});
}

}  // namespace

bool flatten_if(If& node, Speculation& speculation, FlattenLimits limits) {
  if (node.control() == Control::keep) return false;
  const unsigned operations = node.control() == Control::expand
                                  ? std::max(limits.operations, kHintedOperations)
                                  : limits.operations;
  const unsigned budget = operations * kOrdinaryCost;
  Def* condition = node.condition().def();
  const bool discards = limits.discards && condition->bits() == 1;
  if (!can_flatten(node.then_list(), speculation, budget, discards) ||
      !can_flatten(node.else_list(), speculation, budget, discards)) {
    return false;
  }
  Builder b(Cursor::before(node));
  const Op op = condition->bits() == 1 ? Op::bcsel : Op::b32csel;
  if (b.shader().lacks(op)) return false;

  Block* then_block = node.then_list().first_block();
  Block* else_block = node.else_list().first_block();
  move_branch(b, *then_block, condition, false);
  move_branch(b, *else_block, condition, true);
  for (Phi& phi : node.block_after()->phis()) {
    b.set_source_location(phi.source_location());
    phi.replace_with(
        select(b, op, condition, phi.src_from(then_block)->def(), phi.src_from(else_block)->def()));
  }
  erase(node);
  return true;
}

}  // namespace nirvana
