// The bridge answers Mesa's spirv_to_nir with Nirvana. docs/mesa.md describes it.
#pragma once

#include "mesa.h"

namespace nirvana::mesa {

/// Gives the nir_shader for a Vulkan module, which the caller frees with ralloc_free(). It throws
/// an Error, with the reason, for what Mesa's translator is to take.
nir_shader* translate(const Request& request);

}  // namespace nirvana::mesa
