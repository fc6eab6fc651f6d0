// The optimizations of one function. Most are rules of one forward walk, so that together they cost
// little more than one alone, and each sees what the others left.
#pragma once

#include <cstdint>

#include "nirvana/passes/optimize.h"

namespace nirvana {

/// The rules of simplify, each named after the pass that runs it alone. rules.h describes them.
enum class Rules : uint16_t {
  none = 0,
  copy_prop = 1 << 0,
  constant_folding = 1 << 1,
  algebraic = 1 << 2,
  cse = 1 << 3,
  deref = 1 << 4,
  remove_phis = 1 << 5,
  /// This rule and the next need cse.
  copy_prop_vars = 1 << 6,
  dead_write_vars = 1 << 7,
  dead_cf = 1 << 8,
  if_ = 1 << 9,
  peephole_select = 1 << 10,
  /// This rule needs dead_write_vars.
  combine_stores = 1 << 11,
  access = 1 << 12,
  /// The rules that suit every consumer of the shader, and every moment in a pipeline.
  all = (1 << 13) - 1,

  loop = 1 << 13,
  idiv_const = 1 << 14,
  conditional_discard = 1 << 15,
};
template <>
inline constexpr bool kIsFlags<Rules> = true;

/// The rules that run once, after the last round.
enum class LateRules : uint8_t {
  none = 0,
  fuse_ffma = 1 << 0,
  licm = 1 << 1,
  vectorize = 1 << 2,
};
template <>
inline constexpr bool kIsFlags<LateRules> = true;

struct Progress {
  bool changed = false;
  /// Whether it changed something that another walk could build on.
  bool invites_more = false;
};

/// Applies the rules to each instruction, if and loop, in the order of the text, and again to what
/// they emit. It leaves dead code behind.
Progress simplify(Function& function, Rules rules = Rules::all,
                  const OptimizeOptions& options = {});

/// Removes the instructions that no effect depends on, cycles of phis too. With `control_flow`, it
/// also removes such ifs and loops.
Progress remove_dead_code(Function& function, bool control_flow);

/// Applies the rules in one walk. It keeps control flow.
bool apply_late_rules(Function& function, LateRules rules, const OptimizeOptions& options);

/// How many instructions unrolling may add to the shader in all.
uint64_t unrolling_budget(const Shader& shader);
/// Unrolls the innermost loops that the limits allow, and takes their cost from `budget`. Each
/// leaves a loop of one trip, which simplify removes with the rules dead_cf and loop.
bool unroll_counted_loops(Function& function, const OptLoopUnrollOptions& limits, uint64_t& budget);

}  // namespace nirvana
