#pragma once

#include "spirv/reader/cfg/block_emitter.h"

namespace nirvana::spirv {

/// Emits any reducible graph in a size that is proportional to its own, with no nesting but that of
/// its loops. The code is slower than the structurizer's, so this is only for graphs that no tree
/// suits. Values do not dominate their uses in the result: call repair_ssa.
void emit_linear_form(const FlowContext& context);

}  // namespace nirvana::spirv
