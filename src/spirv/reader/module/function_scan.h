#pragma once

#include "spirv/reader/translator.h"

namespace nirvana::spirv {

/// Defines the ids of all functions and labels, from `first` to the module's end, and notes where
/// each block starts and ends. Afterwards every instruction is known to lie inside the module.
void scan_functions(Translator& t, const uint32_t* first, ArenaVector<SpirvFunction*>& functions);
/// The same for one function.
SpirvFunction& scan_function(Translator& t, const uint32_t* at);

}  // namespace nirvana::spirv
