// The analyses that come before a function's blocks are emitted.
#pragma once

#include <span>

#include "spirv/reader/translator.h"

namespace nirvana::spirv {

using BlockOrder = std::span<BasicBlock* const>;

/// Gives the blocks their edges and dominators, and finds the loops' headers. Returns the blocks
/// that are reached, in reverse post-order. The graph is then reducible.
BlockOrder build_flow_graph(Translator& t, SpirvFunction& function);

/// Gives each loop that has several entries a dispatcher: a new block that all edges to those
/// entries lead to, and that goes on to the one that was meant.
void add_dispatchers(Translator& t, SpirvFunction& function, BlockOrder blocks);

/// Decides where each block's code goes in NIR's tree.
void place_blocks(Translator& t, BlockOrder blocks);

/// The block that a label operand names, which must be in the current function.
BasicBlock& block_of(Translator& t, Id label);

inline bool goes_back(const Edge& edge) { return edge.target->order <= edge.source->order; }

}  // namespace nirvana::spirv
