#pragma once

#include <algorithm>
#include <vector>

#include "nir/passes/variables/elements.h"
#include "nirvana/pass.h"

namespace nirvana {

/// The steps from a chain's root, which is not among them, to the deref.
inline std::vector<Deref*> steps_to(Deref* deref) {
  std::vector<Deref*> steps;
  for (const Deref* root = deref->root(); deref != root; deref = deref->parent()) {
    steps.push_back(deref);
  }
  std::reverse(steps.begin(), steps.end());
  return steps;
}

/// Replaces an access by its value, or by null if it has none. What nothing else uses of its chain
/// goes with it.
inline Rewrite replace_deref_access(Intrinsic& access, Def* value) {
  Deref* deref = access.deref();
  if (value) access.def()->replace_uses(value);
  access.remove();
  while (deref && !deref->def()->is_used()) {
    Deref* parent = deref->parent();
    deref->remove();
    deref = parent;
  }
  return Rewrite::changed();
}

/// Turns into loads and stores each copy_deref of which `is_wanted(Deref&)` accepts a side.
template <typename IsWanted>
bool lower_copies_if(Function& function, IsWanted is_wanted) {
  return rewrite<Intrinsic>(function, [&](Builder&, Intrinsic& copy) -> Rewrite {
    if (copy.op() != IntrinsicOp::copy_deref) return nullptr;
    const Type* type = copy.deref()->type();
    if (!type->is_value() && !type->is_aggregate()) return nullptr;
    if (!is_wanted(*copy.deref(0)) && !is_wanted(*copy.deref(1))) return nullptr;
    lower_copy(copy);
    return Rewrite::changed();
  });
}

inline bool lower_copies_of(Shader& shader, Mode modes) {
  return for_each_body(shader, [&](Function& function) {
    return lower_copies_if(function, [&](const Deref& side) { return has(modes, side.modes()); });
  });
}

/// Whether it reads an input at a chosen place.
inline bool is_interpolation(const Intrinsic& intrinsic) {
  return intrinsic.op() >= IntrinsicOp::interp_deref_at_centroid &&
         intrinsic.op() <= IntrinsicOp::interp_deref_at_vertex;
}

}  // namespace nirvana
