#pragma once

#include <algorithm>

#include "nirvana/shader.h"

namespace nirvana {

/// Something for each value of a function, which starts as zero. It also takes values that are made
/// after it, and then its entries move.
template <typename T>
class ValueTable {
 public:
  ValueTable(const Function& function, Arena& scratch) : function_(function), scratch_(scratch) {}

  T& operator[](const Def& value) {
    if (value.index() >= entries_.size()) [[unlikely]] {
      const std::span<T> more = scratch_.array<T>(entries_.size() + function_.instr_count());
      std::ranges::copy(entries_, more.begin());
      entries_ = more;
    }
    return entries_[value.index()];
  }

 private:
  const Function& function_;
  Arena& scratch_;
  std::span<T> entries_;
};

}  // namespace nirvana
