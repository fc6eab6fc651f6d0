#pragma once

#include <cstddef>

#include "nirvana/shader.h"

namespace nirvana {

/// The most ifs and loops inside each other that a stored shader may have. The translator stays
/// well below it, but inlining adds up the depths of caller and callee.
inline constexpr size_t kMaxStoredNesting = 16384;

/// Throws the error for control flow that is nested deeper than that.
[[noreturn]] void refuse_stored_nesting();

/// Refuses a shader that could be stored but not loaded again. It looks only at functions with
/// enough blocks to be that deep, so it costs most shaders nothing.
void check_stored_nesting(const Shader& shader);

}  // namespace nirvana
