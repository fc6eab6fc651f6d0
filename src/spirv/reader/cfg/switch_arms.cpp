#include "spirv/reader/cfg/switch_arms.h"

namespace nirvana::spirv {
namespace {

/// The first may be null, which stands for false.
Def* either(Builder& b, Def* first, Def* second) { return first ? b.ior(first, second) : second; }

}  // namespace

SwitchArms::SwitchArms(const FlowContext& context, const Placement& placement,
                       const FlowNode& header, const Operand& selector, const Edge* armless)
    : b_(context.builder),
      graph_(context.graph),
      placement_(placement),
      edges_(header.edges),
      armless_(armless),
      matches_(context.arena.array<Def*>(edges_.size())) {
  // The first edge is the default, which is taken if no other matches.
  const bool default_has_arm = armless != edges_.data();
  Def* any_case = nullptr;
  for (size_t i = 1; i < edges_.size(); ++i) {
    for (const CaseValue* literal = edges_[i].cases; literal; literal = literal->next) {
      Def* is_equal = b_.ieq(selector, b_.imm(literal->value, selector.bits()));
      matches_[i] = either(b_, matches_[i], is_equal);
    }
    if (default_has_arm) any_case = either(b_, any_case, matches_[i]);
  }
  if (default_has_arm) matches_[0] = b_.inot(any_case);
}

/// Whether the edge's target is a case of this switch, and not a label that the switch leaves by.
bool SwitchArms::leads_to_case(const Edge& edge) const {
  const Position position = placement_[*edge.target].position;
  return !edge.is_back_edge() && &graph_.immediate_dominator(*edge.target) == edge.source &&
         (position == Position::at_edge || position == Position::fallen_into);
}

bool SwitchArms::starts_a_run(const Edge& edge) const {
  return &edge != armless_ &&
         !(leads_to_case(edge) && placement_[*edge.target].position == Position::fallen_into);
}

const Edge* SwitchArms::next() {
  const Edge* falls_into =
      current_ && leads_to_case(*current_) ? placement_[*current_->target].falls_into : nullptr;
  is_fallen_into_ = falls_into != nullptr;
  if (falls_into) return current_ = falls_into;
  while (next_run_ < edges_.size() && !starts_a_run(edges_[next_run_])) ++next_run_;
  return current_ = next_run_ < edges_.size() ? &edges_[next_run_++] : nullptr;
}

// An arm that can fall into the next leaves by a jump on all other paths. So control that gets here
// from the arm before has fallen through.
Def* SwitchArms::emit_condition() {
  Def* matches = matches_[current_ - edges_.data()];
  return condition_ = either(b_, is_fallen_into_ ? condition_ : nullptr, matches);
}

}  // namespace nirvana::spirv
