#include "spirv/reader/instruction.h"

#include <cstring>

namespace nirvana {

std::string spv::spell(std::span<const Name> names, uint32_t number) {
  for (const Name& name : names) {
    if (name.number == number) return name.text;
  }
  return format("number {}", number);
}

namespace spirv {

void invalid(const char* rule) { fail(ErrorKind::invalid, "{}", rule); }
void unsupported(std::string_view what) { fail(ErrorKind::unsupported, "{}", what); }

std::string_view string_in(Words words) {
  const auto* text = reinterpret_cast<const char*>(words.data());
  const size_t length = words.empty() ? 0 : strnlen(text, words.size_bytes());
  require(length < words.size_bytes(), "a string has no end");
  return {text, length};
}

}  // namespace spirv
}  // namespace nirvana
