#include "nir/analysis/trip_count.h"

#include <algorithm>
#include <unordered_map>

#include "nir/eval/evaluate.h"
#include "nir/jumps.h"
#include "nirvana/shader.h"

namespace nirvana {
namespace {

/// A loop whose exits are all unknown for so many trips is taken not to be counted.
constexpr uint32_t kMostTripsWithoutExit = 4;

class Simulation {
 public:
  explicit Simulation(const Loop& loop)
      : loop_(loop), controls_(loop.function()->shader().info().float_controls) {}

  /// Returns whether the loop certainly ends on this trip.
  bool run_trip(bool is_first) {
    Values carried;
    take_phis(*loop_.header(), is_first ? *loop_.block_before() : *loop_.body().last_block(),
              carried);
    known_ = std::move(carried);
    for (const Block* block = loop_.header(); !block->jump(); block = successor_of(*block)) {
      if (block == loop_.body().last_block()) {
        run_block(*block);
        return false;
      }
    }
    return true;
  }

  /// Whether a further trip could go otherwise than the last.
  bool has_state() const { return !known_.empty(); }
  /// Whether any trip so far has met an exit whose condition is known.
  bool has_decided_exit() const { return has_decided_exit_; }

 private:
  using Values = std::unordered_map<const Def*, Components>;

  std::optional<Components> value_of(const Def& value) const {
    if (const LoadConst* load = value.as<LoadConst>()) {
      Components values{};
      std::copy(load->values().begin(), load->values().end(), values.begin());
      return values;
    }
    const auto found = known_.find(&value);
    return found == known_.end() ? std::nullopt : std::optional(found->second);
  }

  void take_phis(const Block& block, const Block& from, Values& into) const {
    for (const Phi& phi : block.phis()) {
      const Src* source = phi.src_from(&from);
      if (const auto value = source ? value_of(*source->def()) : std::nullopt)
        into[phi.def()] = *value;
    }
  }

  void run_alu(const Alu& alu) {
    Components sources[kMaxComponents];
    for (unsigned i = 0; i < alu.info().input_count; ++i) {
      const ConstOperand operand = alu.operand(i);
      const std::optional<Components> value = value_of(*operand.def());
      if (!value) return;
      for (unsigned c = 0; c < operand.components(); ++c)
        sources[i][c] = (*value)[operand.swizzle()[c]];
    }
    known_[alu.def()] =
        evaluate(alu.op(), alu.def()->components(), unsized_bits(alu), sources, controls_);
  }

  void run_block(const Block& block) {
    for (const Instr& instr : block.instrs()) {
      if (const Alu* alu = instr.as<Alu>()) run_alu(*alu);
    }
  }

  /// The branch that all invocations take which stay in the loop. Null if that is not known.
  const CfList* staying_branch(const If& branch) {
    if (const std::optional<Components> condition = value_of(*branch.condition().def())) {
      has_decided_exit_ |=
          branch.then_list().last_block()->jump() || branch.else_list().last_block()->jump();
      return (*condition)[0] ? &branch.then_list() : &branch.else_list();
    }
    if (branch.then_list().last_block()->jump()) return &branch.else_list();
    return branch.else_list().last_block()->jump() ? &branch.then_list() : nullptr;
  }

  const Block* successor_of(const Block& block) {
    run_block(block);
    const CfNode* next = block.next();
    if (!next) {
      const Block* merge = block.parent()->block_after();
      take_phis(*merge, block, known_);
      return merge;
    }
    const CfList* taken = next->as<If>() ? staying_branch(*next->as<If>()) : nullptr;
    return taken ? taken->first_block() : next->block_after();
  }

  const Loop& loop_;
  FloatControls controls_;
  Values known_;
  bool has_decided_exit_ = false;
};

}  // namespace

std::optional<uint32_t> most_trips(const Loop& loop, uint32_t limit) {
  if (loop.has_continue_list() || count_jumps(loop, JumpKind::continue_) != 0) return std::nullopt;
  Simulation simulation(loop);
  for (uint32_t trips = 1; trips <= limit; ++trips) {
    if (simulation.run_trip(trips == 1)) return trips;
    if (!simulation.has_state() && trips > 1) break;
    if (!simulation.has_decided_exit() && trips == kMostTripsWithoutExit) break;
  }
  return std::nullopt;
}

}  // namespace nirvana
