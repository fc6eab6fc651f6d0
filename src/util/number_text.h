// Numbers from text. The whole text must be the number, and the locale does not matter.
#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace nirvana {

template <typename Integer>
std::optional<Integer> parse_integer(std::string_view text, int base = 10) {
  Integer number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number)
                                                                  : std::nullopt;
}

std::optional<double> parse_double(std::string_view text);

}  // namespace nirvana
