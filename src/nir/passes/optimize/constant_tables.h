// The passes that make constant tables, and fold loads from them.
#pragma once

#include <cstdint>

#include "nir/constant_table.h"
#include "nirvana/passes/optimize.h"

namespace nirvana {

/// Replaces the initializer of each large temporary array by a copy from a table. Inlining can then
/// repeat the initialization at the cost of one instruction.
bool move_initializers_to_tables(Shader& shader);

/// The part of its variable's initializer that a deref names. Null unless all indices are constant
/// and in range.
const Constant* initial_value(const Deref& deref);

}  // namespace nirvana
