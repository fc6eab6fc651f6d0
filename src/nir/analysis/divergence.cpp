// Divergence spreads from the instructions that are its sources, along uses, to ifs, and from there
// to the phis where invocations meet again. Each value and each if is marked at most once.
#include "nirvana/analysis/divergence.h"

#include <algorithm>

#include "nir/analysis/divergence_sources.h"
#include "nir/analysis/exits.h"
#include "nir/jumps.h"

namespace nirvana {

/// Counts the instructions that may regroup invocations, which the Vulkan specification calls
/// invocation repack instructions. Any call of a function may hold one.
class Divergence::ShaderCalls {
 public:
  explicit ShaderCalls(const Function& function)
      : before_instr_(function.instr_count()), through_block_(function.block_count()) {
    for (const Block& block : function.blocks()) {
      for (const Instr& instr : block.instrs()) {
        before_instr_[instr.index()] = count_;
        const Intrinsic* intrinsic = instr.as<Intrinsic>();
        const bool is_call =
            intrinsic ? intrinsic->info().kind == IntrinsicKind::shader_call : instr.is<Call>();
        count_ += is_call ? 1 : 0;
      }
      through_block_[block.index()] = count_;
    }
  }

  bool exist() const { return count_ != 0; }
  /// Both count in the order of the text. An instruction that was made later comes after all.
  uint32_t before(const Instr& instr) const {
    return instr.index() < before_instr_.size() ? before_instr_[instr.index()] : count_;
  }
  uint32_t through(const Block& block) const { return through_block_[block.index()]; }
  bool are_in(const CfNode& node) const {
    return through(*node.block_after()->prev_block()) != through(*node.block_before());
  }

