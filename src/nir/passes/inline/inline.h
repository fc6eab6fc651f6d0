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

/// Runs on a function before it is copied, after its own calls have been inlined. `copy_count` is
/// the number of copies that the result will hold.
using CalleeSimplifier = void (*)(Function& callee, uint64_t copy_count);

/// Does what inline_functions does, where no returns or initializers of locals are left.
bool inline_calls(Shader& shader, const CallGraph& graph,
                  CalleeSimplifier simplify_callee = nullptr);

/// The pipeline `inline` as the start of `optimize`. It simplifies a callee once before it copies
/// it, so that the optimizations do not meet the same work in each copy.
bool inline_for_optimization(Shader& shader, PassObserver* observer);

}  // namespace nirvana
