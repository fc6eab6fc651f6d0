<%! from spirv_support import HANDLERS %>
// The functions that translate instructions. spirv_support.py says which opcodes each one takes.
// A third parameter is the NIR side of the opcode's row in its mapping.
#pragma once

#include "spirv/grammar/mappings.h"
#include "spirv/grammar/operands.h"

namespace nirvana::spirv {

class Translator;

% for declaration in sorted({handling.declaration() for handling in HANDLERS.values()}):
void ${declaration};
% endfor

}  // namespace nirvana::spirv
