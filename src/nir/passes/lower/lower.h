// The parts of the lowerings that other passes build on.
#pragma once

#include "nirvana/builder.h"
#include "nirvana/passes/lower.h"

namespace nirvana {

/// Builds the two or three weights that a load or an interpolation of a fragment input asks for.
Def* build_barycentrics(Builder& b, Intrinsic& access, const VariableData& data, Interpolation mode,
                        unsigned components);

/// Builds a dot product, a packing or another operation on vectors of a fixed size from operations
/// on each component. Returns null for any other instruction.
Def* build_without_fixed_vectors(Builder& b, Alu& alu);

bool convert_to_lcssa(Function& function);

}  // namespace nirvana
