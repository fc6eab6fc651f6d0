#pragma once

#include <string_view>

#include "nir-run/script/script.h"

namespace nirvana::script {

/// The compute part of VkScript. A buffer's name is "SET:BINDING".
Script parse_vkscript(std::string_view text);

}  // namespace nirvana::script
