// A trip count comes from a formula where a top-level `if (counter OP constant) break` ends the
// loop, and otherwise from running the first few trips on what is constant.
#include "nirvana/analysis/loops.h"

#include <algorithm>

#include "nir/analysis/exits.h"
#include "nir/analysis/trip_count.h"
#include "nir/jumps.h"

namespace nirvana {
namespace {

/// Enough for a counter that doubles or halves.
constexpr uint32_t kMostSimulatedTrips = 66;

/// A value that is `base` plus a constant.
struct OffsetValue {
  const Def* base;
  uint64_t offset = 0;
};

OffsetValue without_constant_addend(const Def& value) {
  const Alu* sum = value.as<Alu>();
  if (!sum || (sum->op() != Op::iadd && sum->op() != Op::isub)) return {&value};
  if (const std::optional<uint64_t> right = sum->operand(1).constant()) {
    return {sum->src(0), sum->op() == Op::iadd ? *right : -*right};
  }
  const std::optional<uint64_t> left = sum->operand(0).constant();
  return left && sum->op() == Op::iadd ? OffsetValue{sum->src(1), *left} : OffsetValue{&value};
}

std::optional<InductionVariable> as_induction_variable(const Phi& phi, const Loop& loop) {
  const unsigned bits = phi.def()->bits();
  if (phi.def()->components() != 1 || bits == 1) return std::nullopt;
  const Def* initial = nullptr;
  std::optional<uint64_t> step;
  for (const Src& source : phi.srcs()) {
    if (source.predecessor() == loop.block_before()) {
      initial = source.def();
      continue;
    }
    const OffsetValue next = without_constant_addend(*source.def());
    if (next.base != phi.def() || step.value_or(next.offset) != next.offset) return std::nullopt;
    step = next.offset;
  }
  if (!initial || !step || *step == 0) return std::nullopt;
  return InductionVariable{&phi, initial, sign_extend(*step & low_bits(bits), bits)};
}

/// The integers from `first` up to `last`, going on from zero after the greatest. One such arc
/// describes the values for which a comparison with a constant holds, signed or not.
struct Arc {
  uint64_t first;
  uint64_t last;

