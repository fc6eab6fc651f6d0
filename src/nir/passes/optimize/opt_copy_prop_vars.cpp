#include "nir/passes/optimize/opt_copy_prop_vars.h"

namespace nirvana {
namespace {

/// A longer loop is not searched for writes: it may write anything.
constexpr unsigned kLongestSearch = 256;

}  // namespace

Rewrite KnownMemory::visit(Builder& b, const MemoryAccess& access, uint32_t depth) {
  const bool is_load = access.kind == MemoryAccess::Kind::load;
  if (access.is_plain) {
    Def* known = find(access);
    if (is_load && !known) known = find_component(b, access);
    if (is_load && known) return known;
    if (known == access.value) return Rewrite::removed();
  }
  forget_overwritten(access);
  if (access.is_plain && access.is_whole()) {
    entries_.add({access.location, access.value, depth});
  }
  return nullptr;
}

Def* KnownMemory::find(const MemoryAccess& access) {
  for (const Entry& entry : entries_) {
    if (compare(entry.location, access.location) == Overlap::same &&
        entry.value->shape() == access.value->shape()) {
      return entry.value;
    }
  }
  return nullptr;
}

Def* KnownMemory::find_component(Builder& b, const MemoryAccess& load) {
  Deref* deref = load.location.deref;
  if (!deref || deref->deref_kind() != DerefKind::array) return nullptr;
  if (!deref->parent()->type()->is_vector() || !deref->array_index()->constant()) return nullptr;
  Location vector = load.location;
  vector.deref = deref->parent();
  --vector.depth;
  for (const Entry& entry : entries_) {
    if (compare(entry.location, vector) == Overlap::same) {
      return b.extract(entry.value, deref->array_index());
    }
  }
  return nullptr;
}

void KnownMemory::forget_overwritten(const MemoryAccess& access) {
  const Location& written = access.location;
  if (access.kind == MemoryAccess::Kind::store) {
    entries_.remove_if(
        [&](const Entry& e) { return compare(e.location, written) != Overlap::none; });
  } else if (access.kind == MemoryAccess::Kind::writes_any ||
             (access.kind == MemoryAccess::Kind::load && !access.is_plain)) {
    // A coherent load may show that another invocation has written.
    entries_.remove_if([&](const Entry& e) { return has(e.location.modes, written.modes); });
  }
}

void KnownMemory::enter(Loop& loop) {
  unsigned searched = 0;
  for (Block& block : blocks_in(loop)) {
    if (entries_.empty()) return;
    if (++searched > kLongestSearch) return entries_.clear();
    for (Instr& instr : block.instrs()) {
      if (++searched > kLongestSearch) return entries_.clear();
      if (instr.is<Intrinsic>() || instr.is<Call>()) forget_overwritten(MemoryAccess(instr));
    }
  }
}

void KnownMemory::leave(uint32_t depth) {
  if (entries_.empty() || entries_.end()[-1].depth < depth) return;
  entries_.remove_if([&](const Entry& entry) { return entry.depth >= depth; });
}

}  // namespace nirvana
