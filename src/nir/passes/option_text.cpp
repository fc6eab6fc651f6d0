#include "nir/passes/option_text.h"

#include <charconv>

#include "util/format.h"

namespace nirvana {

std::string_view take_until(std::string_view& text, char separator) {
  const size_t end = text.find(separator);
  std::string_view part = text.substr(0, end);
  text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
  while (part.starts_with(' ')) part.remove_prefix(1);
  while (part.ends_with(' ')) part.remove_suffix(1);
  return part;
}

BadWord parse_option(std::string_view text, bool& value) {
  value = text.empty() || text == "true";
  return value || text == "false" ? std::nullopt : BadWord(text);
}

BadWord parse_option(std::string_view text, uint32_t& value) {
  const char* end = text.data() + text.size();
  const std::from_chars_result parsed = std::from_chars(text.data(), end, value);
  return parsed.ec == std::errc() && parsed.ptr == end ? std::nullopt : BadWord(text);
}

BadWord parse_option(std::string_view text, std::string& value) {
  value = text;
  return std::nullopt;
}

BadWord parse_option(std::string_view text, Specialization& value) {
  const std::optional<Specialization> parsed = specialization_from_text(text);
  if (!parsed) return text;
  value = *parsed;
  return std::nullopt;
}

BadWord parse_enumerator(std::string_view text, const EnumInfo& names, uint32_t& value) {
  value = 0;
  do {
    const std::string_view word = take_until(text, names.is_flags() ? '+' : ':');
    const std::optional<uint32_t> found = names.find(word);
    if (!found) return word;
    value |= *found;
  } while (!text.empty());
  return std::nullopt;
}

std::string option_text(bool value) { return value ? "true" : "false"; }

std::string option_text(uint32_t value) { return std::to_string(value); }

std::string option_text(const std::string& value) { return value.empty() ? "WORD" : value; }

std::string option_text(const Specialization& value) {
  return format("{}={:#x}", value.id, value.value);
}

std::string enumerator_text(const EnumInfo& names, uint32_t value) {
  std::string text(names.text_of(value));
  if (!text.empty()) return text;
  for (uint32_t bit = 1; bit != 0; bit <<= 1) {
    if (!(value & bit)) continue;
    if (!text.empty()) text += '+';
    text += names.text_of(bit);
  }
  return text;
}

}  // namespace nirvana
