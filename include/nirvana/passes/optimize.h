// The optimizations. docs/passes.md says what each does and what it assumes.
#pragma once

#include <cstdint>
#include <vector>

#include "nirvana/passes/common.h"

namespace nirvana {

struct OptimizeOptions {
  /// ALU operations that the target lacks. The shader remembers them, as by Shader::set_lacks.
  std::vector<Op> lacks = {};
};

/// The pipeline `optimize`: inline_all, and then all optimizations that pay for their time.
NIRVANA_API bool optimize(Shader& shader, const OptimizeOptions& options = {},
                          PassObserver* observer = nullptr);

/// Applies the rules of the passes from opt_copy_prop to opt_dead_cf in one walk. It leaves dead
/// code behind.
NIRVANA_API bool simplify(Shader& shader);

/// Makes each use of a mov or a vec read the source itself.
NIRVANA_API bool opt_copy_prop(Shader& shader);
/// Evaluates operations on constants, and loads from constant memory.
NIRVANA_API bool opt_constant_folding(Shader& shader);
/// Simplifies arithmetic, and lowers what the target lacks.
NIRVANA_API bool opt_algebraic(Shader& shader, const OptimizeOptions& options = {});
/// Shares equal computations, where one dominates the other.
NIRVANA_API bool opt_cse(Shader& shader);
/// Folds casts, pointer arithmetic and generic modes.
NIRVANA_API bool opt_deref(Shader& shader);
/// Removes each phi that has only one value.
NIRVANA_API bool opt_remove_phis(Shader& shader);
/// Replaces a load by the value that was last stored or loaded there.
NIRVANA_API bool opt_copy_prop_vars(Shader& shader);
/// Removes a store that is overwritten before it is read.
NIRVANA_API bool opt_dead_write_vars(Shader& shader);
/// Makes one store of those that together write a whole vector.
NIRVANA_API bool opt_combine_stores(Shader& shader);
/// Uses what is known of the condition of an if inside its branches.
NIRVANA_API bool opt_if(Shader& shader);
/// Turns small ifs into selects.
NIRVANA_API bool opt_peephole_select(Shader& shader);
/// Removes ifs on constants, loops of one trip, and control flow that has no effect.
NIRVANA_API bool opt_dead_cf(Shader& shader);

/// Removes the instructions that no effect depends on. It keeps control flow.
NIRVANA_API bool opt_dce(Shader& shader);

struct OptLoopUnrollOptions {
  uint32_t max_trips = 32;
  /// The limit for all copies of one loop together.
  uint32_t max_instructions = 1024;
};

/// Replaces a loop that is known to end within the limits by copies of its body. A loop that asks
/// to be unrolled has wider limits. One that asks not to be, or that has a continue, stays.
NIRVANA_API bool opt_loop_unroll(Shader& shader, const OptLoopUnrollOptions& options = {});

/// Removes the mark from each non-uniform access whose descriptor is the same in a subgroup.
NIRVANA_API bool opt_non_uniform_access(Shader& shader);

/// Removes the shuffles, votes and idempotent reductions of a value that a subgroup shares.
NIRVANA_API bool opt_uniform_subgroup(Shader& shader);

}  // namespace nirvana
