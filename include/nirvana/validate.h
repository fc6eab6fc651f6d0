#pragma once

#include <string_view>

#include "nirvana/shader.h"

namespace nirvana {

/// Checks every rule of the IR, in linear time. A broken rule is a bug in whatever made the shader,
/// so the Error is of the kind `internal`. Its message names `step`, such as the last pass.
NIRVANA_API void validate(const Shader& shader, std::string_view step = {});

}  // namespace nirvana
