<%!
from pathlib import Path
import spirv_grammar
from spirv_operands import FORMS
from spirv_support import CAPABILITIES, DECORATIONS, HANDLERS, HINT_DECORATIONS
%>\
<%
grammar = spirv_grammar.read(Path(arguments[0]))
rows = {grammar.enums["Op"][name]: handling for name, handling in HANDLERS.items()}
decoders = {}

def decoder(number):
    """The name of the function that names the opcode's operands, and calls its handler."""
    it = rows[number]
    if not it.layout:
        return f"on_{it.handler}"
    key = (it.handler, it.layout, it.argument_type, grammar.result_words[number])
    return decoders.setdefault(key, f"decode_{number}")

def fields(layout):
    """The initializer of each field of the layout's form."""
    found = {}
    for place, operand in enumerate(layout.operands):
        word = f"words[{place}]"
        if operand.type.startswith("spv::"):
            word = f"static_cast<{operand.type}>({word})"
        start = place if place == layout.least_words else f"std::min<size_t>({place}, words.size())"
        found[operand.name] = {"": word, "?": f"words.size() > {place} ? std::optional({word}) : std::nullopt",
                               "*": f"words.subspan({start})"}[operand.quantifier]
    return [found.get(name, "{}") for name in FORMS[layout.form]]

for number in sorted(rows):
    decoder(number)
core_count = 1 + max(number for number in rows if number < 1000)
extension_opcodes = sorted(number for number in rows if number >= core_count)
%>
#include <algorithm>

#include "spirv/grammar/mappings.h"
#include "spirv/reader/handlers.h"
#include "spirv/reader/instruction.h"

namespace nirvana::spirv {
namespace {
% for (handler, layout, argument_type, result_words), name in decoders.items():

void ${name}(Translator& t, const Instruction& in) {
  [[maybe_unused]] const Words words = in.from(0, ${layout.least_words});
  on_${handler}(t, op::${layout.form}{${", ".join(["in", *fields(layout)])}}${f", in.argument<{argument_type}>()" if argument_type else ""});
}
% endfor

}  // namespace

<%def name="row(number)">\
% if number in rows:
<% it = rows[number] %>\
    {${decoder(number)}, Place::${it.place}, ${grammar.result_words[number]}, static_cast<uint16_t>(${it.argument or 0})},\
% else:
    {nullptr, Place::nowhere, 0, 0},\
% endif
</%def>\
static_assert(kCoreOpcodeCount == ${core_count});
constinit const Handling kCoreHandlings[kCoreOpcodeCount] = {
% for number in range(core_count):
${row(number)}
% endfor
};

const Handling& extension_handling_of(spv::Op opcode) {
  static constexpr Handling kRows[] = {
% for number in [0xffff, *extension_opcodes]:
${row(number)}
% endfor
  };
  switch (static_cast<uint32_t>(opcode)) {
% for place, number in enumerate(extension_opcodes, 1):
    case ${number}: return kRows[${place}];
% endfor
    default: return kRows[0];
  }
}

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
  // Nearly all that occur are among the first 64, where one test will do.
  constexpr uint64_t kTranslated = ${hex(sum(1 << n for n in {grammar.enums["Decoration"][name] for name in DECORATIONS} if n < 64))};
  if (const auto number = static_cast<uint32_t>(decoration); number < 64 && (kTranslated >> number & 1)) {
    return DecorationSupport::translated;
  }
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

}  // namespace nirvana::spirv
