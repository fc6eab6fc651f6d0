#pragma once

#include <string_view>

#include "nirvana/error.h"
#include "util/format.h"

namespace nirvana {

/// The words that open a message of that kind: "invalid", "unsupported", "past a limit" or
/// "internal error".
std::string_view describe(ErrorKind kind);

[[noreturn]] void fail_erased(ErrorKind kind, fmt::string_view pattern, fmt::format_args arguments);

/// Throws an Error that reads "KIND: TEXT".
template <typename... Args>
[[noreturn]] void fail(ErrorKind kind, fmt::format_string<const Args&...> pattern,
                       const Args&... arguments) {
  fail_erased(kind, pattern, fmt::make_format_args(arguments...));
}

}  // namespace nirvana
