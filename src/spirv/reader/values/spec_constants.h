// Specialization constants. One that gets a value is a constant like any other. One that stays open
// is deferred: each use emits a load_spec_constant, and the code of any constant computed from it.
#pragma once

#include "spirv/reader/translator.h"

namespace nirvana::spirv {

/// Defines a scalar constant that has a SpecId.
[[gnu::noinline]] void define_spec_constant(Translator& t, op::Head in, SpecConstant constant);

/// Leaves a constant to be computed by code where it is used. `operands` are its ids.
void defer_constant(Translator& t, const op::Head& in, Words operands);

/// Refuses the id if it depends on an open constant. `use` says what needs its value now.
void require_final(Translator& t, Id id, const char* use);

/// Zero for a constant without a SpecId.
uint32_t spec_id_plus_one(const Translator& t, Id id);

/// Sets the workgroup size from the ids of three constants, which may be open.
void set_workgroup_size(Translator& t, Words ids);

}  // namespace nirvana::spirv
