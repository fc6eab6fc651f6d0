#pragma once

#include <span>
#include <vector>

#include "nirvana/builder.h"

namespace nirvana {

/// Copies code within one shader, for inlining and unrolling. What has no mapping stands for
/// itself. One cloner can serve many copies, at a cost that depends only on what is copied.
class Cloner {
 public:
  /// The values are all of one function, until reset().
  void map(const Def& original, Def* copy);
  void map(const Variable& original, Variable* copy);
  Def* mapped(Def* original) const;
  /// Forgets all mappings.
  void reset();

  /// Copies a range of one list to the builder's cursor, which is in none of the range's blocks.
  /// Phis before `begin` are not copied: map them first.
  void clone(Cursor begin, Cursor end, Builder& to);

 private:
  /// A table by index that can be emptied in the time that it took to fill.
  template <typename T>
  class Table {
   public:
    T* find(uint32_t index) const { return index < slots_.size() ? slots_[index] : nullptr; }
    std::span<T* const> slots() const { return slots_; }
    void set(uint32_t index, T* value);
    void clear();

   private:
    std::vector<T*> slots_;
    std::vector<uint32_t> used_;
  };

  void clone_instrs(Instr* first, Instr* end, Builder& to);

  Table<Def> values_;
  Table<Variable> variables_;
  Table<Block> blocks_;
  std::vector<Phi*> phis_;
};

}  // namespace nirvana
