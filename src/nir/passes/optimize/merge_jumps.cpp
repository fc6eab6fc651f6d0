#include "nir/passes/optimize/merge_jumps.h"

#include <vector>

#include "nir/jumps.h"
#include "nir/passes/optimize/rules.h"

namespace nirvana {
namespace {

/// Each merge nests code one level deeper, so a loop with many jumps, or one that is itself nested
/// deeply, is left as it is.
constexpr unsigned kMostMergedJumps = 64;
constexpr unsigned kMostLevelsAroundLoop = 16;
/// How many ifs deep the search for jumps goes.
constexpr unsigned kMostLevelsInLoop = 16;

class JumpMerger {
 public:
  JumpMerger(Loop& loop, JumpKind kind) : loop_(loop), kind_(kind) {}

  /// Later ifs come first, so that a list still ends in its jump when an earlier one is met.
  bool merge_in(CfList& list, unsigned level) {
    bool progress = false;
    for (CfNode* node = list.last_block()->prev(); node; node = node->prev()->prev()) {
      If* branch = node->as<If>();
      if (!branch || level == kMostLevelsInLoop) continue;
      progress |= merge_in(branch->then_list(), level + 1);
      progress |= merge_in(branch->else_list(), level + 1);
      progress |= leads_to_target(list) && merge_at(*branch);
    }
    return progress;
  }

 private:
  Block& target() {
    return kind_ == JumpKind::break_ ? *loop_.block_after() : *loop_.continue_target();
  }

  bool leads_to_target(const CfList& list) const {
    if (list.last_block()->jump()) return ends_in(*list.last_block(), kind_);
    return kind_ == JumpKind::continue_ && &list == &loop_.body();
  }

  /// Takes from the target's phis what they get from the end of a list.
  std::vector<Def*> take_values(CfList& list) {
    std::vector<Def*> values;
    for (Phi& phi : target().phis()) {
      values.push_back(phi.src_from(list.last_block())->def());
      phi.remove_src(list.last_block());
    }
    return values;
  }

  bool merge_at(If& node) {
    const bool then_jumps = leads_to_target(node.then_list());
    if (!then_jumps && !leads_to_target(node.else_list())) return false;
    CfList& jumping = then_jumps ? node.then_list() : node.else_list();
    CfList& other = then_jumps ? node.else_list() : node.then_list();
    CfList& list = *node.list();
    const Jump* other_jump = other.last_block()->jump();
    // If both branches jump, nothing reaches the rest of the list, and it must be empty.
    const Block& after = *node.block_after();
    if (other_jump && (after.next() || after.instrs().first() != after.jump())) return false;

    for (Phi& phi : node.block_after()->phis()) phi.replace_with(phi.src(0));
    const std::vector<Def*> early = take_values(jumping);
    std::vector<Def*> late = take_values(list);
    jumping.last_block()->jump()->remove();
    if (!other_jump) {
      move_range(Cursor::after(node), Cursor::before_jump(*list.last_block()),
                 Cursor::end_of(other));
    } else if (leads_to_target(other)) {
      late = take_values(other);
      other.last_block()->jump()->remove();
    } else {
      late = early;
    }

    Builder b(Cursor::after(node));
    size_t i = 0;
    for (Phi& phi : target().phis()) {
      Def* value = early[i];
      if (value != late[i]) {
        value = then_jumps ? b.if_phi(&node, value, late[i]) : b.if_phi(&node, late[i], value);
      }
      phi.add_src(list.last_block(), value);
      ++i;
    }
    return true;
  }

  Loop& loop_;
  JumpKind kind_;
};

}  // namespace

bool merge_jumps(Loop& loop, JumpKind kind) {
  unsigned levels = 0;
  for (const CfNode* node = loop.parent(); node; node = node->parent()) {
    if (++levels > kMostLevelsAroundLoop) return false;
  }
  const unsigned count = count_jumps(loop, kind);
  return count != 0 && count <= kMostMergedJumps && JumpMerger(loop, kind).merge_in(loop.body(), 0);
}

bool simplify_jumps(Loop& loop) {
  bool progress = merge_jumps(loop, JumpKind::continue_);
  if (ends_in(*loop.body().last_block(), JumpKind::break_) && !loop.has_continue_list() &&
      count_jumps(loop, JumpKind::continue_) == 0) {
    progress |= merge_jumps(loop, JumpKind::break_);
  }
  return progress;
}

}  // namespace nirvana
