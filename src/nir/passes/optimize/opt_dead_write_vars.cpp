#include "nir/passes/optimize/opt_dead_write_vars.h"

namespace nirvana {

Rewrite UnreadStores::combine(Builder& b, Intrinsic& store, const MemoryAccess& access) {
  const unsigned count = access.value->components();
  Def* values[kMaxComponents];
  uint32_t missing = low_bits(count) & ~access.mask;
  for (const Entry& entry : entries_) {
    if (!entry.is_intact || compare(entry.location, access.location) != Overlap::same) continue;
    if (entry.value->shape() != access.value->shape() || entry.store->access() != store.access()) {
      continue;
    }
    for (unsigned i = 0; i < count; ++i) {
      if ((entry.mask >> i) & 1) values[i] = entry.value;
    }
    missing &= ~entry.mask;
  }
  if (missing != 0) return nullptr;

  Operand parts[kMaxComponents];
  for (unsigned i = 0; i < count; ++i) {
    parts[i] = channel((access.mask >> i) & 1 ? access.value : values[i], i);
  }
  Def* vector = b.vec(std::span(parts, count));
  Intrinsic& whole = *b.copy(store)->as<Intrinsic>();
  whole.set_src(store.op() == IntrinsicOp::store_deref ? 1 : 0, vector);
  whole.set_write_mask(low_bits(count));
  return Rewrite::removed();
}

bool UnreadStores::visit(Instr& instr, const MemoryAccess& access) {
  const Location& location = access.location;
  if (!access.is_plain) {
    entries_.remove_if([&](const Entry& e) { return has(e.location.modes, location.modes); });
    return false;
  }
  if (access.kind == MemoryAccess::Kind::load) {
    entries_.remove_if(
        [&](const Entry& e) { return compare(e.location, location) != Overlap::none; });
    return false;
  }

  bool progress = false;
  entries_.remove_if([&](Entry& entry) {
    const Overlap overlap = compare(entry.location, location);
    if (overlap != Overlap::same || entry.value->shape() != access.value->shape()) {
      entry.is_intact &= overlap == Overlap::none;
      return false;
    }
    entry.mask &= ~access.mask;
    if (entry.mask != 0) return false;
    entry.store->remove();
    progress = true;
    return true;
  });
  entries_.add({location, instr.as<Intrinsic>(), access.value, access.mask, true});
  return progress;
}

}  // namespace nirvana
