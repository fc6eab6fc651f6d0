#pragma once

#include <cstdint>

#include "nir/passes/optimize/memory_access.h"

namespace nirvana {

/// opt_dead_write_vars: the stores of one block that nothing has read so far.
class UnreadStores {
 public:
  /// Removes the earlier stores that this one hides. Returns whether there were any.
  bool visit(Instr& instr, const MemoryAccess& access);
  void end_block() { entries_.clear(); }

 private:
  struct Entry {
    Location location;
    Instr* store;
    Shape shape;
    /// The components that no later store has overwritten.
    uint32_t mask;
  };

  RecentEntries<Entry, 16> entries_;
};

}  // namespace nirvana
