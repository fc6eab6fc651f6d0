#pragma once

#include "spirv/reader/translator.h"

namespace nirvana::spirv {

/// Declares a global that the entry point does not list, now that it is used after all.
const Value& declare_deferred_variable(Translator& t, const op::Variable& in);

/// Gives a variable its first value, at once or in apply_late_initializers().
[[gnu::noinline]] void initialize(Translator& t, const Pointer& pointer, Id id);

/// Gives an input or an output the meaning of a BuiltIn decoration. Returns the mode that it is
/// then in.
[[gnu::noinline]] Mode apply_built_in(Translator& t, spv::BuiltIn built_in, Mode mode,
                                      VariableData& data);

}  // namespace nirvana::spirv
