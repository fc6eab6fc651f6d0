#pragma once

#include <string>

namespace nirvana {

/// A line for each operation, index, field and enumerator that NIR text and the binary form can
/// name. A release only adds lines.
std::string list_names();

}  // namespace nirvana
