// The optimizations of one function. All but dead code elimination are rules of one forward walk,
// so that together they cost little more than one alone, and each sees what the others left.
#pragma once

#include <cstdint>

#include "nirvana/passes/optimize.h"

namespace nirvana {

/// The rules of simplify, each named after the pass that runs it alone. See rules.h.
enum class Rules : uint16_t {
  none = 0,
  copy_prop = 1 << 0,
  constant_folding = 1 << 1,
  algebraic = 1 << 2,
  cse = 1 << 3,
  deref = 1 << 4,
  remove_phis = 1 << 5,
  copy_prop_vars = 1 << 6,
  dead_write_vars = 1 << 7,
  dead_cf = 1 << 8,
  if_ = 1 << 9,
  peephole_select = 1 << 10,
  /// Needs dead_write_vars.
  combine_stores = 1 << 11,
  all = (1 << 12) - 1,
};
template <>
inline constexpr bool kIsFlags<Rules> = true;

struct Progress {
  bool changed = false;
  /// Whether it changed something that another walk could build on.
  bool invites_more = false;
};

/// Applies the rules to each instruction, if and loop, in the order of the text, and again to what
/// they emit. It leaves dead code behind.
Progress simplify(Function& function, Rules rules = Rules::all);

/// Removes the instructions that no effect depends on, cycles of phis too. With `control_flow`, it
/// also removes such ifs and loops.
Progress remove_dead_code(Function& function, bool control_flow);

/// The pass that applies these rules alone, as `opt<Rules::cse>` is opt_cse.
template <Rules kRules>
bool opt(Function& function) {
  return simplify(function, kRules).changed;
}

/// Keeps control flow.
inline bool opt_dce(Function& function) { return remove_dead_code(function, false).changed; }

inline bool opt_dead_cf(Function& function) {
  const bool folded = opt<Rules::dead_cf>(function);
  return remove_dead_code(function, true).changed || folded;
}

}  // namespace nirvana
