#pragma once

#include "spirv/reader/translator.h"

namespace nirvana::spirv {

/// Emits a function's blocks as NIR's tree of ifs and loops, in valid SSA form.
void emit_body(Translator& t, SpirvFunction& function);

}  // namespace nirvana::spirv
