#include "nir/passes/optimize/opt_licm.h"

#include <algorithm>

namespace nirvana {
namespace {

constexpr unsigned kMostLoopsToLeave = 16;

/// Nothing is gained in front of a loop that only wraps code for the sake of its breaks.
bool can_repeat(const Loop& loop) {
  return !loop.body().last_block()->jump() || loop.has_continue_list();
}

}  // namespace

void InvariantHoister::enter(Block& block) {
  if (!loops_.empty() && block.prev() == loops_.back().loop) loops_.pop_back();
  Loop* loop = block.parent() ? block.parent()->as<Loop>() : nullptr;
  if (loop && &block == loop->header()) {
    if (positions_.empty()) positions_ = scratch_.array<uint32_t>(function_.block_count());
    loops_.push_back({loop, position_ + 1});
  }
  if (!positions_.empty()) positions_[block.index()] = ++position_;
  is_in_loop_ = loop && can_repeat(*loop);
  is_certain_to_run_ = loop && &block == loop->header();
}

bool InvariantHoister::hoist(Instr& instr) {
  const Intrinsic* intrinsic = instr.as<Intrinsic>();
  if (instr.is<Call>() || (intrinsic && !intrinsic->can_eliminate())) is_certain_to_run_ = false;
  uint32_t latest_source = 0;
  for (const Src& source : instr.srcs()) {
    latest_source = std::max(latest_source, positions_[source.def()->block()->index()]);
  }
  if (latest_source >= loops_.back().header_position) return false;
  if (!speculation_.allows(instr)) {
    const bool can_move = instr.is<Alu>() || (intrinsic && intrinsic->can_reorder());
    if (!can_move || !is_certain_to_run_) return false;
    move_instr(instr, Cursor::before(*loops_.back().loop));
    return true;
  }

  size_t outermost = loops_.size() - 1;
  for (unsigned left = 1; outermost != 0 && left < kMostLoopsToLeave; --outermost, ++left) {
    const OpenLoop& around = loops_[outermost - 1];
    if (loops_[outermost].loop->parent() != around.loop ||
        latest_source >= around.header_position) {
      break;
    }
  }
  move_instr(instr, Cursor::before(*loops_[outermost].loop));
  return true;
}

}  // namespace nirvana
