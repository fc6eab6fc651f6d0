#pragma once

#include <cstdint>

#include "nir/passes/optimize/memory_access.h"
#include "nirvana/pass.h"

namespace nirvana {

/// The stores of one block that nothing has read so far.
class UnreadStores {
 public:
  /// opt_combine_stores: emits one store of the whole vector, if this store and earlier ones make
  /// that up. It hides them all, so they go when it is visited.
  Rewrite combine(Builder& b, Intrinsic& store, const MemoryAccess& access);
  /// opt_dead_write_vars: removes the earlier stores that this one hides. Returns whether there
  /// were any.
  bool visit(Instr& instr, const MemoryAccess& access);
  void end_block() { entries_.clear(); }

 private:
  struct Entry {
    Location location;
    Intrinsic* store;
    Def* value;
    /// The components that no later store has overwritten.
    uint32_t mask;
    /// False once another store may have overwritten some of them.
    bool is_intact;
  };

  RecentEntries<Entry, 16> entries_;
};

}  // namespace nirvana
