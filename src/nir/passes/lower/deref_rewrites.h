// What the passes that replace accesses through derefs have in common.
#pragma once

#include "nir/deref_path.h"
#include "nir/passes/variables/elements.h"
#include "nirvana/pass.h"

namespace nirvana {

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
bool lower_copies_if(Shader& shader, const InstrFilter& filter, IsWanted is_wanted) {
  return rewrite<Intrinsic>(shader, filter, [&](Builder&, Intrinsic& copy) -> Rewrite {
    if (copy.op() != IntrinsicOp::copy_deref) return nullptr;
    const Type* type = copy.deref()->type();
    if (!type->is_value() && !type->is_aggregate()) return nullptr;
    if (!is_wanted(*copy.deref(0)) && !is_wanted(*copy.deref(1))) return nullptr;
    lower_copy(copy);
    return Rewrite::changed();
  });
}

inline bool lower_copies_of(Shader& shader, Mode modes) {
  return lower_copies_if(shader, {}, [&](const Deref& side) { return has(modes, side.modes()); });
}

}  // namespace nirvana
