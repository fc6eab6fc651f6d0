<%!
from pathlib import Path
import spirv_grammar
%>\
<% grammar = spirv_grammar.read(Path(arguments[0])) %>
// SPIR-V's numbers, under the specification's names.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace nirvana::spv {

struct Name {
  uint32_t number;
  const char* text;
};
% for enum, numbers in grammar.enums.items():

enum class ${enum} : ${"uint16_t" if enum == "Op" else "uint32_t"} {
% for name, number in numbers.items():
  ${name} = ${number},
% endfor
};
std::span<const Name> names_of(${enum});
% endfor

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
