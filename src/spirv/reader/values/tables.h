// Large constant arrays. glslang stores such an array to a new local for each lookup, so each is
// turned into NIR only once, and a store of it is one copy from a constant table.
#pragma once

#include "spirv/reader/translator.h"

namespace nirvana::spirv {

/// As initializer_of, but all uses of one large array share their Constant.
const Constant* shared_initializer_of(Translator& t, const Value& value);

/// The table from which a store of the value to that pointer can copy. Null unless the value is a
/// large constant array, and the pointer leads to a temporary.
Variable* table_for_store(Translator& t, const Pointer& pointer, const Value& value);

}  // namespace nirvana::spirv
