#include "nir/ssa/merge_jumps.h"

#include <vector>

#include "nir/jumps.h"
#include "nirvana/builder.h"

namespace nirvana {
namespace {

/// Each merge nests code one level deeper, so a loop with many jumps, or one that is itself nested
/// deeply, is left as it is.
constexpr unsigned kMostMergedJumps = 64;
constexpr unsigned kMostLevelsAroundLoop = 16;
/// How many ifs deep the search for jumps goes.
constexpr unsigned kMostLevelsInLoop = 16;

/// An if, and one of its branches that is singled out.
struct Fork {
  CfList& chosen() const { return is_then ? node.then_list() : node.else_list(); }
  CfList& other() const { return is_then ? node.else_list() : node.then_list(); }

  /// The value after the if, from those at the ends of the chosen branch and the other.
  Def* join(Builder& b, Def* from_chosen, Def* from_other) const {
    if (from_chosen == from_other) return from_chosen;
    return is_then ? b.if_phi(&node, from_chosen, from_other)
                   : b.if_phi(&node, from_other, from_chosen);
  }

  /// The chosen branch ends in a jump. Removes that, and moves what follows the if, up to any last
  /// jump, to the end of the other branch.
  void replace_jump_by_nesting() const {
    chosen().last_block()->jump()->remove();
    move_range(Cursor::after(node), Cursor::before_jump(*node.list()->last_block()),
               Cursor::end_of(other()));
  }

  If& node;
  bool is_then;
};

class JumpMerger {
 public:
  JumpMerger(Loop& loop, JumpKind kind, bool may_lift)
      : loop_(loop), kind_(kind), may_lift_(may_lift) {}

  void run() {
    unsigned levels = 0;
    for (const CfNode* node = loop_.parent(); node; node = node->parent()) {
      if (++levels > kMostLevelsAroundLoop) return;
    }
    const unsigned count = count_jumps(loop_, kind_);
    if (count != 0 && count <= kMostMergedJumps) merge_in(loop_.body(), 0);
  }

  bool has_merged() const { return has_merged_; }
  bool has_lifted() const { return has_lifted_; }

 private:
  /// Later ifs come first, so that a list still ends in its jump when an earlier one is met.
  void merge_in(CfList& list, unsigned level) {
    for (CfNode* node = list.last_block()->prev(); node; node = node->prev()->prev()) {
      If* branch = node->as<If>();
      if (!branch || level == kMostLevelsInLoop) continue;
      CfNode* next = branch->block_after()->next();
      merge_in(branch->then_list(), level + 1);
      merge_in(branch->else_list(), level + 1);
      // The jumps that have been lifted out of it now stand between it and the next node.
      const auto before = [](CfNode* later) { return later->prev()->prev(); };
      CfNode* last = next ? before(next) : list.last_block()->prev();
      for (; last != branch; last = before(last)) visit(*last->as<If>());
      visit(*branch);
    }
  }

  void visit(If& node) {
    const bool then_jumps = leads_to_target(node.then_list());
    if (!then_jumps && !leads_to_target(node.else_list())) return;
    const Fork fork = {node, then_jumps};
    if (leads_to_target(*node.list())) {
      has_merged_ |= merge(fork);
    } else if (may_lift_) {
      has_lifted_ |= lift(fork);
    }
  }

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

  /// Only one branch of the if reaches the block after it.
  static void remove_phis_after(If& node) {
    for (Phi& phi : node.block_after()->phis()) phi.replace_with(phi.src(0));
  }

  bool merge(const Fork& fork) {
    CfList& list = *fork.node.list();
    Jump* other_jump = fork.other().last_block()->jump();
    // If both branches jump, nothing reaches the rest of the list, and it must be empty.
    const Block& after = *fork.node.block_after();
    if (other_jump && (after.next() || after.instrs().first() != after.jump())) return false;

    remove_phis_after(fork.node);
    const std::vector<Def*> early = take_values(fork.chosen());
    std::vector<Def*> late = take_values(list);
    if (!other_jump) {
      fork.replace_jump_by_nesting();
    } else {
      const bool is_alike = leads_to_target(fork.other());
      late = is_alike ? take_values(fork.other()) : early;
      if (is_alike) other_jump->remove();
      fork.chosen().last_block()->jump()->remove();
    }

    Builder b(Cursor::after(fork.node));
    size_t i = 0;
    for (Phi& phi : target().phis()) {
      phi.add_src(list.last_block(), fork.join(b, early[i], late[i]));
      ++i;
    }
    return true;
  }

  /// Replaces the jump by one that follows the if around it.
  bool lift(const Fork& inner) {
    CfList& list = *inner.node.list();
    If* around = list.owner()->as<If>();
    if (!around) return false;
    const Fork outer = {*around, &list == &around->then_list()};
    if (inner.other().last_block()->jump() || list.last_block()->jump() ||
        outer.other().last_block()->jump()) {
      return false;
    }

    remove_phis_after(inner.node);
    std::vector<Def*> values = take_values(inner.chosen());
    inner.replace_jump_by_nesting();
    Builder b(Cursor::before(*around));
    for (Phi& phi : around->block_after()->phis()) {
      Src& source = *phi.src_from(list.last_block());
      source.set(inner.join(b, b.undef(phi.def()->shape()), source.def()));
    }
    const auto carry_out = [&](Def* on_jump, Def* otherwise) {
      return outer.join(b, inner.join(b, on_jump, otherwise), otherwise);
    };
    for (Def*& value : values) value = carry_out(value, b.undef(value->shape()));
    Def* no = b.imm_bool(false);
    Def* has_jumped = carry_out(b.imm_bool(true), no);

    b.set_cursor(Cursor::after(*around));
    b.push_if(has_jumped);
    Block* from = b.jump(kind_)->block();
    auto value = values.begin();
    for (Phi& phi : target().phis()) phi.add_src(from, *value++);
    return true;
  }

  Loop& loop_;
  JumpKind kind_;
  bool may_lift_;
  bool has_merged_ = false;
  bool has_lifted_ = false;
};

}  // namespace

bool merge_jumps(Loop& loop, JumpKind kind) {
  JumpMerger merger(loop, kind, false);
  merger.run();
  return merger.has_merged();
}

bool merge_nested_continues(Loop& loop) {
  // A lifted continue can only be merged with the end of the body.
  const Block& last = *loop.body().last_block();
  JumpMerger merger(loop, JumpKind::continue_, !last.jump() || ends_in(last, JumpKind::continue_));
  merger.run();
  return merger.has_lifted();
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
