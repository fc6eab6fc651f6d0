#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "nirvana/shader.h"

namespace nirvana {

/// Finds where each SSA value is live: where some path leads on to a use of it.
///
/// A phi uses its source at the end of that predecessor, and makes its own value inside its block.
/// An if uses its condition after the last instruction of the block before it. An undefined value
/// is never live.
///
/// Paths are those of one invocation. A back end that keeps a uniform value in one register for a
/// whole subgroup must also keep it through both sides of a divergent branch.
///
/// It is a snapshot, which holds until the function changes. Its time and memory are in proportion
/// to the sizes of the sets that it finds.
class NIRVANA_API Liveness {
 public:
  explicit Liveness(const Function& function);

  /// Both are in the order in which the text makes the values.
  std::span<const Def* const> live_in(const Block& block) const { return sets_[block.index()].in; }
  std::span<const Def* const> live_out(const Block& block) const {
    return sets_[block.index()].out;
  }

  bool is_live_in(const Def& value, const Block& block) const {
    return contains(live_in(block), value);
  }
  bool is_live_out(const Def& value, const Block& block) const {
    return contains(live_out(block), value);
  }
  /// Whether the value is still needed when the instruction has run. If it is not, a source's
  /// register is free for the result.
  bool is_live_after(const Def& value, const Instr& instr) const;
  /// Whether two values need different registers, because one is live where the other is made.
  bool interfere(const Def& a, const Def& b) const;

 private:
  struct Sets {
    std::vector<const Def*> in;
    std::vector<const Def*> out;
  };

  bool contains(std::span<const Def* const> set, const Def& value) const;

  /// By block.
  std::vector<Sets> sets_;
  /// By instruction: its place in the text. The phis of a block all run at once, and share a place.
  std::vector<uint32_t> places_;
};

}  // namespace nirvana
