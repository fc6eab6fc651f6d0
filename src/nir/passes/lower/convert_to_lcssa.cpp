// In loop-closed SSA, a value that is made in a loop is used outside it only by phis at the loop's
// exit.
#include <algorithm>
#include <vector>

#include "nir/passes/lower/lower.h"
#include "nir/passes/ssa_repair.h"
#include "nirvana/dominance.h"
#include "nirvana/pass.h"

namespace nirvana {
namespace {

class LoopCloser {
 public:
  explicit LoopCloser(Function& function) : b_(function), dominance_(function) {}

  bool run() {
    for (const Block* analyzed : dominance_.blocks()) {
      Block* block = b_.function().edit(analyzed);
      if (!exits_.empty() && exits_.back() == block) exits_.pop_back();
      if (!exits_.empty()) {
        for (Instr& instr : block->instrs()) {
          if (instr.def()) close_uses_of(*instr.def());
        }
      }
      if (Loop* next = block->following_loop()) exits_.push_back(next->block_after());
    }
    return progress_;
  }

 private:
  /// Each use goes straight to the phi after the outermost loop that it lies outside of, so it is
  /// changed once however many loops it crosses.
  void close_uses_of(Def& value) {
    closed_.assign(1, &value);
    for (Src& use : value.uses()) {
      const uint32_t position = dominance_.position(*use.use_block());
      const auto is_passed = [&](const Block* exit) {
        return dominance_.position(*exit) <= position;
      };
      if (!is_passed(exits_.back())) continue;
      const auto loops_left = static_cast<size_t>(
          std::partition_point(exits_.rbegin(), exits_.rend(), is_passed) - exits_.rbegin());
      while (closed_.size() <= loops_left)
        closed_.push_back(close(*closed_.back()->instr(), *exits_[exits_.size() - closed_.size()]));
      use.set(closed_[loops_left]);
      progress_ = true;
    }
  }

  /// The instruction's value as the code after a loop gets it. A constant needs no phi.
  Def* close(Instr& instr, Block& exit) {
    if (instr.is<LoadConst>() || instr.is<Undef>()) {
      b_.set_cursor(Cursor::start_of(exit));
      return b_.copy(instr)->def();
    }
    const Block& home = *instr.block();
    Phi* phi = b_.phi(exit, instr.def()->shape());
    for (const Block* predecessor : dominance_.predecessors(exit)) {
      Block* from = b_.function().edit(predecessor);
      // It may fail to reach only where code is unreachable.
      const bool reaches = dominance_.dominates(home, *from) &&
                           dominance_.position(home) <= dominance_.position(*from);
      b_.set_cursor(Cursor::before_jump(*from));
      phi->add_src(from, reaches ? instr.def() : b_.undef(phi->def()->shape()));
    }
    return phi->def();
  }

  Builder b_;
  Dominance dominance_;
  /// The blocks after the loops around the current block, the outermost first.
  std::vector<Block*> exits_;
  /// The current value, and then what stands for it after one, two and more of those loops.
  std::vector<Def*> closed_;
  bool progress_ = false;
};

}  // namespace

bool convert_to_lcssa(Function& function) {
  const bool copied = rematerialize_derefs_in_use_blocks(function);
  return LoopCloser(function).run() || copied;
}

bool convert_to_lcssa(Shader& shader) { return for_each_body(shader, convert_to_lcssa); }

}  // namespace nirvana
