// What simplify knows of memory at its place in the walk: opt_copy_prop_vars, opt_dead_write_vars
// and opt_combine_stores.
//
// Equal derefs and offsets are one value after CSE, so that value is the key of a place in memory.
// A place remembers its contents and when they were learnt. A write forgets nothing: it only joins
// a history. When a second access comes to a place, the history says whether the first still
// counts. Most places are accessed once, and are never compared with any other.
#pragma once

#include <cstdint>

#include "nir/passes/optimize/access_history.h"
#include "nir/passes/optimize/optimize.h"
#include "nir/value_table.h"
#include "nirvana/pass.h"

namespace nirvana {

class KnownMemory {
 public:
  KnownMemory(Function& function, Rules rules, Arena& scratch);

  /// Takes an intrinsic or a call. It replaces a load of a known value, removes a store of the
  /// value that is there already, and removes the earlier stores of the block that a store hides.
  Rewrite visit(Builder& b, Instr& instr);

  void enter_block() { block_start_ = ++clock_; }
  /// `loop` is null for a branch of an if.
  void enter_list(Loop* loop) { scopes_.push_back({++clock_, loop, {}}); }
  void leave_list() { scopes_.pop_back(); }

 private:
  /// A store that may yet turn out to be hidden.
  struct PendingStore {
    Intrinsic* store;
    Def* value;
    PendingStore* earlier;
    uint32_t time;
    /// The components that no later store has overwritten.
    uint32_t mask;
  };

  struct Place {
    Location location;
    /// Another place with the same offset, in another buffer or of another size.
    Place* next;
    /// What it held at `time`, or null. That was learnt inside `depth` ifs and loops.
    Def* value = nullptr;
    uint32_t time = 0;
    uint32_t depth = 0;
    PendingStore* stores = nullptr;
  };

  /// What any trip of a loop may write, as masks.
  struct LoopWrites {
    bool is_known = false;
    /// The groups of modes in which any variable may be written, and those in which any pointer's
    /// target may.
    unsigned variable_groups = 0;
    unsigned pointer_groups = 0;
    /// Further variables, by their index modulo 64.
    uint64_t variables = 0;
  };

  /// A list that the walk is in.
  struct Scope {
    uint32_t start;
    Loop* loop;
    LoopWrites writes;
  };

  Place& place_of(const MemoryAccess& access);
  Rewrite visit_load(Builder& b, const MemoryAccess& load, Place& place);
  Rewrite visit_store(Builder& b, const MemoryAccess& store, Place& place);
  void note_unknown_access(const MemoryAccess& access);

  void learn(Place& place, Def* value);
  Def* known_value(const Place& place);
  Def* known_component(Builder& b, const MemoryAccess& load);
  bool may_be_written_by_open_loop(const Place& place);
  static LoopWrites find_writes(Loop& loop);

  void drop_stores_that_were_read(Place& place, Shape shape);
  bool combine_stores(Builder& b, const MemoryAccess& store, const Place& place);
  static bool remove_hidden_stores(Place& place, uint32_t mask);

  Rules rules_;
  Arena& scratch_;
  ValueTable<Place*> places_;
  AccessHistory writes_;
  AccessHistory reads_;
  ArenaVector<Scope> scopes_;
  uint32_t clock_ = 0;
  uint32_t block_start_ = 0;
  uint32_t last_store_ = 0;
};

}  // namespace nirvana
