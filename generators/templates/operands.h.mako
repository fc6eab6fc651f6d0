<%!
from pathlib import Path
import spirv_grammar
from spirv_operands import FORMS, LAYOUTS, initializers
%>\
<%
grammar = spirv_grammar.read(Path(arguments[0]))
# For each form: the opcodes that have each layout and number of result words.
variants = {name: {} for name in FORMS}
for opcode, layout in LAYOUTS.items():
    result_words = grammar.result_words[grammar.enums["Op"][opcode]]
    variants[layout.form].setdefault((layout, result_words), []).append(opcode)
%>
// The operands of SPIR-V's instructions, by name. generators/spirv_operands.py is their source.
#pragma once

#include <optional>

#include "spirv/grammar/words.h"

namespace nirvana::spirv::op {

/// The instruction must lie inside its module, and have one of the form's opcodes. It is refused if
/// it is too short.
template <typename Form>
Form decode(const uint32_t* at);
% for name, fields in FORMS.items():

struct ${name} : Head {
% for field, type in fields.items():
  ${type} ${field};
% endfor
};

template <>
inline ${name} decode(const uint32_t* at) {
  const size_t length = length_at(at);
  switch (opcode_at(at)) {
% for (layout, result_words), opcodes in variants[name].items():
    ${"default:" if loop.first else " ".join(f"case spv::Op::{opcode}:" for opcode in opcodes)}
      require_words(length, ${1 + result_words + layout.least_words});
      return {head_at(at, ${result_words}), ${", ".join(initializers(layout, 1 + result_words))}};
% endfor
  }
}
% endfor

}  // namespace nirvana::spirv::op
