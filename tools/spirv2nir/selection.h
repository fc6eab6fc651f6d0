#pragma once

#include <string>
#include <vector>

#include "spirv/translate.h"

namespace nirvana {

/// A stage by any of its names for --stage, in any letter case. Throws a UsageError.
Stage parse_stage(std::string name);

/// "ID=VALUE", where the value is true, false, an integer, a float, or bits after "0x". Throws a
/// UsageError.
spirv::Specialization parse_specialization(const std::string& text);

}  // namespace nirvana
