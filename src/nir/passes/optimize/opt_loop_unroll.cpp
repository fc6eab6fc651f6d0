// A loop's phis become variables, so that its body can be repeated as it stands, inside a loop of
// one trip that takes the breaks. Folding then removes the exits that are decided, and that loop.
#include <algorithm>
#include <vector>

#include "nir/analysis/trip_count.h"
#include "nir/clone.h"
#include "nir/passes/lower/lower.h"
#include "nir/passes/optimize/optimize.h"
#include "nir/passes/variables/variables.h"
#include "nirvana/pass.h"

namespace nirvana {
namespace {

/// A round unrolls one level of a nest, and may make the next one counted.
constexpr unsigned kMostUnrollRounds = 4;
constexpr uint64_t kMostGrowth = 1 << 16;
/// How much wider the limits are for a loop that asks to be unrolled.
constexpr uint32_t kRequestedFactor = 8;

struct Candidate {
  Loop* loop;
  uint32_t copies;
};

/// Counts no further than one past the limit.
uint64_t size_of(const Loop& loop, uint64_t limit) {
  uint64_t size = 0;
  for (const Block& block : blocks_in(loop)) {
    ++size;
    for (const Instr* instr = block.instrs().first(); instr && size <= limit;
         instr = instr->next()) {
      size += instr->is<LoadConst>() || instr->is<Phi>() ? 0 : 1;
    }
    if (size > limit) break;
  }
  return size;
}

/// None of them holds another.
std::vector<Candidate> find_candidates(Function& function, const OptLoopUnrollOptions& limits,
                                       uint64_t& budget) {
  std::vector<Candidate> found;
  for (Block& block : function.blocks_reversed()) {
    Loop* loop = block.next() ? block.next()->as<Loop>() : nullptr;
    if (!loop || loop->control() == Control::keep || loop->body().last_block()->jump()) continue;
    const uint64_t factor = loop->control() == Control::expand ? kRequestedFactor : 1;
    const uint64_t room = std::min(factor * limits.max_instructions, budget);
    const uint64_t size = size_of(*loop, room);
    if (size > room || (!found.empty() && found.back().loop->is_inside(*loop))) continue;
    // The last trip often only finds that the loop is over.
    const uint64_t most = std::min(factor * limits.max_trips, room / size) + 1;
    if (const std::optional<uint32_t> trips = most_trips(*loop, most)) {
      found.push_back({loop, *trips});
      budget -= std::min(budget, *trips * size);
    }
  }
  return found;
}

void replace_phis_by_variables(Builder& b, Block& block) {
  std::vector<std::pair<Phi*, Variable*>> phis;
  for (Phi& phi : block.phis()) {
    Variable* variable = b.function().add_local(Type::of_shape(phi.def()->shape()));
    phis.emplace_back(&phi, variable);
    for (Src& source : phi.srcs()) {
      b.set_cursor(Cursor::before(source));
      b.store(b.deref_var(variable), source.def());
    }
  }
  b.set_cursor(Cursor::start_of(block));
  for (const auto& [phi, variable] : phis) phi->replace_with(b.load(b.deref_var(variable)));
}

void unroll(Builder& b, const Candidate& candidate) {
  Loop& loop = *candidate.loop;
  replace_phis_by_variables(b, *loop.header());
  replace_phis_by_variables(b, *loop.block_after());
  b.set_cursor(Cursor::before(loop));
  b.push_loop();
  Cloner cloner;
  for (uint32_t i = 0; i < candidate.copies; ++i) {
    cloner.clone(Cursor::start_of(loop.body()), Cursor::end_of(loop.body()), b);
    cloner.reset();
  }
  b.jump(JumpKind::break_);
  erase(loop);
}

bool unroll_loops(Function& function, const OptLoopUnrollOptions& limits) {
  constexpr Rules kFolding =
      Rules::copy_prop | Rules::constant_folding | Rules::remove_phis | Rules::dead_cf;
  uint64_t budget = kMostGrowth;
  unsigned round = 0;
  for (; round < kMostUnrollRounds; ++round) {
    const std::vector<Candidate> candidates = find_candidates(function, limits, budget);
    if (candidates.empty()) break;
    convert_to_lcssa(function);
    Builder b(function);
    for (const Candidate& candidate : candidates) unroll(b, candidate);
    lower_vars_to_ssa(function);
    simplify(function, kFolding);
    opt_dead_cf(function);
  }
  return round != 0;
}

}  // namespace

bool opt_loop_unroll(Shader& shader, const OptLoopUnrollOptions& options) {
  return for_each_body(shader, [&](Function& function) { return unroll_loops(function, options); });
}

}  // namespace nirvana
