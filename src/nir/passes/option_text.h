// The text of an option's value, by the option's type. An option of another type needs its own
// parse_option and option_text, in this namespace.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nirvana/names.h"
#include "nirvana/specialization.h"

namespace nirvana {

/// The word that could not be parsed. It is empty after a success.
using BadWord = std::optional<std::string_view>;

template <typename Enum>
concept NamedEnum = requires(Enum value) { enum_info(value); };

/// Removes the text up to the first separator, and returns it without the spaces around it.
std::string_view take_until(std::string_view& text, char separator);

/// An option that is given without a value is true.
BadWord parse_option(std::string_view text, bool& value);
BadWord parse_option(std::string_view text, uint32_t& value);
BadWord parse_option(std::string_view text, std::string& value);
BadWord parse_option(std::string_view text, Specialization& value);
/// Plus signs join the members of a set of flags.
BadWord parse_enumerator(std::string_view text, const EnumInfo& names, uint32_t& value);

template <NamedEnum Enum>
BadWord parse_option(std::string_view text, Enum& value) {
  uint32_t number = 0;
  const BadWord bad = parse_enumerator(text, enum_info(value), number);
  value = static_cast<Enum>(number);
  return bad;
}

template <typename T>
BadWord parse_option(std::string_view text, std::vector<T>& values) {
  values.clear();
  do {
    if (const BadWord bad = parse_option(take_until(text, '+'), values.emplace_back())) return bad;
  } while (!text.empty());
  return std::nullopt;
}

std::string option_text(bool value);
std::string option_text(uint32_t value);
std::string option_text(const std::string& value);
std::string option_text(const Specialization& value);
std::string enumerator_text(const EnumInfo& names, uint32_t value);

template <NamedEnum Enum>
std::string option_text(Enum value) {
  return enumerator_text(enum_info(value), static_cast<uint32_t>(value));
}

template <typename T>
std::string option_text(const std::vector<T>& values) {
  std::string text;
  for (const T& value : values) {
    if (!text.empty()) text += '+';
    text += option_text(value);
  }
  return text.empty() ? "A+B" : text;
}

}  // namespace nirvana
