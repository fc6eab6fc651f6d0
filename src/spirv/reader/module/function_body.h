#pragma once

#include "spirv/reader/translator.h"

namespace nirvana::spirv {

/// Emits a function's blocks as NIR's tree of ifs and loops, in valid SSA form. Its parameters must
/// be defined already.
void emit_body(Translator& t, const SpirvFunction& function);

}  // namespace nirvana::spirv
