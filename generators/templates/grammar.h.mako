<%!
from pathlib import Path
import spirv_grammar
%>\
<% grammar = spirv_grammar.read(Path(arguments[0])) %>
// SPIR-V's numbers, under the specification's names.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace nirvana::spv {

struct Name {
  uint32_t number;
  const char* text;
};

struct Requirement;
% for enum, numbers in grammar.enums.items():

enum class ${enum} : ${"uint16_t" if enum == "Op" else "uint32_t"} {
% for name, number in numbers.items():
  ${name} = ${number},
% endfor
};
std::span<const Name> names_of(${enum});
% if enum in grammar.requirements:
Requirement requirement_of(${enum} value);
% endif
% endfor

/// The extensions that enable something in the grammar. SPIR-V gives them no numbers.
enum class Extension : uint16_t {
% for name in grammar.extensions():
  ${name},
% endfor
};
std::span<const Name> names_of(Extension);

/// The number of the capability with that name or alias in the specification.
std::optional<uint32_t> find_capability(std::string_view name);

/// The name, or "number N" if the grammar has none.
std::string spell(std::span<const Name> names, uint32_t number);
template <typename Enum>
std::string spell(Enum value) {
  return spell(names_of(value), static_cast<uint32_t>(value));
}

/// Whether a mask operand has that bit.
template <typename Enum>
constexpr bool has_bit(uint32_t mask, Enum bit) {
  return (mask & static_cast<uint32_t>(bit)) != 0;
}

}  // namespace nirvana::spv
