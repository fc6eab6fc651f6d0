#pragma once

#include "spirv/reader/translator.h"

namespace nirvana::spirv {

/// GLSL.std.450's Determinant and MatrixInverse.
void translate_determinant(Translator& t, const op::Head& in, Id operand);
void translate_inverse(Translator& t, const op::Head& in, Id operand);

}  // namespace nirvana::spirv
