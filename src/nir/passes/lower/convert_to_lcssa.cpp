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

  /// A phi that it makes comes later in the text, and is met in turn for the next loop out.
  bool run() {
    std::vector<Loop*> open;
    for (const Block* analyzed : dominance_.blocks()) {
      Block* block = b_.function().edit(analyzed);
      if (!open.empty() && open.back()->block_after() == block) open.pop_back();
      if (!open.empty()) close_values_of(*block, *open.back());
      if (Loop* next = block->next() ? block->next()->as<Loop>() : nullptr) open.push_back(next);
    }
    return progress_;
  }

 private:
  void close_values_of(Block& block, Loop& loop) {
    const uint32_t end = dominance_.position(*loop.block_after());
    for (Instr& instr : block.instrs()) {
      if (!instr.def()) continue;
      Def* closed = nullptr;
      for (Src& use : instr.def()->uses()) {
        if (dominance_.position(*use.use_block()) < end) continue;
        if (!closed) closed = close(instr, *loop.block_after());
        use.set(closed);
        progress_ = true;
      }
    }
  }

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
  bool progress_ = false;
};

}  // namespace

bool convert_to_lcssa(Function& function) {
  const bool copied = rematerialize_derefs_in_use_blocks(function);
  return LoopCloser(function).run() || copied;
}

bool convert_to_lcssa(Shader& shader) { return for_each_body(shader, convert_to_lcssa); }

}  // namespace nirvana
