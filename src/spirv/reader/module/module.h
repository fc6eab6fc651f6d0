// The steps of a translation, in order.
#pragma once

#include "spirv/reader/translator.h"

namespace nirvana::spirv {

/// Picks the entry point that the options ask for, and sets the shader's stage and environment.
void select_entry_point(Translator& t);
/// Takes a run of the commonest names and decorations, faster than the table of handlers would.
/// Returns the next instruction.
[[gnu::noinline]] const uint32_t* read_annotations(Translator& t, const uint32_t* at,
                                                   const uint32_t* end);
void apply_execution_modes(Translator& t);
bool has_execution_mode(const Translator& t, spv::ExecutionMode mode);
/// Finds the functions and their blocks, from the first OpFunction to the module's end. Translates
/// the entry point and all that it calls, or a library's exports.
void translate_functions(Translator& t, const uint32_t* first);
/// Gives their first values to the global variables whose initializers take code to compute.
void apply_late_initializers(Translator& t);

}  // namespace nirvana::spirv
