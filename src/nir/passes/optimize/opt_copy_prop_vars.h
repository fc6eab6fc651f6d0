#pragma once

#include <cstdint>

#include "nir/passes/optimize/memory_access.h"
#include "nirvana/pass.h"

namespace nirvana {

/// opt_copy_prop_vars: what memory is known to hold at the place of a walk, from the loads and
/// stores that dominate it. Barriers, atomics, calls and all else that may write end that
/// knowledge.
class KnownMemory {
 public:
  /// Replaces a load of a known value, and removes a store of the value that is there already.
  /// `depth` counts the ifs and loops around the access.
  Rewrite visit(Builder& b, const MemoryAccess& access, uint32_t depth);

  /// Forgets what any trip of the loop may overwrite.
  void enter(Loop& loop);
  /// Forgets what was learnt at that depth, whose list has ended.
  void leave(uint32_t depth);

 private:
  struct Entry {
    Location location;
    Def* value;
    uint32_t depth;
  };

  Def* find(const MemoryAccess& access);
  Def* find_component(Builder& b, const MemoryAccess& load);
  void forget_overwritten(const MemoryAccess& access);

  RecentEntries<Entry, 32> entries_;
};

}  // namespace nirvana
