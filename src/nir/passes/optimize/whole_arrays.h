// What the passes on whole temporary arrays share.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "nir/passes/variables/variable_uses.h"

namespace nirvana {

/// The loads, stores and copies of one variable.
struct VariableAccesses {
  /// Empty if the variable is used in any other way, by a volatile access, or by a write that
  /// `is_wanted` refuses.
  static std::optional<VariableAccesses> of(const VariableUses::Uses& uses,
                                            bool (*is_wanted)(const Intrinsic& write) = nullptr) {
    if (uses.escapes) return std::nullopt;
    VariableAccesses found;
    for (const auto* link = uses.derefs; link; link = link->next) {
      for (Src& use : link->deref->def()->uses()) {
        const DerefUse kind = classify(use);
        if (kind == DerefUse::step) continue;
        Intrinsic* access = use.user()->as<Intrinsic>();
        if (kind == DerefUse::in_place || is_volatile(*access)) return std::nullopt;
        if (kind == DerefUse::write && is_wanted && !is_wanted(*access)) return std::nullopt;
        (kind == DerefUse::read ? found.reads : found.writes).push_back(access);
      }
    }
    return found;
  }

  std::vector<Intrinsic*> reads;
  std::vector<Intrinsic*> writes;
};

/// The deref that a load or a copy reads.
inline Deref* source_of_read(Intrinsic& read) {
  return read.deref(read.op() == IntrinsicOp::copy_deref ? 1 : 0);
}

/// The scalars and vectors of an aggregate are its leaves, and are numbered in order. This is the
/// number of the first leaf of a member or an element.
inline uint32_t first_leaf_of_child(const Type& type, uint32_t child) {
  if (!type.is_struct()) return child * type.element()->leaf_count();
  uint32_t leaf = 0;
  for (uint32_t i = 0; i < child; ++i) leaf += type.child(i)->leaf_count();
  return leaf;
}

/// The member or element that a step selects, if it is a constant one of an aggregate.
inline std::optional<uint32_t> selected_child(const Deref& step) {
  if (step.deref_kind() == DerefKind::struct_) return step.member();
  if (step.deref_kind() != DerefKind::array) return std::nullopt;
  const Type& whole = *step.parent()->type();
  const uint64_t index = step.array_index()->constant().value_or(UINT64_MAX);
  if (!whole.is_aggregate() || index >= whole.length()) return std::nullopt;
  return static_cast<uint32_t>(index);
}

/// The leaf of its variable that a store overwrites whole, if that is known.
inline std::optional<uint32_t> leaf_stored_by(const Intrinsic& write) {
  if (write.op() != IntrinsicOp::store_deref) return std::nullopt;
  if (write.write_mask() != low_bits(write.src(1)->components())) return std::nullopt;
  uint32_t leaf = 0;
  for (const Deref* step = write.deref(); !step->variable(); step = step->parent()) {
    const std::optional<uint32_t> child = selected_child(*step);
    if (!child) return std::nullopt;
    leaf += first_leaf_of_child(*step->parent()->type(), *child);
  }
  return leaf;
}

}  // namespace nirvana
