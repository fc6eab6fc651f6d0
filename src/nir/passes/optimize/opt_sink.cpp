// Moves a computation into the branch that holds all its uses, so that other paths skip it.
#include <algorithm>

#include "nir/offset_access.h"
#include "nirvana/pass.h"
#include "nirvana/passes/optimize.h"

namespace nirvana {
namespace {

/// A use that lies more levels below its value is not followed.
constexpr unsigned kMostLevelsToSink = 64;

/// Interpolation and texturing stay, because they may take derivatives.
bool can_sink(Instr& instr) {
  if (Intrinsic* load = instr.as<Intrinsic>()) {
    return load->can_reorder() &&
           (load->op() == IntrinsicOp::load_deref || OffsetAccess::of(*load));
  }
  return instr.is<Alu>() || instr.is<Deref>() || instr.is<LoadConst>() || instr.is<Undef>();
}

/// The last block before all uses of a value, in the innermost branch that holds them all. It lies
/// in no loop that the value is not in. Null if there is no such branch. Blocks are numbered in the
/// order of the text.
Block* block_to_sink_into(Def& value) {
  Block* first = nullptr;
  uint32_t last = 0;
  for (Src& use : value.uses()) {
    Block* block = use.use_block();
    if (!first || block->index() < first->index()) first = block;
    last = std::max(last, block->index());
  }

  Block* best = nullptr;
  CfNode* node = first;
  for (unsigned level = 0; node && level < kMostLevelsToSink; ++level, node = node->parent()) {
    if (node->list() == value.block()->list()) return best;
    if (!node->parent() || node->parent()->as<Loop>()) {
      best = nullptr;
    } else if (!best && last <= node->list()->last_block()->index()) {
      best = node == first ? first : node->block_before();
    }
  }
  return nullptr;
}

/// The walk goes backwards, so a value follows the users that have already moved.
bool sink_in(Function& function) {
  function.renumber();
  bool progress = false;
  for (Block& block : function.blocks_reversed()) {
    for (Instr& instr : block.instrs().reversed()) {
      Block* to = instr.def() && can_sink(instr) ? block_to_sink_into(*instr.def()) : nullptr;
      if (!to) continue;
      move_instr(instr, Cursor::start_of(*to));
      progress = true;
    }
  }
  return progress;
}

}  // namespace

bool opt_sink(Shader& shader) { return for_each_body(shader, sink_in); }

}  // namespace nirvana
