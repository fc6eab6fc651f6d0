#pragma once

#include "mesa.h"
#include "nirvana/shader.h"

namespace nirvana::mesa {

/// Does the work of a driver's inlining and first loop of optimizations, which then find little
/// left to do. No loop keeps a continue, since Mesa allows none at this point.
void optimize_for_driver(Shader& shader, const nir_shader_compiler_options& driver);

}  // namespace nirvana::mesa
