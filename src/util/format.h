#pragma once

#include <string>

// The system's {fmt} may ask for its shared library, which nothing here links to.
#undef FMT_SHARED
#include <fmt/core.h>

namespace nirvana {

std::string format_erased(fmt::string_view pattern, fmt::format_args arguments);

/// fmt::format for numbers and strings. One file compiles {fmt}, so nothing links to it.
template <typename... Args>
std::string format(fmt::format_string<const Args&...> pattern, const Args&... arguments) {
  return format_erased(pattern, fmt::make_format_args(arguments...));
}

}  // namespace nirvana
