#include "nir/passes/optimize/rules.h"

namespace nirvana {
namespace {

/// What one branch may cost, in parts of an ordinary operation.
constexpr unsigned kOrdinaryCost = 8;
constexpr unsigned kBudget = 6 * kOrdinaryCost;
/// For an if that the shader asks to have flattened.
constexpr unsigned kHintedBudget = 64 * kOrdinaryCost;
constexpr unsigned kNever = kHintedBudget + 1;

unsigned cost_of(Op op) {
  switch (op) {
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
    default: return op == Op::mov || is_vec(op) ? 1 : kOrdinaryCost;
  }
}

unsigned cost_of(const Instr& instr) {
  if (const Alu* alu = instr.as<Alu>()) return cost_of(alu->op());
  return instr.is<LoadConst>() || instr.is<Undef>() || instr.is<Deref>() ? 1 : kNever;
}

bool is_within(const CfList& branch, unsigned budget) {
  if (!branch.is_one_block()) return false;
  unsigned cost = 0;
  for (const Instr& instr : branch.first_block()->instrs()) {
    cost += cost_of(instr);
    if (cost > budget) return false;
  }
  return true;
}

Def* select(Builder& b, Op op, Def* condition, Def* when_true, Def* when_false) {
  if (when_true->as<Undef>()) return when_false;
  if (when_false->as<Undef>()) return when_true;
  return b.alu(op, {condition, when_true, when_false});
}

}  // namespace

bool flatten_if(If& node) {
  if (node.control() == Control::keep) return false;
  const unsigned budget = node.control() == Control::expand ? kHintedBudget : kBudget;
  if (!is_within(node.then_list(), budget) || !is_within(node.else_list(), budget)) return false;
  Builder b(Cursor::before(node));
  Def* condition = node.condition().def();
  const Op op = condition->bits() == 1 ? Op::bcsel : Op::b32csel;
  if (b.shader().lacks(op)) return false;

  Block* then_block = node.then_list().first_block();
  Block* else_block = node.else_list().first_block();
  for (Block* block : {then_block, else_block}) {
    for (Instr& instr : block->instrs()) move_instr(instr, b.cursor());
  }
  for (Phi& phi : node.block_after()->phis()) {
    b.set_source_location(phi.source_location());
    phi.replace_with(
        select(b, op, condition, phi.src_from(then_block)->def(), phi.src_from(else_block)->def()));
  }
  erase(node);
  return true;
}

}  // namespace nirvana
