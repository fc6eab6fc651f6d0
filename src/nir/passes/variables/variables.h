// The passes on variables that other passes also run on one function.
#pragma once

#include "nirvana/passes/variables.h"

namespace nirvana {

bool lower_vars_to_ssa(Function& function);

}  // namespace nirvana
