<%! from spirv_support import HANDLERS %>
// The functions that translate instructions. spirv_support.py says which opcodes each one takes.
#pragma once

namespace nirvana::spirv {

class Instruction;
class Translator;

% for name in sorted({handling.handler for handling in HANDLERS.values()}):
void on_${name}(Translator& t, const Instruction&);
% endfor

}  // namespace nirvana::spirv
