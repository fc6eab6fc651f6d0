// The passes that turn a shader into one function, and those that restore dominance.
#pragma once

#include "nirvana/passes/common.h"

namespace nirvana {

/// The pipeline `inline`. It leaves one function, in which each deref chain starts at its variable
/// wherever that is known.
NIRVANA_API bool inline_all(Shader& shader, PassObserver* observer = nullptr);

/// Replaces each return by control flow that leads to the function's end.
NIRVANA_API bool lower_returns(Shader& shader);

/// Replaces each call of a function that has a body by that body, and removes the functions that
/// were called, unless they are exported or the entry point. It first lowers the returns and the
/// initializers of locals that are left, and it folds the casts of pointer parameters. It refuses
/// recursion, and growth past the limit, before it copies anything. A library that would pass
/// the limit keeps the calls of its larger functions instead.
NIRVANA_API bool inline_functions(Shader& shader);

/// Removes the functions that the entry point does not reach by calls. A library has no entry
/// point, and keeps them all.
NIRVANA_API bool remove_non_entrypoints(Shader& shader);

/// Moves each loop's continue region into its body.
NIRVANA_API bool lower_continue_constructs(Shader& shader);

/// Adds phis until each definition dominates its uses. It keeps control flow.
NIRVANA_API bool repair_ssa(Shader& shader);

/// Gives each block its own copy of the deref chains that it uses. It keeps control flow.
NIRVANA_API bool rematerialize_derefs_in_use_blocks(Shader& shader);

}  // namespace nirvana
