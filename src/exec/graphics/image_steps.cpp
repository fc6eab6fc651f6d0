#include "exec/graphics/image_steps.h"

#include "util/error.h"

namespace nirvana::exec {

void compile_tex(Compiler& /*compiler*/, const Tex& tex) {
  fail(ErrorKind::unsupported, "the executor cannot run {}", name_of(tex.op()));
}

bool compile_image_intrinsic(Compiler& /*compiler*/, const Intrinsic& /*intrinsic*/) {
  return false;
}

}  // namespace nirvana::exec
