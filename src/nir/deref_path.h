#pragma once

#include <algorithm>
#include <vector>

#include "nirvana/instr.h"

namespace nirvana {

/// Returns the steps that lead from a chain's root to the deref. The root is not among them.
template <typename Step>
std::vector<Step*> steps_to(Step* deref) {
  std::vector<Step*> steps;
  for (const Deref* root = deref->root(); deref != root; deref = deref->parent()) {
    steps.push_back(deref);
  }
  std::reverse(steps.begin(), steps.end());
  return steps;
}

/// Whether it reads an input at a chosen place.
inline bool is_interpolation(const Intrinsic& intrinsic) {
  return intrinsic.info().kind == IntrinsicKind::interpolation;
}

}  // namespace nirvana
