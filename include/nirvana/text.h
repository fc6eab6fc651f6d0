// NIR as text. docs/ir.md describes the form.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "nirvana/shader.h"

namespace nirvana {

/// The whole shader. Parsing the text and printing again gives the same text.
NIRVANA_API std::string print(const Shader& shader);

/// Gives a shader that validates, or throws an Error with the line and the column.
NIRVANA_API std::unique_ptr<Shader> parse(std::string_view text);

}  // namespace nirvana
