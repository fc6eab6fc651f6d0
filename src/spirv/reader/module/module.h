// The steps of a translation, in order.
#pragma once

#include "spirv/reader/translator.h"

namespace nirvana::spirv {

/// Picks the entry point that the options ask for, and sets the shader's stage and environment.
void select_entry_point(Translator& t);
void apply_execution_modes(Translator& t);
/// Finds the functions and their blocks, from the first OpFunction to the module's end. Translates
/// the entry point and all that it calls, or a library's exports.
void translate_functions(Translator& t, const uint32_t* first);
/// Gives their first values to the global variables whose initializers take code to compute.
void apply_late_initializers(Translator& t);

}  // namespace nirvana::spirv
