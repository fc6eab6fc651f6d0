#pragma once

#include "exec/pointers.h"
#include "nirvana/instr.h"

namespace nirvana::exec {

/// The offset from the pixel's centre at which the intrinsic interpolates an input, or null.
const Def* interpolation_offset(const Intrinsic& intrinsic);

/// Emits such an intrinsic, given the place of the input's first component.
void compile_interpolation_at_offset(Compiler& compiler, const Intrinsic& intrinsic,
                                     const Pointer& input);

}  // namespace nirvana::exec
