#pragma once

#include "nirvana/control_flow.h"

namespace nirvana {

/// Calls `visit(Block&)` for the blocks of a list, but not for those of the loops in it: so for
/// each block whose break or continue belongs to the loop around the list.
template <typename List, typename Visit>
void for_each_block_outside_loops(List& list, Visit visit) {
  for (auto* block = list.first_block();;) {
    visit(*block);
    if (block == list.last_block()) return;
    auto* inner = block->next() ? block->next()->template as<Loop>() : nullptr;
    block = inner ? inner->block_after() : block->next_block();
  }
}

inline bool ends_in(const Block& block, JumpKind kind) {
  return block.jump() && block.jump()->jump_kind() == kind;
}

/// How many jumps of that kind belong to the loop, and not to a loop in it.
inline unsigned count_jumps(const Loop& loop, JumpKind kind) {
  unsigned count = 0;
  const auto visit = [&](const Block& block) { count += ends_in(block, kind) ? 1 : 0; };
  for_each_block_outside_loops(loop.body(), visit);
  if (loop.has_continue_list()) for_each_block_outside_loops(loop.continue_list(), visit);
  return count;
}

inline bool has_break(const Loop& loop) {
  // Most loops begin with their test, which spares the search.
  const If* test = loop.header()->following_if();
  return (test && (ends_in(*test->else_list().last_block(), JumpKind::break_) ||
                   ends_in(*test->then_list().last_block(), JumpKind::break_))) ||
         count_jumps(loop, JumpKind::break_) != 0;
}

}  // namespace nirvana
