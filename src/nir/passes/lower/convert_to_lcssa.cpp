// In loop-closed SSA, a value that is made in a loop is used outside it only by phis at the loop's
// exit.
#include <algorithm>
#include <span>
#include <vector>

#include "nir/passes/lower/lower.h"
#include "nir/ssa/ssa_repair.h"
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
      if (!open_loops_.empty()) {
        for (Instr& instr : block->instrs()) {
          if (instr.def()) note_uses_after_loop(*instr.def());
        }
      }
      if (Loop* next = block->following_loop()) {
        Block* exit = next->block_after();
        open_loops_.push_back({exit, dominance_.position(*exit), escapes_.size()});
      } else if (!open_loops_.empty() && block->next_block() == open_loops_.back().exit) {
        close_innermost_loop();
      }
    }
    return !uses_.empty();
  }

 private:
  struct OpenLoop {
    Block* exit;
    uint32_t exit_position;
    /// Where its own entries of escapes_ start.
    size_t first_escape;
  };
  struct Use {
    uint32_t position;
    Src* source;
  };
  /// A value that is used after the loop that it is in. Its uses are a range of uses_, in the order
  /// of the text, so each is changed once however many loops it crosses.
  struct Escape {
    Def* value;
    size_t next_use;
    size_t end_use;
  };

  void note_uses_after_loop(Def& value) {
    const size_t first = uses_.size();
    for (Src& use : value.uses()) {
      const uint32_t position = dominance_.position(*use.use_block());
      if (position >= open_loops_.back().exit_position) uses_.push_back({position, &use});
    }
    if (uses_.size() == first) return;
    std::ranges::sort(std::span(uses_).subspan(first), {}, &Use::position);
    escapes_.push_back({&value, first, uses_.size()});
  }

  /// A value that is also used after the next loop out escapes from that loop in turn.
  void close_innermost_loop() {
    const OpenLoop loop = open_loops_.back();
    open_loops_.pop_back();
    const uint32_t outer_exit = open_loops_.empty() ? UINT32_MAX : open_loops_.back().exit_position;
    size_t kept = loop.first_escape;
    for (Escape escape : std::span(escapes_).subspan(loop.first_escape)) {
      escape.value = close(*escape.value->instr(), *loop.exit);
      while (escape.next_use != escape.end_use && uses_[escape.next_use].position < outer_exit)
        uses_[escape.next_use++].source->set(escape.value);
      if (escape.next_use != escape.end_use) escapes_[kept++] = escape;
    }
    escapes_.resize(kept);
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
  /// The loops around the current block, the outermost first.
  std::vector<OpenLoop> open_loops_;
  std::vector<Escape> escapes_;
  std::vector<Use> uses_;
};

}  // namespace

bool convert_to_lcssa(Function& function) {
  const bool copied = rematerialize_derefs_in_use_blocks(function);
  return LoopCloser(function).run() || copied;
}

bool convert_to_lcssa(Shader& shader) { return for_each_body(shader, convert_to_lcssa); }

}  // namespace nirvana
