// Reads a function's control-flow graph from its branch and merge instructions.
#pragma once

#include <span>

#include "spirv/reader/cfg/flow_graph.h"
#include "spirv/reader/translator.h"

namespace nirvana::spirv {

/// Returns a node for each block, by BasicBlock::index.
std::span<FlowNode> read_terminators(Translator& t, const SpirvFunction& function);

/// The block that a label operand names, which must be in the current function.
const BasicBlock& block_of(Translator& t, Id label);

}  // namespace nirvana::spirv
