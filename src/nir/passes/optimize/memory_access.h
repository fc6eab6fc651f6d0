// What an instruction does to memory, and whether two accesses meet.
#pragma once

#include <cstddef>
#include <cstdint>

#include "nirvana/shader.h"

namespace nirvana {

/// What a load or a store reaches: a deref, or some bytes of a storage buffer.
struct Location {
  Mode modes;
  uint32_t depth;  ///< The steps from the root to the deref.
  /// The variable at which the chain starts, if any.
  const Variable* variable;
  /// Null for a buffer's bytes.
  Deref* deref;
  /// The cast or ptr_as_array at which the chain starts, or the buffer's index.
  const Def* root;
  /// The bytes are `size` from `offset`, plus this value unless it is null.
  const Def* base;
  uint32_t offset;
  uint32_t size;
};

enum class Overlap : uint8_t { none, possible, same };

Overlap compare_within_mode(const Location& a, const Location& b);

inline Overlap compare(const Location& a, const Location& b) {
  if (!has(a.modes, b.modes)) return Overlap::none;
  if (a.variable && b.variable && a.variable != b.variable) return Overlap::none;
  return compare_within_mode(a, b);
}

struct MemoryAccess {
  enum class Kind : uint8_t {
    none,  ///< It neither writes nor reads what anything writes.
    load,
    store,
    reads_any,   ///< Of location.modes, which is then all that is set.
    writes_any,  ///< It may read as well, or order other invocations' accesses.
  };

  /// Of an intrinsic or a call.
  explicit MemoryAccess(Instr& instr);

  /// Of a load or a store: whether it reaches all of the value's components.
  bool is_whole() const { return mask == low_bits(value->components()); }

  Kind kind = Kind::none;
  /// Of a load or a store: whether it is neither volatile, coherent nor atomic.
  bool is_plain = false;
  Location location{};
  /// The value that is loaded or stored, and the components of it that are.
  Def* value = nullptr;
  uint32_t mask = 0;
};

/// The latest few entries of a list. Forgetting the rest keeps each access's cost constant.
template <typename Entry, size_t kCapacity>
class RecentEntries {
 public:
  bool empty() const { return count_ == 0; }
  Entry* begin() { return entries_; }
  Entry* end() { return entries_ + count_; }
  void clear() { count_ = 0; }

  void add(const Entry& entry) {
    if (count_ == kCapacity) {
      count_ = kCapacity / 2;
      for (size_t i = 0; i < count_; ++i) entries_[i] = entries_[count_ + i];
    }
    entries_[count_++] = entry;
  }

  /// The test may change the entries that it keeps.
  template <typename Test>
  void remove_if(Test test) {
    size_t kept = 0;
    for (size_t i = 0; i < count_; ++i) {
      if (test(entries_[i])) continue;
      if (kept != i) entries_[kept] = entries_[i];
      ++kept;
    }
    count_ = kept;
  }

 private:
  size_t count_ = 0;
  Entry entries_[kCapacity];
};

}  // namespace nirvana
