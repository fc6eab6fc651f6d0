#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "nirvana/opcode_info.h"

namespace nirvana::exec {

/// The bits of each component of a scalar or a vector.
struct PrintArgument {
  unsigned bits = 32;
  uint32_t count = 1;
  uint64_t components[kMaxComponents]{};
};

/// Formats as OpenCL C's printf does ("printf" in the OpenCL C specification), which also serves
/// debugPrintfEXT. The text is that of a PrintfFormat. An argument's own shape counts, and not the
/// one that its conversion states. A conversion that is malformed or has no argument stays as it
/// is.
std::string format_print(std::string_view text, std::span<const PrintArgument> arguments);

}  // namespace nirvana::exec
