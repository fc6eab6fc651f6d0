#pragma once

#include "spirv/reader/cfg/phis.h"

namespace nirvana::spirv {

/// A switch's targets in the order of the output, each case before the one that it falls into.
class SwitchArms {
 public:
  /// Emits the comparisons. `skipped`, if not null, is an edge that needs no arm.
  SwitchArms(Translator& t, const BasicBlock& header, const Operand& selector, const Edge* skipped);

  /// Moves on to the next arm. Null after the last.
  const Edge* next();
  /// Whether the arm before the current one falls into it.
  bool last_falls() const { return last_falls_; }
  /// Emits the test for whether the current arm runs.
  Def* condition();

  /// For the phis after the switch, as the arms so far leave them.
  PhiValues result = nullptr;
  /// For the phis of the case that is fallen into next.
  PhiValues entry_values = nullptr;

 private:
  bool starts_a_run(const Edge& edge) const;

  Builder& b_;
  std::span<const Edge> edges_;
  const Edge* skipped_;
  /// By edge: whether the selector picks it.
  std::span<Def*> matches_;
  size_t next_run_ = 0;
  const Edge* current_ = nullptr;
  Def* condition_ = nullptr;
  bool last_falls_ = false;
};

}  // namespace nirvana::spirv
