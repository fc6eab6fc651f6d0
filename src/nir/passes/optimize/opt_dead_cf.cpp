#include "nir/jumps.h"
#include "nir/passes/optimize/rules.h"

namespace nirvana {
namespace {

/// Gives each phi the value that it has when control comes from that predecessor.
void resolve_phis(Block& block, Block& predecessor) {
  for (Phi& phi : block.phis()) phi.replace_with(phi.src_from(&predecessor)->def());
}

/// Puts one of a node's lists in its place.
void replace_by_list(CfNode& node, CfList& list) {
  resolve_phis(*list.first_block(), *node.block_before());
  move_range(Cursor::start_of(list), Cursor::end_of(list), Cursor::before(node));
  // A jump at the list's end has taken the node away, with all that followed.
  if (node.list()) erase(node);
}

bool can_be_left_at_end(const CfNode& node) {
  if (const If* branch = node.as<If>()) {
    return !branch->then_list().last_block()->jump() || !branch->else_list().last_block()->jump();
  }
  return has_break(*node.as<Loop>());
}

}  // namespace

bool inline_constant_if(If& node) {
  const std::optional<uint64_t> condition = node.condition().def()->constant();
  if (!condition) return false;
  CfList& taken = *condition ? node.then_list() : node.else_list();
  if (!taken.last_block()->jump()) resolve_phis(*node.block_after(), *taken.last_block());
  replace_by_list(node, taken);
  return true;
}

bool runs_once(const Loop& loop) {
  return ends_in(*loop.body().last_block(), JumpKind::break_) && !loop.has_continue_list() &&
         count_jumps(loop, JumpKind::break_) == 1 && count_jumps(loop, JumpKind::continue_) == 0;
}

void inline_loop_body(Loop& loop) {
  Block& last = *loop.body().last_block();
  resolve_phis(*loop.block_after(), last);
  last.jump()->remove();
  replace_by_list(loop, loop.body());
}

bool erase_unreachable_after(CfNode& node) {
  if (can_be_left_at_end(node)) return false;
  // A last jump stays, because without it the block would be a new predecessor of another.
  const Cursor begin = Cursor::after(node);
  const Cursor end = Cursor::before_jump(*node.list()->last_block());
  if (begin.block() == end.block() && begin.next() == end.next()) return false;
  erase_range(begin, end);
  return true;
}

}  // namespace nirvana
