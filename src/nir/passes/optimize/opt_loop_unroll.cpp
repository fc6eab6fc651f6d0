// A counted loop is replaced by copies of its body, inside a loop of one trip that takes the
// breaks. Folding then removes the exits that are decided. The others become nested ifs, and the
// wrapping loop goes.
#include <algorithm>
#include <vector>

#include "nir/analysis/trip_count.h"
#include "nir/clone.h"
#include "nir/jumps.h"
#include "nir/passes/lower/lower.h"
#include "nir/passes/optimize/optimize.h"
#include "nirvana/pass.h"

namespace nirvana {
namespace {

/// A round unrolls one level of a nest, and may make the next one counted.
constexpr unsigned kMostUnrollRounds = 4;
/// How much wider the limits are for a loop that asks to be unrolled.
constexpr uint32_t kRequestedFactor = 8;

struct CountedLoop {
  Loop* loop;
  uint32_t copies;
};

struct LoopSize {
  uint64_t instructions = 0;
  /// Unrolling may then turn the array into SSA values.
  bool indexes_local_array = false;
};

/// The block's share of a loop's size. In `gives_index`, by block, it marks those that make an
/// index into a local array.
uint64_t measure(const Block& block, std::vector<bool>& gives_index) {
  uint64_t size = 1;
  for (const Instr& instr : block.instrs()) {
    const Deref* deref = instr.as<Deref>();
    if (deref && deref->modes() == Mode::function_temp && deref->array_index())
      gives_index[deref->array_index()->block()->index()] = true;
    if (!instr.is<LoadConst>() && !instr.is<Phi>()) ++size;
  }
  return size;
}

uint64_t trips_within_limits(const Loop& loop, const OptLoopUnrollOptions& limits,
                             const LoopSize& size) {
  const bool is_requested = loop.control() == Control::expand;
  const uint64_t room = uint64_t{limits.max_instructions} *
                        (is_requested || size.indexes_local_array ? kRequestedFactor : 1);
  return std::min(uint64_t{limits.max_trips} * (is_requested ? kRequestedFactor : 1),
                  room / size.instructions);
}

/// The number of copies that replace the loop, if the limits allow that. They are taken from
/// `budget`.
std::optional<uint32_t> copies_for(const Loop& loop, const LoopSize& size,
                                   const OptLoopUnrollOptions& limits, uint64_t& budget) {
  if (loop.control() == Control::keep || loop.body().last_block()->jump()) return std::nullopt;
  const uint64_t wanted =
      limits.trips_for ? limits.trips_for(loop) : trips_within_limits(loop, limits, size);
  const uint64_t trips = std::min(wanted, budget / size.instructions);
  if (trips == 0) return std::nullopt;
  // The last trip often only finds that the loop is over.
  const std::optional<uint32_t> copies = most_trips(loop, static_cast<uint32_t>(trips + 1));
  if (copies) budget -= std::min(budget, *copies * size.instructions);
  return copies;
}

/// None of them holds another.
std::vector<CountedLoop> find_counted_loops(Function& function, const OptLoopUnrollOptions& limits,
                                            uint64_t& budget) {
  std::vector<CountedLoop> found;
  /// How things stood when a loop began. A loop's size is a difference of the running total, so
  /// each block is measured once however deep it lies.
  struct Start {
    size_t found_count;
    uint64_t total_size;
  };
  std::vector<Start> starts;
  std::vector<bool> gives_index(function.block_count());
  uint64_t total_size = 0;
  for (Block& block : function.blocks()) {
    if (Loop* ended = block.prev() ? block.prev()->as<Loop>() : nullptr) {
      const Start start = starts.back();
      starts.pop_back();
      const LoopSize size = {total_size - start.total_size, gives_index[ended->header()->index()]};
      const bool holds_another = found.size() != start.found_count;
      const std::optional<uint32_t> copies =
          holds_another ? std::nullopt : copies_for(*ended, size, limits, budget);
      if (copies) found.push_back({ended, *copies});
    }
    if (!starts.empty()) total_size += measure(block, gives_index);
    if (block.following_loop()) starts.push_back({found.size(), total_size});
  }
  return found;
}

std::vector<Block*> breaks_of(Loop& loop) {
  std::vector<Block*> blocks;
  for_each_block_outside_loops(loop.body(), [&](Block& block) {
    if (ends_in(block, JumpKind::break_)) blocks.push_back(&block);
  });
  return blocks;
}

/// Appends what the block's phis get from a predecessor, as the current copy has it.
void append_phi_values(Block& block, Block& predecessor, const Cloner& cloner,
                       std::vector<Def*>& values) {
  for (Phi& phi : block.phis()) values.push_back(cloner.mapped(phi.src_from(&predecessor)->def()));
}

/// Each value leaves the loop through a phi.
void unroll(Loop& loop, uint32_t copies, Cloner& cloner) {
  Builder b(Cursor::before(loop));
  Loop& wrapper = *b.push_loop();
  const std::vector<Block*> breaks = breaks_of(loop);
  std::vector<Def*> carried;
  // For each break of each copy: a value for each phi after the loop.
  std::vector<Def*> results;

  append_phi_values(*loop.header(), *loop.block_before(), cloner, carried);
  for (uint32_t copy = 0; copy < copies; ++copy) {
    size_t i = 0;
    for (const Phi& phi : loop.header()->phis()) cloner.map(*phi.def(), carried[i++]);
    cloner.clone(Cursor::start_of(loop.body()), Cursor::end_of(loop.body()), b);
    for (Block* exit : breaks) append_phi_values(*loop.block_after(), *exit, cloner, results);
    carried.clear();
    append_phi_values(*loop.header(), *loop.body().last_block(), cloner, carried);
    cloner.reset();
  }
  // No invocation gets this far.
  for (const Phi& phi : loop.block_after()->phis()) results.push_back(b.undef(phi.def()->shape()));
  b.jump(JumpKind::break_);

  std::vector<Phi*> new_phis;
  for (const Phi& phi : loop.block_after()->phis()) {
    new_phis.push_back(b.phi(*wrapper.block_after(), phi.def()->shape()));
  }
  auto result = results.begin();
  for (Block* exit : breaks_of(wrapper)) {
    for (Phi* phi : new_phis) phi->add_src(exit, *result++);
  }
  auto replacement = new_phis.begin();
  for (Phi& phi : loop.block_after()->phis()) phi.replace_with((*replacement++)->def());
  erase(loop);
}

}  // namespace

uint64_t unrolling_budget(const Shader& shader) {
  constexpr uint64_t kLeastBudget = 1 << 16;
  constexpr uint64_t kMostBudget = 1 << 18;
  uint64_t size = 0;
  for (const Function& function : shader.functions()) size += function.instr_count();
  return std::clamp(8 * size, kLeastBudget, kMostBudget);
}

bool unroll_counted_loops(Function& function, const OptLoopUnrollOptions& limits,
                          uint64_t& budget) {
  const std::vector<CountedLoop> counted = find_counted_loops(function, limits, budget);
  if (counted.empty()) return false;
  convert_to_lcssa(function);
  Cloner cloner;
  for (const auto& [loop, copies] : counted) unroll(*loop, copies, cloner);
  return true;
}

bool opt_loop_unroll(Shader& shader, const OptLoopUnrollOptions& options) {
  constexpr Rules kFolding = Rules::copy_prop | Rules::constant_folding | Rules::remove_phis |
                             Rules::dead_cf | Rules::loop;
  uint64_t budget = unrolling_budget(shader);
  return for_each_body(shader, [&](Function& function) {
    unsigned round = 0;
    for (; round < kMostUnrollRounds && unroll_counted_loops(function, options, budget); ++round) {
      if (simplify(function, kFolding).invites_more) simplify(function, kFolding);
      remove_dead_code(function, true);
    }
    return round != 0;
  });
}

}  // namespace nirvana
