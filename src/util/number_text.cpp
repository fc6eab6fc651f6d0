#include "util/number_text.h"

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <cmath>
#include <cstdlib>
#include <string>

namespace nirvana {

// libc++ lacks from_chars for floats, and strtod follows the host program's locale.
std::optional<double> parse_double(std::string_view text) {
  std::string copy(text);
  std::ranges::replace(copy, '.', *std::localeconv()->decimal_point);
  char* end = nullptr;
  errno = 0;
  const double number = std::strtod(copy.c_str(), &end);
  const bool overflows = errno == ERANGE && std::isinf(number);
  if (copy.empty() || end != copy.c_str() + copy.size() || overflows) return std::nullopt;
  return number;
}

}  // namespace nirvana
