<%!
from pathlib import Path
import spirv_grammar
from spirv_support import CAPABILITIES, DECORATIONS, HANDLERS, HINT_DECORATIONS
%>\
<%
grammar = spirv_grammar.read(Path(arguments[0]))
rows = {grammar.enums["Op"][name]: handling for name, handling in HANDLERS.items()}
row_of = {number: row for row, number in enumerate(rows, 1)}
%>
#include "nirvana/opcodes.h"
#include "spirv/handlers.h"
#include "spirv/support.h"

namespace nirvana::spv {
% for enum in grammar.enums:

std::span<const Name> names_of(${enum}) {
  static constexpr Name kNames[] = {
% for number, name in grammar.names(enum).items():
      {${number}, "${"Op" if enum == "Op" else ""}${name}"},
% endfor
  };
  return kNames;
}
% endfor

}  // namespace nirvana::spv

namespace nirvana::spirv {

constinit const Handling kHandlings[] = {
    {nullptr, Place::nowhere, 0, 0},
% for number, it in rows.items():
    {on_${it.handler}, Place::${it.place}, ${grammar.result_words[number]}, static_cast<uint16_t>(${it.argument or 0})},
% endfor
};

static_assert(${max(rows)} < kOpcodeLimit);
constinit const uint16_t kHandlingRows[kOpcodeLimit] = {${",".join(str(row_of.get(n, 0)) for n in range(max(rows) + 1))}};

bool is_supported(spv::Capability capability) {
  switch (capability) {
% for name in CAPABILITIES:
    case spv::Capability::${name}:
% endfor
      return true;
    default: return false;
  }
}

DecorationSupport support_of(spv::Decoration decoration) {
  switch (decoration) {
% for kind, names in (("translated", DECORATIONS), ("hint", HINT_DECORATIONS)):
% for name in names:
    case spv::Decoration::${name}:
% endfor
      return DecorationSupport::${kind};
% endfor
    default: return DecorationSupport::none;
  }
}

std::optional<uint32_t> find_capability(std::string_view name) {
  static constexpr spv::Name kAliases[] = {
% for name, number in grammar.enums["Capability"].items():
      {${number}, "${name}"},
% endfor
  };
  for (const spv::Name& alias : kAliases) {
    if (alias.text == name) return alias.number;
  }
  return std::nullopt;
}

}  // namespace nirvana::spirv