  Arc complement() const { return {last + 1, first - 1}; }
  bool contains(uint64_t value, uint64_t mask) const {
    return ((value - first) & mask) <= ((last - first) & mask);
  }
};

/// Returns the values of one operand for which a comparison holds, where the other is `limit`.
/// Empty for another operation, and for a comparison that always gives the same.
std::optional<Arc> where_true(Op op, uint64_t limit, bool is_limit_first, unsigned bits) {
  if (op == Op::ieq) return Arc{limit, limit};
  if (op == Op::ine) return Arc{limit, limit}.complement();
  const bool is_signed = op == Op::ilt || op == Op::ige;
  if (!is_signed && op != Op::ult && op != Op::uge) return std::nullopt;
  const uint64_t least = is_signed ? uint64_t{1} << (bits - 1) : 0;
  const uint64_t greatest = (least - 1) & low_bits(bits);
  if (limit == (is_limit_first ? greatest : least)) return std::nullopt;
  const Arc less = is_limit_first ? Arc{limit + 1, greatest} : Arc{least, limit - 1};
  return op == Op::ilt || op == Op::ult ? less : less.complement();
}

/// Returns how many steps take a counter into the arc. Empty if it steps over the arc.
std::optional<uint64_t> steps_into(Arc arc, uint64_t start, int64_t step, unsigned bits) {
  const uint64_t mask = low_bits(bits);
  if (arc.contains(start, mask)) return 0;
  const auto increment = static_cast<uint64_t>(step);
  const uint64_t distance = (step > 0 ? arc.first - start : start - arc.last) & mask;
  const uint64_t steps = (distance - 1) / (step > 0 ? increment : -increment) + 1;
  return arc.contains(start + steps * increment, mask) ? std::optional(steps) : std::nullopt;
}

/// Returns how many whole trips pass before the condition has that value.
std::optional<uint64_t> trips_until(const Def& condition, bool wanted, const LoopInfo& info) {
  const Alu* test = condition.as<Alu>();
  while (test && test->op() == Op::inot && test->src(0)->components() == 1) {
    wanted = !wanted;
    test = test->src(0)->as<Alu>();
  }
  if (!test || test->info().kind != AluKind::comparison || test->srcs().size() != 2) {
    return std::nullopt;
  }
  const bool is_limit_first = test->operand(0).constant().has_value();
  const std::optional<uint64_t> limit = test->operand(is_limit_first ? 0 : 1).constant();
  const Def& compared = *test->src(is_limit_first ? 1 : 0);
  if (!limit || compared.components() != 1) return std::nullopt;

  const OffsetValue counter = without_constant_addend(compared);
  const Phi* phi = counter.base->as<Phi>();
  if (!phi || phi->block() != info.loop->header()) return std::nullopt;
  const std::optional<InductionVariable> variable = as_induction_variable(*phi, *info.loop);
  const std::optional<uint64_t> initial = variable ? variable->initial->constant() : std::nullopt;
  const std::optional<Arc> arc = where_true(test->op(), *limit, is_limit_first, compared.bits());
  if (!initial || !arc) return std::nullopt;
  return steps_into(wanted ? *arc : arc->complement(), *initial + counter.offset, variable->step,
                    compared.bits());
}

bool has_continue(const CfList& list) {
  bool found = false;
  for_each_block_outside_loops(
      list, [&](const Block& block) { found |= ends_in(block, JumpKind::continue_); });
  return found;
}

/// Lowers max_trips by the exits at the top level of a list that every trip enters.
void apply_counted_exits(const CfList& list, LoopInfo& info) {
  for (const CfNode& node : list) {
    const If* branch = node.as<If>();
    if (!branch) continue;
    // A continue would skip this exit, and those that follow.
    if (has_continue(branch->then_list()) || has_continue(branch->else_list())) return;
    for (const bool side : {true, false}) {
      const CfList& taken = side ? branch->then_list() : branch->else_list();
      if (!ends_in(*taken.last_block(), JumpKind::break_)) continue;
      const std::optional<uint64_t> whole = trips_until(*branch->condition().def(), side, info);
      if (!whole || *whole == UINT64_MAX) continue;
      info.max_trips = std::min(info.max_trips.value_or(UINT64_MAX), *whole + 1);
    }
  }
}

void count_trips(LoopInfo& info, bool may_leave_function) {
  const Loop& loop = *info.loop;
  for (const Phi& phi : loop.header()->phis()) {
    if (const std::optional<InductionVariable> variable = as_induction_variable(phi, loop)) {
      info.induction_variables.push_back(*variable);
    }
  }
  apply_counted_exits(loop.body(), info);
  if (loop.has_continue_list()) apply_counted_exits(loop.continue_list(), info);
  info.is_exact = info.max_trips && !may_leave_function && count_jumps(loop, JumpKind::break_) == 1;
  if (!info.max_trips) info.max_trips = most_trips(loop, kMostSimulatedTrips);
  info.is_exact |= info.max_trips == 1;
}

}  // namespace

LoopAnalysis::LoopAnalysis(const Function& function)
    : loop_of_block_(function.block_count(), kNoLoop) {
  const FunctionExits exits(function);
  std::vector<bool> may_leave_function;
  for (const Block& block : function.blocks()) {
    const CfNode* parent = block.parent();
    if (!parent) continue;
    uint32_t& place = loop_of_block_[block.index()];
    const Loop* loop = parent->as<Loop>();
    if (loop && &block == loop->header()) {
      const LoopInfo* outer = innermost(*loop->block_before());
      place = static_cast<uint32_t>(loops_.size());
      loops_.push_back({loop, outer ? outer->loop : nullptr, outer ? outer->depth + 1 : 1});
      may_leave_function.push_back(false);
    } else {
      place = loop_of_block_[(loop ? loop->header() : parent->block_before())->index()];
    }
    if (place != kNoLoop &&
        (exits.may_leave_within(block) || FunctionExits::leaves_at_end(block))) {
      may_leave_function[place] = true;
    }
  }
  for (size_t i = loops_.size(); i-- > 0;) {
    count_trips(loops_[i], may_leave_function[i]);
    if (may_leave_function[i] && loops_[i].parent) {
      may_leave_function[loop_of_block_[loops_[i].parent->header()->index()]] = true;
    }
  }
}

}  // namespace nirvana
