#pragma once

#include <cstdint>
#include <span>

#include "nirvana/shader.h"

namespace nirvana {

/// opt_cse: the instructions that dominate the place of a walk, and whose results depend on their
/// operands alone.
class AvailableValues {
 public:
  AvailableValues(uint32_t expected_count, Arena& scratch);

  /// An available value that equals the instruction's. If there is none, the instruction becomes
  /// available. The one that stays gets the stricter flags of the two.
  template <typename T>
  Def* find_or_add(T& instr);

  uint32_t mark() const { return static_cast<uint32_t>(entries_.size()); }
  void forget_since(uint32_t mark);

 private:
  struct Entry {
    Instr* instr;
    uint32_t hash;
    uint32_t next;
  };

  uint32_t& bucket(uint32_t hash) { return buckets_[hash & (buckets_.size() - 1)]; }

  /// Each holds the place of its newest entry, counted from one.
  std::span<uint32_t> buckets_;
  ArenaVector<Entry> entries_;
};

}  // namespace nirvana
