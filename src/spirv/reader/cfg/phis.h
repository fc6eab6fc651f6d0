// A block's phis, as a row of SSA values that travels along each edge to it.
#pragma once

#include <span>

#include "spirv/reader/translator.h"

namespace nirvana::spirv {

/// One value for each of a block's phi_shapes(). Null if all are undefined, or if there are none.
using PhiValues = Def* const*;

std::span<const Shape> phi_shapes(Translator& t, BasicBlock& block);

/// Emits what taking the edge calls for, and returns the values for its target.
PhiValues values_along(Translator& t, const Edge& edge);

/// Defines the results of a block's phis, at its start.
void bind_phis(Translator& t, BasicBlock& block, PhiValues values);

/// Which case a dispatcher is to take.
Def* load_dispatch_case(Translator& t);

}  // namespace nirvana::spirv
