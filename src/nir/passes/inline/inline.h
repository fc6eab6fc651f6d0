// The parts of inlining that are not in the installed interface.
#pragma once

#include <cstdint>

#include "nir/passes/inline/call_graph.h"
#include "nirvana/passes/inline.h"

namespace nirvana {

/// The most instructions, blocks and variables that inlining may add to a shader.
inline constexpr uint64_t kInliningLimit = uint64_t{1} << 19;

/// Replaces each return by control flow that leads to the function's end.
bool lower_returns(Function& function);

/// Does what inline_functions does, where no returns or initializers of locals are left.
bool inline_calls(Shader& shader, const CallGraph& graph);

}  // namespace nirvana
