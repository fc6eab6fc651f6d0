#include "exec/print_format.h"

#include <algorithm>
#include <cstdio>
#include <optional>

#include "nir/eval/evaluate.h"
#include "nirvana/shape.h"

namespace nirvana::exec {
namespace {

struct Conversion {
  /// The percent sign, the flags, the width and the precision, as C has them.
  std::string prefix;
  char letter = 0;
};

/// Takes a conversion from the start of the text, which is a percent sign.
std::optional<Conversion> take_conversion(std::string_view& text) {
  constexpr std::string_view kDigits = "0123456789";
  constexpr size_t kMostDigits = 3;
  size_t end = 1;
  const auto skip = [&](std::string_view characters, size_t most) {
    const size_t start = end;
    end = std::min({text.find_first_not_of(characters, end), text.size(), end + most});
    return end != start;
  };
  skip("-+ #0", text.size());
  skip(kDigits, kMostDigits);
  if (skip(".", 1)) skip(kDigits, kMostDigits);
  const size_t prefix = end;
  if (skip("v", 1)) skip(kDigits, 2);
  const bool has_length = skip("hl", 2);
  if (!skip("aAcdeEfFgGiopsuxX", 1)) return std::nullopt;
  Conversion conversion{std::string(text.substr(0, prefix)), text[end - 1]};
  // GL_EXT_debug_printf also writes a 64-bit number as %ul.
  if (conversion.letter == 'u' && !has_length) skip("l", 1);
  text.remove_prefix(end);
  return conversion;
}

template <typename Value>
std::string c_format(const std::string& pattern, Value value) {
  std::string text(std::max(std::snprintf(nullptr, 0, pattern.c_str(), value), 0), '\0');
  std::snprintf(text.data(), text.size() + 1, pattern.c_str(), value);
  return text;
}

/// The text up to the next zero.
std::string_view string_at(std::string_view strings, uint64_t offset) {
  strings.remove_prefix(std::min<uint64_t>(offset, strings.size()));
  return strings.substr(0, strings.find('\0'));
}

std::string convert(const Conversion& conversion, uint64_t value, unsigned bits,
                    std::string_view strings) {
  const auto& [prefix, letter] = conversion;
  using Unsigned = unsigned long long;
  switch (letter) {
    case 'd':
    case 'i': return c_format(prefix + "lld", static_cast<long long>(sign_extend(value, bits)));
    case 'o':
    case 'u':
    case 'x':
    case 'X': return c_format(prefix + "ll" + letter, Unsigned{value});
    case 'p': return c_format("0x%llx", Unsigned{value});
    case 'c': return c_format(prefix + 'c', static_cast<int>(value & 0xff));
    case 's': return c_format(prefix + 's', std::string(string_at(strings, value)).c_str());
    default: return c_format(prefix + letter, bits < 16 ? 0.0 : float_from_bits(value, bits));
  }
}

}  // namespace

std::string format_print(std::string_view text, std::span<const PrintArgument> arguments) {
  std::string result;
  for (std::string_view rest = string_at(text, 0); !rest.empty();) {
    const bool converts = rest[0] == '%' && !arguments.empty();
    const std::optional<Conversion> conversion = converts ? take_conversion(rest) : std::nullopt;
    if (!conversion) {
      result += rest[0];
      rest.remove_prefix(rest.starts_with("%%") ? 2 : 1);
      continue;
    }
    const PrintArgument& argument = arguments.front();
    for (uint32_t i = 0; i < argument.count; ++i) {
      if (i != 0) result += ',';
      result += convert(*conversion, argument.components[i], argument.bits, text);
    }
    arguments = arguments.subspan(1);
  }
  return result;
}

}  // namespace nirvana::exec
