#pragma once

#include <cstddef>
#include <span>

#include "spirv/reader/cfg/flow_graph.h"

namespace nirvana::spirv {

/// Gives each loop that has several entries a dispatcher: a new node that the edges to those
/// entries lead to, and that goes on to the entry that was meant. It is then the loop's only
/// header. No code is copied, and the original nodes dominate each other as before.
///
/// The nodes are in reverse post-order. Returns the number of dispatchers; the graph must then be
/// analysed again.
size_t add_dispatchers(Arena& arena, std::span<FlowNode* const> nodes);

}  // namespace nirvana::spirv
