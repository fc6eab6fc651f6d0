#include "util/error.h"

#include <utility>

namespace nirvana {

Error::Error(ErrorKind kind, std::string message, ErrorPosition position)
    : kind_(kind), message_(std::move(message)), position_(position) {}

std::string_view describe(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::invalid: return "invalid";
    case ErrorKind::unsupported: return "unsupported";
    case ErrorKind::limit: return "past a limit";
    case ErrorKind::internal: break;
  }
  return "internal error";
}

void fail_erased(ErrorKind kind, fmt::string_view pattern, fmt::format_args arguments) {
  throw Error(kind, format("{}: {}", describe(kind), format_erased(pattern, arguments)));
}

}  // namespace nirvana
