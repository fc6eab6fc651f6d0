#include "spirv/reader/instruction.h"

#include <cstring>

namespace nirvana::spirv {

void invalid(const char* rule) { fail(ErrorKind::invalid, "{}", rule); }
void unsupported(std::string_view what) { fail(ErrorKind::unsupported, "{}", what); }

std::string_view string_in(Words words) {
  const auto* text = reinterpret_cast<const char*>(words.data());
  const size_t length = words.empty() ? 0 : strnlen(text, words.size_bytes());
  require(length < words.size_bytes(), "a string has no end");
  return {text, length};
}

}  // namespace nirvana::spirv
