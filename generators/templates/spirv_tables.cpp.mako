<%!
from pathlib import Path
import spirv_grammar
from spirv_support import CAPABILITIES, DECORATIONS, HANDLERS, HINT_DECORATIONS, HOT_HANDLERS
%>\
<%
grammar = spirv_grammar.read(Path(arguments[0]))
rows = {grammar.enums["Op"][name]: handling for name, handling in HANDLERS.items()}
def dispatcher(it):
    return f"dispatch_{it.handler}_{it.form}"

handlers = {dispatcher(it): it for it in HANDLERS.values()}
core_count = 1 + max(number for number in rows if number < 1000)
extension_opcodes = sorted(number for number in rows if number >= core_count)
%>
#include "spirv/grammar/mappings.h"
#include "spirv/reader/handlers.h"
#include "spirv/reader/support.h"

namespace nirvana::spirv {
namespace {
% for name, it in handlers.items():

${"[[gnu::flatten]] " if it.handler in HOT_HANDLERS else ""}void ${name}(Translator& t, const uint32_t* at, [[maybe_unused]] const Handling& handling) {
<%
operands = "head_of(at, handling)" if it.form == "Head" else f"op::decode<op::{it.form}>(at)"
argument = f", static_cast<{it.argument_type}>(handling.argument)" if it.argument else ""
%>\
  on_${it.handler}(t, ${operands}${argument});
}
% endfor

}  // namespace

<%def name="row(number)">\
% if number in rows:
<% it = rows[number] %>\
    {${dispatcher(it)}, Place::${it.place}, ${grammar.result_words[number]}, static_cast<uint16_t>(${it.argument or 0})},\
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
