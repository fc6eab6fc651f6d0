#include "nir/passes/registry.h"

#include <charconv>
#include <optional>

#include "nir/passes/tables.h"
#include "util/error.h"

namespace nirvana {
namespace {

using Kind = PassOption::Kind;

/// Removes the text up to the first separator, and returns it without the spaces around it.
std::string_view take_until(std::string_view& text, char separator) {
  const size_t end = text.find(separator);
  std::string_view part = text.substr(0, end);
  text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
  while (part.starts_with(' ')) part.remove_prefix(1);
  while (part.ends_with(' ')) part.remove_suffix(1);
  return part;
}

const PassOption& option_named(const Pass& pass, std::string_view name) {
  for (const PassOption& option : pass.options) {
    if (option.name == name) return option;
  }
  fail(ErrorKind::invalid, "the pass '{}' has no option '{}'", pass.name, name);
}

std::optional<uint32_t> parse_word(const PassOption& option, std::string_view word) {
  if (option.names) return option.names().find(word);
  if (option.kind == Kind::boolean) {
    if (word.empty() || word == "true") return 1;
    return word == "false" ? std::optional(0U) : std::nullopt;
  }
  uint32_t number = 0;
  const char* end = word.data() + word.size();
  const std::from_chars_result parsed = std::from_chars(word.data(), end, number);
  return parsed.ec == std::errc() && parsed.ptr == end ? std::optional(number) : std::nullopt;
}

std::vector<uint32_t> parse_value(const Pass& pass, const PassOption& option,
                                  std::string_view text) {
  const bool is_set = option.kind == Kind::list || (option.names && option.names().is_flags());
  std::vector<uint32_t> values;
  do {
    const std::string_view word = take_until(text, is_set ? '+' : ':');
    const std::optional<uint32_t> value = parse_word(option, word);
    if (!value) {
      fail(ErrorKind::invalid, "'{}' is not a value of the option '{}' of the pass '{}'", word,
           option.name, pass.name);
    }
    values.push_back(*value);
  } while (!text.empty());
  return values;
}

/// Checks all of a pass's options. Returns the values last given to one of them, if any.
std::vector<uint32_t> parse_options(const Pass& pass, std::string_view text,
                                    std::string_view wanted = {}) {
  std::vector<uint32_t> found;
  while (!text.empty()) {
    std::string_view value = take_until(text, ':');
    const PassOption& option = option_named(pass, take_until(value, '='));
    if (option.kind == Kind::text) continue;
    std::vector<uint32_t> values = parse_value(pass, option, value);
    if (option.name == wanted) found = std::move(values);
  }
  return found;
}

/// Calls `visit(pass, text_of_its_options)` for each entry of a list.
template <typename Visit>
void for_each_entry(std::string_view passes, Visit visit) {
  while (!passes.empty()) {
    std::string_view entry = take_until(passes, ',');
    const std::string_view name = take_until(entry, ':');
    const Pass* pass = find_pass(name);
    if (!pass) fail(ErrorKind::invalid, "there is no pass named '{}'", name);
    visit(*pass, entry);
  }
}

std::string describe_fallback(const PassOption& option) {
  if (option.kind == Kind::list) return "A+B";
  if (option.kind == Kind::text) return "WORD";
  if (option.kind == Kind::boolean) return option.fallback ? "true" : "false";
  if (option.kind == Kind::number) return format("{}", option.fallback);
  const EnumInfo& names = option.names();
  std::string text(names.text_of(option.fallback));
  if (!text.empty()) return text;
  for (uint32_t bit = 1; bit != 0; bit <<= 1) {
    if (option.fallback & bit) text += format("{}{}", text.empty() ? "" : "+", names.text_of(bit));
  }
  return text;
}

}  // namespace

uint32_t PassRun::option_value(std::string_view name) const {
  const std::vector<uint32_t> given = list_option(name);
  uint32_t joined = given.empty() ? option_named(pass_, name).fallback : 0;
  for (const uint32_t value : given) joined |= value;
  return joined;
}

std::vector<uint32_t> PassRun::list_option(std::string_view name) const {
  return parse_options(pass_, options_, name);
}

std::string_view PassRun::text_option(std::string_view name) const {
  std::string_view found;
  for (std::string_view rest = options_; !rest.empty();) {
    std::string_view value = take_until(rest, ':');
    if (take_until(value, '=') == name) found = value;
  }
  return found;
}

bool PassRun::run(std::string_view passes) const { return run_passes(shader_, passes, observer_); }

const Pass* find_pass(std::string_view name) {
  for (const auto table : kPassTables) {
    for (const Pass& pass : table()) {
      if (pass.name == name) return &pass;
    }
  }
  return nullptr;
}

std::string describe_passes() {
  std::string text;
  for (const auto table : kPassTables) {
    for (const Pass& pass : table()) {
      text += format("{:<36} {}\n", pass.name, pass.description);
      for (const PassOption& option : pass.options) {
        const std::string usage = format("  :{}={}", option.name, describe_fallback(option));
        text += format("{:<36}   {}\n", usage, option.description);
      }
    }
  }
  return text;
}

void check_passes(std::string_view passes) {
  for_each_entry(passes,
                 [](const Pass& pass, std::string_view options) { parse_options(pass, options); });
}

bool run_passes(Shader& shader, std::string_view passes, PassObserver* observer) {
  check_passes(passes);
  bool changed = false;
  for_each_entry(passes, [&](const Pass& pass, std::string_view options) {
    PassRun run(pass, options, shader, observer);
    changed |= run.report(pass.name, pass.run(run));
  });
  return changed;
}

}  // namespace nirvana
