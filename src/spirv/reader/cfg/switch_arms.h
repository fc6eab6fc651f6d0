#pragma once

#include <cstddef>
#include <span>

#include "spirv/reader/cfg/block_emitter.h"
#include "spirv/reader/cfg/placement.h"

namespace nirvana::spirv {

/// NIR has no switch, so a switch becomes a row of ifs: its arms. This steps through them, with
/// each case right before the one that it falls into.
class SwitchArms {
 public:
  /// Emits the comparisons of the selector. `armless`, if not null, is an edge that needs no arm
  /// because control goes to its target when no arm runs.
  SwitchArms(const FlowContext& context, const Placement& placement, const FlowNode& header,
             const Operand& selector, const Edge* armless);

  /// Moves on to the next arm, and returns the switch's edge to it. Null after the last.
  const Edge* next();
  /// Whether the arm before the current one falls into it.
  bool is_fallen_into() const { return is_fallen_into_; }
  /// Emits the test for whether the current arm runs.
  Def* emit_condition();

  /// The values for the phis after the switch, as the arms so far leave them.
  PhiValues merge_values = nullptr;
  /// The values for the phis of the case that the current arm falls into.
  PhiValues next_case_values = nullptr;

 private:
  bool leads_to_case(const Edge& edge) const;
  bool starts_a_run(const Edge& edge) const;

  Builder& b_;
  const FlowGraph& graph_;
  const Placement& placement_;
  std::span<const Edge> edges_;
  const Edge* armless_;
  /// By edge: whether the selector picks it.
  std::span<Def*> matches_;
  /// The edge from which to search for the next run of cases that fall into each other.
  size_t next_run_ = 0;
  const Edge* current_ = nullptr;
  Def* condition_ = nullptr;
  bool is_fallen_into_ = false;
};

}  // namespace nirvana::spirv
