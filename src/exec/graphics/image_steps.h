// The executor's instructions on images. Through a descriptor without an image, results are zero.
#pragma once

#include "nirvana/instr.h"

namespace nirvana::exec {

class Compiler;

void compile_tex(Compiler& compiler, const Tex& tex);
/// Returns whether the intrinsic is one on images.
bool compile_image_intrinsic(Compiler& compiler, const Intrinsic& intrinsic);

}  // namespace nirvana::exec
