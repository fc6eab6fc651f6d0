#include "spirv/grammar/words.h"

#include "util/error.h"

namespace nirvana::spirv {

void refuse_too_few_operands() { fail(ErrorKind::invalid, "the instruction has too few operands"); }

}  // namespace nirvana::spirv