 private:
  std::vector<uint32_t> before_instr_;
  std::vector<uint32_t> through_block_;
  uint32_t count_ = 0;
};

Divergence::Divergence(const Function& function, Scope scope)
    : scope_(scope),
      graph_(function),
      values_(function.instr_count()),
      blocks_(function.block_count()),
      loops_(function.block_count()),
      nodes_(function.block_count()) {
  find_loops();
  for (const Instr& instr : function.instrs()) {
    if (instr.def() && uniformity_of(instr, scope) == Uniformity::never) mark(*instr.def());
  }
  if (is_ray_tracing(function.shader().stage())) mark_regrouping(function);
  while (!pending_.empty()) {
    const Src& use = *pending_.back();
    pending_.pop_back();
    mark_use(use);
  }
  find_divergent_blocks(function);
}

Divergence::~Divergence() = default;

/// A shader call brings together invocations from any subgroups, and from any trips of the loops
/// around it. So only what is the same in the whole dispatch stays uniform across it.
void Divergence::mark_regrouping(const Function& function) {
  auto calls = std::make_unique<ShaderCalls>(function);
  if (!calls->exist()) return;
  if (scope_ > Scope::workgroup) {
    for (const Block* block : graph_.blocks()) {
      const Loop* loop = block->next() ? block->next()->as<Loop>() : nullptr;
      if (loop && calls->are_in(*loop)) mark_phis(*loop->header());
    }
    return;
  }
  shader_calls_ = std::move(calls);
  between_subgroups_ = std::make_unique<Divergence>(function, Scope::device);
  for (const Block* block : graph_.blocks()) {
    for (const Instr& instr : block->instrs()) {
      for (const Src& use : instr.srcs()) {
        if (differs_after_regrouping(use)) pending_.push_back(&use);
      }
    }
    const If* branch = block->next() ? block->next()->as<If>() : nullptr;
    if (!branch) continue;
    const bool sides_may_meet =
        shader_calls_->are_in(*branch) && between_subgroups_->is_divergent(branch->condition());
    if (sides_may_meet || differs_after_regrouping(branch->condition())) mark_if(*branch);
  }
}

bool Divergence::differs_after_regrouping(const Src& use) const {
  if (!shader_calls_ || !between_subgroups_->is_divergent(use)) return false;
  const Def& value = *use.def();
  const Block& place = *use.use_block();
  const bool is_at_end = !use.user() || use.user()->is<Phi>();
  uint32_t passed = is_at_end ? shader_calls_->through(place) : shader_calls_->before(*use.user());
  // In a loop that the value is outside of, the calls after the use come before its next trip.
  for (const Loop* loop = loops_[place.index()]; loop && !contains(*loop, *value.block());
       loop = loops_[loop->block_before()->index()]) {
    passed = shader_calls_->through(*loop->block_after()->prev_block());
  }
  return passed != shader_calls_->before(*value.instr());
}

void Divergence::find_loops() {
  for (const Block* block : graph_.blocks()) {
    const CfNode* parent = block->parent();
    if (!parent) continue;
    const Loop* loop = parent->as<Loop>();
    loops_[block->index()] = loop ? loop : loops_[parent->block_before()->index()];
  }
}

bool Divergence::contains(const Loop& loop, const Block& block) const {
  const uint32_t position = graph_.position(block);
  return position >= graph_.position(*loop.header()) &&
         position < graph_.position(*loop.block_after());
}

bool Divergence::is_divergent(const Src& use) const {
  const Def& value = *use.def();
  if (is_divergent(value) || differs_after_regrouping(use)) return true;
  if (value.as<LoadConst>()) return false;
  const Block& place = use.user() ? *use.user()->block() : *use.use_block();
  for (const Loop* loop = loops_[value.block()->index()]; loop && !contains(*loop, place);
       loop = loops_[loop->block_before()->index()]) {
    if (state(*loop).has_divergent_break) return true;
  }
  return false;
}

void Divergence::mark(const Def& value) {
  if (values_[value.index()]) return;
  values_[value.index()] = true;
  for (const Src& use : value.uses()) pending_.push_back(&use);
}

void Divergence::mark_phis(const Block& block) {
  for (const Phi& phi : block.phis()) mark(*phi.def());
}

void Divergence::mark_use(const Src& use) {
  const Instr* user = use.user();
  if (!user) return mark_if(*use.user_if());
  if (!user->def()) return;
  const Uniformity uniformity = uniformity_of(*user, scope_);
  const bool is_ignored = uniformity == Uniformity::always ||
                          (uniformity == Uniformity::follows_index && &use != &user->srcs()[1]);
  if (!is_ignored) mark(*user->def());
}

void Divergence::mark_if(const If& branch) {
  NodeState& known = state(branch);
  if (known.is_split) return;
  known.is_split = true;
  if (graph_.predecessors(*branch.block_after()).size() > 1) mark_phis(*branch.block_after());
  if (known.is_scanned) return;
  known.is_scanned = true;

  // The jumps in an inner loop do not leave the if.
  for (const Block* block = branch.then_list().first_block(); block != branch.block_after();) {
    mark_jump(*block);
    const CfNode* inner = block->next();
    const bool skips = inner && (inner->as<Loop>() || state(*inner).is_scanned);
    if (inner && !skips) state(*inner).is_scanned = true;
    block = skips ? inner->block_after() : block->next_block();
  }
}

void Divergence::mark_jump(const Block& block) {
  const Loop* loop = loops_[block.index()];
  if (ends_in(block, JumpKind::break_)) mark_break(*loop);
  if (!ends_in(block, JumpKind::continue_) || state(*loop).has_divergent_continue) return;
  state(*loop).has_divergent_continue = true;
  mark_phis(*loop->continue_target());
  // Those that have continued miss a later break.
  mark_break(*loop);
}

void Divergence::mark_break(const Loop& loop) {
  if (state(loop).has_divergent_break) return;
  state(loop).has_divergent_break = true;
  mark_phis(*loop.block_after());
  for (const Block& block : blocks_in(loop)) {
    for (const Instr& instr : block.instrs()) {
      if (!instr.def() || instr.is<LoadConst>() || is_divergent(*instr.def())) continue;
      for (const Src& use : instr.def()->uses()) {
        if (!contains(loop, *use.use_block())) pending_.push_back(&use);
      }
    }
  }
}

void Divergence::find_divergent_blocks(const Function& function) {
  const FunctionExits exits(function);
  const bool starts_divergent = &function != function.shader().entry_point();
  const std::span<const Block* const> blocks = graph_.blocks();
  size_t first_after_exit = starts_divergent ? 0 : blocks.size();
  for (const Block* block : blocks) {
    const CfNode* parent = block->parent();
    const bool is_split = parent && (blocks_[parent->block_before()->index()] ||
                                     state(*parent).is_split || state(*parent).has_divergent_break);
    blocks_[block->index()] = is_split;
    if (first_after_exit < blocks.size()) continue;
    if (!exits.may_leave_within(*block) && !(is_split && FunctionExits::leaves_at_end(*block)))
      continue;
    // Once some invocations have left, all later blocks miss them, and so do the loops around.
    const Block* first = block;
    while (const Loop* loop = loops_[first->index()]) {
      first_after_exit = graph_.position(*loop->header());
      first = loop->block_before();
    }
    first_after_exit = std::min<size_t>(first_after_exit, graph_.position(*block));
  }
  for (const Block* block : blocks.subspan(first_after_exit)) blocks_[block->index()] = true;
}

}  // namespace nirvana
