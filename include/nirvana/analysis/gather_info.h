#pragma once

#include "nirvana/shader.h"

namespace nirvana {

/// Notes in the shader's info what the shader reads, writes and uses: the fields from inputs_read
/// on. Returns whether any of them changed.
NIRVANA_API bool gather_info(Shader& shader);

}  // namespace nirvana
