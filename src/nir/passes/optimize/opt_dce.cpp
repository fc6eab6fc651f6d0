// Dead code elimination, by marking what is live and sweeping the rest.
//
// The walk goes backwards, so it meets each use before its value, and knows whether a value is live
// when it gets there. The exception is a loop's phi, which uses a value that the walk has already
// passed. Such values are revived through a work list.
//
// An if or a loop is live if anything in it is, or a phi after it. A live if needs its condition,
// and a live loop needs the ifs around its jumps.
#include "nir/jumps.h"
#include "nir/passes/optimize/memory_access.h"
#include "nir/passes/optimize/optimize.h"
#include "nir/scratch.h"

namespace nirvana {
namespace {

bool has_effect(const Instr& instr) {
  const Intrinsic* intrinsic = instr.as<Intrinsic>();
  return intrinsic ? !intrinsic->can_eliminate() : instr.is<Call>();
}

/// Whether it reads memory in a way that another invocation's write can change at any time.
bool can_see_other_invocations(const Intrinsic& load) {
  if (load.info().kind != IntrinsicKind::load) return load.info().kind == IntrinsicKind::atomic;
  const Deref* from = load.op() == IntrinsicOp::load_deref ? load.deref() : nullptr;
  if (has(from ? from->modes() : load.info().modes, kWorkgroupMemory)) return true;
  const Variable* variable = from ? from->root_variable() : nullptr;
  const Access declared = variable ? variable->data().access : Access::none;
  return load.has_index(Index::access) && has(load.access() | declared, kOrderedAccess);
}

class DeadCode {
 public:
  DeadCode(Function& function, bool control_flow)
      : function_(function),
        removes_nodes_(control_flow),
        states_(scratch_.array<State>(function.instr_count())),
        is_node_live_(scratch_.array<bool>(function.block_count())) {}

  Progress run() {
    for (Block& block : function_.blocks_reversed()) {
      if (block.next()) visit(*block.next());
      for (Instr& instr : block.instrs().reversed()) visit(instr);
      if (const Loop* loop = block.prev() ? block.prev()->as<Loop>() : nullptr)
        open_loops_.push_back(loop);
      while (!revived_.empty() || !live_loops_.empty()) catch_up();
    }
    return sweep();
  }

 private:
  enum class State : uint8_t {
    unseen,
    passed,  ///< The walk has passed it, and found no live use so far.
    live,
  };

  void visit(CfNode& node) {
    Loop* loop = node.as<Loop>();
    if (loop) open_loops_.pop_back();
    // Code after a loop that never ends must stay unreachable.
    if (!removes_nodes_ || (loop && !has_break(*loop))) mark(&node);
    if (!is_live(node)) passed_nodes_.push_back(&node);
  }

  void visit(Instr& instr) {
    State& state = states_[instr.index()];
    if (state == State::live || has_effect(instr)) {
      state = State::live;
      return mark_needs_of(instr);
    }
    if (const Jump* jump = instr.as<Jump>()) {
      if (jump->jump_kind() != JumpKind::break_) mark(instr.block()->parent());
      return;
    }
    // The loop may be waiting for another invocation.
    const Intrinsic* load = open_loops_.empty() ? nullptr : instr.as<Intrinsic>();
    if (load && can_see_other_invocations(*load)) mark(open_loops_.back());
    state = State::passed;
    passed_.push_back(&instr);
  }

  void mark(const Def& value) {
    State& state = states_[value.index()];
    if (state == State::passed) revived_.push_back(value.instr());
    state = State::live;
  }

  void mark_needs_of(const Instr& instr) {
    for (const Src& source : instr.srcs()) mark(*source.def());
    if (!removes_nodes_) return;
    const Block& block = *instr.block();
    mark(instr.is<Phi>() && block.prev() ? block.prev() : block.parent());
  }

  bool& is_live(const CfNode& node) { return is_node_live_[node.block_before()->index()]; }

  void mark(const CfNode* node) {
    for (; node && !is_live(*node); node = node->parent()) {
      is_live(*node) = true;
      if (const If* branch = node->as<If>()) {
        mark(*branch->condition().def());
      } else if (removes_nodes_) {
        live_loops_.push_back(node->as<Loop>());
      }
    }
  }

  /// Follows the needs of one revived instruction, or of one loop that has become live.
  void catch_up() {
    if (!revived_.empty()) return mark_needs_of(*revived_.pop_back());
    const Loop& loop = *live_loops_.pop_back();
    const auto mark_jump = [&](const Block& block) {
      if (block.jump()) mark(block.parent());
    };
    for_each_block_outside_loops(loop.body(), mark_jump);
    if (loop.has_continue_list()) for_each_block_outside_loops(loop.continue_list(), mark_jump);
  }

  Progress sweep() {
    Progress progress;
    for (Instr* instr : passed_) {
      if (states_[instr->index()] == State::live) continue;
      instr->remove();
      progress.changed = true;
    }
    // A node is known by the block before it, which erasing may change. So this comes first.
    for (CfNode*& node : passed_nodes_) {
      if (is_live(*node)) node = nullptr;
    }
    while (!passed_nodes_.empty()) {
      CfNode* node = passed_nodes_.pop_back();
      if (!node || !node->list()) continue;
      const CfList& list = *node->list();
      erase(*node);
      progress.changed = true;
      // The if around it may now be small enough to become selects.
      progress.invites_more |= list.is_one_block() && list.owner() && list.owner()->as<If>();
    }
    return progress;
  }

  Function& function_;
  bool removes_nodes_;
  Scratch scratch_;
  std::span<State> states_;
  /// For each if and loop, by the index of the block before it.
  std::span<bool> is_node_live_;
  ArenaVector<Instr*> passed_{scratch_};
  ArenaVector<CfNode*> passed_nodes_{scratch_};
  ArenaVector<const Instr*> revived_{scratch_};
  /// The loops around the walk, innermost last.
  ArenaVector<const Loop*> open_loops_{scratch_};
  ArenaVector<const Loop*> live_loops_{scratch_};
};

/// Without control flow there are no cycles, and the use lists tell all.
bool remove_unused(Block& block) {
  bool progress = false;
  for (Instr& instr : block.instrs().reversed()) {
    if (!instr.def() || instr.def()->is_used() || has_effect(instr)) continue;
    instr.remove();
    progress = true;
  }
  return progress;
}

}  // namespace

Progress remove_dead_code(Function& function, bool control_flow) {
  if (function.body().is_one_block()) return {.changed = remove_unused(*function.start_block())};
  return DeadCode(function, control_flow).run();
}

}  // namespace nirvana
