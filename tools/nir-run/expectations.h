#pragma once

#include <optional>
#include <string>

#include "nir-run/script/script.h"

namespace nirvana::script {

/// Each says how the script's buffers fall short of the expectation, if they do.
std::optional<std::string> find_mismatch(Script& script, const ExpectValues& expect);
std::optional<std::string> find_mismatch(Script& script, const ExpectPixels& expect);
std::optional<std::string> find_mismatch(Script& script, const ExpectBuffers& expect);

}  // namespace nirvana::script
