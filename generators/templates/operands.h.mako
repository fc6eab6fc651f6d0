<%! from spirv_operands import FORMS %>
// The operands of SPIR-V's instructions, by name. generators/spirv_operands.py is their source.
#pragma once

#include <optional>

#include "spirv/grammar/words.h"

namespace nirvana::spirv::op {
% for name, fields in FORMS.items():

struct ${name} : Head {
% for field, type in fields.items():
  ${type} ${field};
% endfor
};
% endfor

}  // namespace nirvana::spirv::op
