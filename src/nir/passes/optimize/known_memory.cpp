#include "nir/passes/optimize/known_memory.h"

namespace nirvana {
namespace {

// Past these limits the answer is the safe one, which keeps the cost of an access constant.
constexpr unsigned kMostPlacesOfOffset = 8;
constexpr unsigned kMostScopesToLoop = 32;
constexpr unsigned kLongestSearchedLoop = 1024;

uint64_t bit_of(const Variable& variable) { return uint64_t{1} << (variable.index() % 64); }

bool is_ordered(const MemoryAccess& access, const Location& location) {
  const Access declared = location.variable ? location.variable->data().access : Access::none;
  return has(access.access | declared, kOrderedAccess);
}

}  // namespace

KnownMemory::KnownMemory(Function& function, Rules rules, Arena& scratch)
    : rules_(rules),
      scratch_(scratch),
      places_(function, scratch),
      writes_(scratch),
      reads_(scratch),
      scopes_(scratch) {}

Rewrite KnownMemory::visit(Builder& b, Instr& instr) {
  const MemoryAccess access(instr);
  ++clock_;
  if (access.is_load_or_store()) {
    Place& place = place_of(access);
    if (!is_ordered(access, place.location)) {
      return instr.def() ? visit_load(b, access, place) : visit_store(b, access, place);
    }
  }
  note_unknown_access(access);
  return nullptr;
}

/// An ordered load counts as a write, since it may show that another invocation has written.
void KnownMemory::note_unknown_access(const MemoryAccess& access) {
  reads_.add_any(access.modes, clock_);
  if (access.kind != MemoryAccess::Kind::reads_any) writes_.add_any(access.modes, clock_);
}

KnownMemory::Place& KnownMemory::place_of(const MemoryAccess& access) {
  Place*& first = places_[*access.address];
  Place* found = first && first->location.deref ? first : nullptr;
  if (!found) {
    const Location location = access.location();
    unsigned steps = 0;
    for (Place* place = first; place && !found && steps++ < kMostPlacesOfOffset;
         place = place->next) {
      if (compare(place->location, location) == Overlap::same) found = place;
    }
    if (!found) return *(first = scratch_.make<Place>(Place{location, first}));
  }
  found->location.is_restrict &= has(access.access, Access::restrict_);
  return *found;
}

Rewrite KnownMemory::visit_load(Builder& b, const MemoryAccess& load, Place& place) {
  if (has(rules_, Rules::copy_prop_vars)) {
    Def* known = known_value(place);
    if (known && known->shape() == load.value->shape()) return known;
    if (Def* component = known_component(b, load)) return component;
    learn(place, load.value);
  }
  if (last_store_ > block_start_) reads_.add(place.location, clock_);
  return nullptr;
}

Rewrite KnownMemory::visit_store(Builder& b, const MemoryAccess& store, Place& place) {
  if (place.value == store.value && has(rules_, Rules::copy_prop_vars) && known_value(place)) {
    return Rewrite::removed();
  }
  bool has_removed = false;
  if (has(rules_, Rules::dead_write_vars)) {
    if (place.stores) drop_stores_that_were_read(place, store.value->shape());
    if (place.stores && combine_stores(b, store, place)) return Rewrite::removed();
    has_removed = remove_hidden_stores(place, store.mask);
    place.stores = scratch_.make<PendingStore>(
        PendingStore{store.intrinsic, store.value, place.stores, clock_, store.mask});
    last_store_ = clock_;
  }
  writes_.add(place.location, clock_);
  // A robust store out of bounds is dropped, and a load from there gives zero.
  learn(place, store.is_whole() && !has(store.access, Access::robust) ? store.value : nullptr);
  return has_removed ? Rewrite::changed() : nullptr;
}

// Known values

void KnownMemory::learn(Place& place, Def* value) {
  place.value = value;
  place.time = clock_;
  place.depth = static_cast<uint32_t>(scopes_.size());
}

Def* KnownMemory::known_value(const Place& place) {
  if (!place.value || place.depth > scopes_.size()) return nullptr;
  // The access dominates this place in the walk only if its list is still open.
  if (place.depth != 0 && scopes_[place.depth - 1].start > place.time) return nullptr;
  if (writes_.has_access_since(place.location, place.time)) return nullptr;
  return may_be_written_by_open_loop(place) ? nullptr : place.value;
}

Def* KnownMemory::known_component(Builder& b, const MemoryAccess& load) {
  Deref* deref = load.address->as<Deref>();
  if (!deref || deref->deref_kind() != DerefKind::array) return nullptr;
  if (!deref->parent()->type()->is_vector() || !deref->array_index()->constant()) return nullptr;
  const Place* whole = places_[*deref->src(0)];
  Def* vector = whole ? known_value(*whole) : nullptr;
  return vector ? b.extract(vector, deref->array_index()) : nullptr;
}

/// The history lacks the writes that come later in a loop, which the next trip sees.
bool KnownMemory::may_be_written_by_open_loop(const Place& place) {
  if (scopes_.size() - place.depth > kMostScopesToLoop) return true;
  for (size_t depth = place.depth; depth < scopes_.size(); ++depth) {
    Scope& scope = scopes_[depth];
    if (!scope.loop) continue;
    // The loop may be waiting for another invocation's write.
    if (has(place.location.modes, kWorkgroupMemory)) return true;
    if (!scope.writes.is_known) scope.writes = find_writes(*scope.loop);
    const unsigned groups = memory_groups_of(place.location.modes);
    const Variable* variable = place.location.variable;
    if (!variable) return (scope.writes.pointer_groups & groups) != 0;
    return (scope.writes.variable_groups & groups) != 0 ||
           (scope.writes.variables & bit_of(*variable)) != 0;
  }
  return false;
}

KnownMemory::LoopWrites KnownMemory::find_writes(Loop& loop) {
  constexpr LoopWrites kEverything = {true, ~0U, ~0U};
  LoopWrites writes = {.is_known = true};
  unsigned searched = 0;
  for (Block& block : blocks_in(loop)) {
    if (++searched > kLongestSearchedLoop) return kEverything;
    for (Instr& instr : block.instrs()) {
      if (++searched > kLongestSearchedLoop) return kEverything;
      if (!instr.is<Intrinsic>() && !instr.is<Call>()) continue;
      const MemoryAccess access(instr);
      const Variable* variable = nullptr;
      if (access.is_load_or_store()) {
        const Location location = access.location();
        if (!is_ordered(access, location)) {
          if (instr.def()) continue;
          variable = location.variable;
        }
      } else if (access.kind != MemoryAccess::Kind::writes_any) {
        continue;
      }
      writes.pointer_groups |= memory_groups_of(access.modes);
      writes.variable_groups |= variable ? 0 : memory_groups_of(access.modes);
      writes.variables |= variable ? bit_of(*variable) : 0;
    }
  }
  return writes;
}

// Pending stores

/// Keeps the stores of this block and of that shape which nothing may have read.
void KnownMemory::drop_stores_that_were_read(Place& place, Shape shape) {
  for (PendingStore** link = &place.stores; *link; link = &(*link)->earlier) {
    const PendingStore& pending = **link;
    if (pending.time < block_start_ || pending.value->shape() != shape ||
        reads_.has_access_since(place.location, pending.time)) {
      *link = nullptr;
      return;
    }
  }
}

/// Emits one store of the whole vector, if this store and pending ones make that up. It hides them
/// all, so they go when the walk visits it.
bool KnownMemory::combine_stores(Builder& b, const MemoryAccess& store, const Place& place) {
  if (store.is_whole() || !has(rules_, Rules::combine_stores)) return false;
  const unsigned count = store.value->components();
  Operand parts[kMaxComponents];
  uint32_t missing = low_bits(count);
  const auto take = [&](Def* value, uint32_t mask) {
    for (unsigned i = 0; i < count; ++i) {
      if (((mask & missing) >> i) & 1) parts[i] = channel(value, i);
    }
    missing &= ~mask;
  };
  take(store.value, store.mask);
  for (PendingStore* pending = place.stores; pending && missing != 0; pending = pending->earlier) {
    if (pending->store->access() != store.access ||
        writes_.has_access_since(place.location, pending->time, &place.location)) {
      return false;
    }
    take(pending->value, pending->mask);
  }
  if (missing != 0) return false;

  Def* vector = b.vec(std::span(parts, count));
  Intrinsic& whole = *b.copy(*store.intrinsic)->as<Intrinsic>();
  whole.set_src(whole.info().find_source(SourceRole::value), vector);
  whole.set_write_mask(low_bits(count));
  return true;
}

bool KnownMemory::remove_hidden_stores(Place& place, uint32_t mask) {
  bool has_removed = false;
  for (PendingStore** link = &place.stores; *link;) {
    PendingStore& pending = **link;
    pending.mask &= ~mask;
    if (pending.mask != 0) {
      link = &pending.earlier;
      continue;
    }
    pending.store->remove();
    *link = pending.earlier;
    has_removed = true;
  }
  return has_removed;
}

}  // namespace nirvana
