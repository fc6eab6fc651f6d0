// The passes that turn a shader into one function.
#pragma once

#include <cstdint>

#include "nir/passes/inline/call_graph.h"
#include "nirvana/shader.h"

namespace nirvana {

/// The most instructions, blocks and variables that inlining may add to a shader.
inline constexpr uint64_t kInliningLimit = uint64_t{1} << 19;

/// Replaces each return by control flow that leads to the function's end.
bool lower_returns(Function& function);

/// Replaces each call of a function that has a body by that body, and removes the functions that
/// were called, unless they are exported or the entry point. It first lowers the returns and the
/// initializers of locals that are left. Refuses recursion, and growth past kInliningLimit, before
/// it copies anything. Folds the casts of the parameters on the way.
bool inline_functions(Shader& shader);
/// The same, where no returns or initializers of locals are left.
bool inline_calls(Shader& shader, const CallGraph& graph);

/// Removes the functions that the entry point does not reach by calls. A library has no entry
/// point, and keeps them all.
bool remove_non_entrypoints(Shader& shader);

}  // namespace nirvana
