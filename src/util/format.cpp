#define FMT_HEADER_ONLY
#include "util/format.h"

namespace nirvana {

std::string format_erased(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

}  // namespace nirvana
