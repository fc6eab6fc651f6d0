#pragma once

#include "nir/passes/registry.h"

namespace nirvana {

/// Leaves one function, in which derefs start at their variables wherever those are known.
bool run_inline_pipeline(PassRun& run);

/// The pipeline `inline`, and then all optimizations.
bool run_optimize_pipeline(PassRun& run);

}  // namespace nirvana
