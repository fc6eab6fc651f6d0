#pragma once

#include <string>

#include <fmt/core.h>

namespace nirvana {

std::string format_erased(fmt::string_view pattern, fmt::format_args arguments);

/// fmt::format for numbers and strings. One file compiles {fmt}, so nothing links to it.
template <typename... Args>
std::string format(fmt::format_string<const Args&...> pattern, const Args&... arguments) {
  return format_erased(pattern, fmt::make_format_args(arguments...));
}

}  // namespace nirvana
