#include "optimize.h"

#include "nirvana/passes/lower.h"
#include "nirvana/passes/optimize.h"

namespace nirvana::mesa {

void optimize_for_driver(Shader& shader, const nir_shader_compiler_options& /*driver*/) {
  lower_continues(shader);
  optimize(shader);
}

}  // namespace nirvana::mesa
