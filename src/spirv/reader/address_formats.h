#pragma once

#include "nirvana/spirv.h"

namespace nirvana::spirv {

/// Notes the caller's address formats in a new shader's info. Refuses one that does not suit.
void apply_address_formats(const Options& options, ShaderInfo& info);

}  // namespace nirvana::spirv
