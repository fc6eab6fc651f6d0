#include "spirv/reader/cfg/switch_arms.h"

#include "spirv/reader/cfg/flow_graph.h"

namespace nirvana::spirv {
namespace {

Def* either(Builder& b, Def* first, Def* second) { return first ? b.ior(first, second) : second; }

/// Whether the edge's target is a case of this switch, and not a label that the switch leaves by.
bool owns_target(const Edge& edge) {
  const Placement placement = edge.target->placement;
  return !goes_back(edge) && edge.target->dominator == edge.source &&
         (placement == Placement::at_edge || placement == Placement::fallen_into);
}

}  // namespace

SwitchArms::SwitchArms(Translator& t, const BasicBlock& header, const Operand& selector,
                       const Edge* skipped)
    : b_(t.builder()),
      edges_(header.edges),
      skipped_(skipped),
      matches_(t.scratch.array<Def*>(edges_.size())) {
  const bool needs_default = skipped != edges_.data();
  Def* any_case = nullptr;
  for (size_t i = 1; i < edges_.size(); ++i) {
    if (&edges_[i] == skipped && !needs_default) continue;
    for (const CaseValue* literal = edges_[i].cases; literal; literal = literal->next) {
      matches_[i] =
          either(b_, matches_[i], b_.ieq(selector, b_.imm(literal->value, selector.bits())));
    }
    if (needs_default) any_case = either(b_, any_case, matches_[i]);
  }
  if (needs_default) matches_[0] = b_.inot(any_case);
}

bool SwitchArms::starts_a_run(const Edge& edge) const {
  return &edge != skipped_ &&
         !(owns_target(edge) && edge.target->placement == Placement::fallen_into);
}

const Edge* SwitchArms::next() {
  last_falls_ = current_ && owns_target(*current_) && current_->target->falls_into;
  if (last_falls_) return current_ = current_->target->falls_into;
  while (next_run_ < edges_.size() && !starts_a_run(edges_[next_run_])) ++next_run_;
  return current_ = next_run_ < edges_.size() ? &edges_[next_run_++] : nullptr;
}

// An arm that falls into the next ends in no other way than by that or by a jump.
Def* SwitchArms::condition() {
  return condition_ =
             either(b_, last_falls_ ? condition_ : nullptr, matches_[current_ - edges_.data()]);
}

}  // namespace nirvana::spirv
