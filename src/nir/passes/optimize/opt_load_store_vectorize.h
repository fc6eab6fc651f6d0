#pragma once

#include "nir/passes/optimize/memory_access.h"
#include "nirvana/passes/optimize.h"

namespace nirvana {

/// Joins loads, and stores, of adjacent bytes, for a walk that meets each instruction in the order
/// of the text. A load moves up to an earlier one, and a store down to a later one.
class AccessVectorizer {
 public:
  AccessVectorizer(const OptLoadStoreVectorizeOptions& options, Arena& scratch)
      : options_(options), open_(scratch) {}

  void enter_block() {
    open_.clear();
    has_open_writable_memory_ = false;
  }
  /// False for most instructions, which need not be visited: those that cannot be joined and cannot
  /// stand in the way of an open access.
  bool is_concerned_by(const Instr& instr) const {
    const Intrinsic* intrinsic = instr.as<Intrinsic>();
    if (!intrinsic) return instr.is<Call>();
    if (intrinsic->has_index(Index::align_mul)) {
      const bool is_full = instr.def() && instr.def()->components() >= kMostJoinedComponents;
      return !is_full || (!intrinsic->info().can_reorder && has_open_writable_memory_);
    }
    return has_open_writable_memory_ && !intrinsic->info().can_reorder;
  }
  /// Returns whether the instruction was joined with another.
  bool visit(Instr& instr);

 private:
  static constexpr unsigned kMostJoinedComponents = 4;

  /// An access that a later one may still join.
  struct OpenAccess {
    Intrinsic* intrinsic;
    Location location;
  };

  bool is_candidate(const MemoryAccess& access) const;
  void close_those_that_conflict(const MemoryAccess& access);
  void close(size_t i);
  bool can_join(const OpenAccess& low, const OpenAccess& high) const;
  /// Joins an open access with a neighbour, if it has one, and makes `i` the place of the result.
  bool join_neighbour(size_t& i);

  OptLoadStoreVectorizeOptions options_;
  /// In the order of the text.
  ArenaVector<OpenAccess> open_;
  /// False while all open accesses of the block have been loads that nothing can affect.
  bool has_open_writable_memory_ = false;
};

}  // namespace nirvana
