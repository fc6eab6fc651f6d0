// In SSA form no fixed point is needed: a value is live on each path that leads backwards from one
// of its uses to its definition. This walks those paths for one value after the other.
#include "nirvana/analysis/liveness.h"

#include <algorithm>

#include "nirvana/dominance.h"

namespace nirvana {
namespace {

/// Returns false if the set had the value. Only its last member can be the value being added.
bool add_last(std::vector<const Def*>& set, const Def* value) {
  if (!set.empty() && set.back() == value) return false;
  set.push_back(value);
  return true;
}

}  // namespace

Liveness::Liveness(const Function& function)
    : sets_(function.block_count()), places_(function.instr_count()) {
  const ControlFlowGraph graph(function);
  std::vector<const Block*> pending;
  uint32_t place = 0;
  for (const Instr& instr : function.instrs()) {
    if (!instr.is<Phi>() || !instr.prev()) ++place;
    places_[instr.index()] = place;
    const Def* value = instr.def();
    if (!value || instr.is<Undef>()) continue;

    for (const Src& use : value->uses()) {
      const Block* block = use.use_block();
      if (use.user() && use.user()->is<Phi>()) add_last(sets_[block->index()].out, value);
      pending.push_back(block);
    }
    while (!pending.empty()) {
      const Block* block = pending.back();
      pending.pop_back();
      if (block == instr.block() || !add_last(sets_[block->index()].in, value)) continue;
      for (const Block* predecessor : graph.predecessors(*block)) {
        add_last(sets_[predecessor->index()].out, value);
        pending.push_back(predecessor);
      }
    }
  }
}

bool Liveness::contains(std::span<const Def* const> set, const Def& value) const {
  const auto place_of = [&](const Def* member) { return places_[member->index()]; };
  const auto candidates = std::ranges::equal_range(set, place_of(&value), {}, place_of);
  return std::ranges::find(candidates, &value) != candidates.end();
}

bool Liveness::is_live_after(const Def& value, const Instr& instr) const {
  const Block& block = *instr.block();
  const uint32_t place = places_[instr.index()];
  const bool exists =
      value.block() == &block ? places_[value.index()] <= place : is_live_in(value, block);
  if (!exists || value.as<Undef>()) return false;
  if (is_live_out(value, block)) return true;
  for (const Src& use : value.uses()) {
    if (use.use_block() == &block && (!use.user() || places_[use.user()->index()] > place)) {
      return true;
    }
  }
  return false;
}

bool Liveness::interfere(const Def& a, const Def& b) const {
  if (&a == &b || a.as<Undef>() || b.as<Undef>()) return false;
  return is_live_after(a, *b.instr()) || is_live_after(b, *a.instr());
}

}  // namespace nirvana
