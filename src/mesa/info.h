#pragma once

#include "mesa.h"
#include "nirvana/shader.h"

namespace nirvana::mesa {

/// Sets what spirv_to_nir sets in shader_info. Drivers gather the rest from the code. The
/// variables must be declared already.
void describe_shader(const Request& request, const Shader& shader, nir_shader& nir);

}  // namespace nirvana::mesa
