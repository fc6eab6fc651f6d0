// The passes on variables. None of them removes control flow.
#pragma once

#include "nirvana/passes/common.h"

namespace nirvana {

/// The memory that is private to an invocation.
inline constexpr Mode kTemporaryModes = Mode::function_temp | Mode::shader_temp;
/// The modes whose initializers the shader itself has to store.
inline constexpr Mode kInitializedModes = kTemporaryModes | Mode::shader_out;

struct LowerVariableInitializersOptions {
  Mode modes = kInitializedModes;
  /// Whether a constant table, which is a read-only private array, keeps its initializer. Other
  /// large arrays are then initialized by a copy from such a table.
  bool keep_tables = false;
};

/// Turns initializers into stores at the start of the variable's function, or for a global at the
/// start of the entry point. A long array of zeros is filled by a loop.
NIRVANA_API bool lower_variable_initializers(Shader& shader,
                                             const LowerVariableInitializersOptions& options = {});

/// Splits each copy_deref of a struct, or of a short array of structs, into copies of its parts.
NIRVANA_API bool split_var_copies(Shader& shader);

/// Turns each copy_deref into loads and stores. A long array is copied by a loop.
NIRVANA_API bool lower_var_copies(Shader& shader, const FilterOptions& options = {});

/// Makes a variable of each member of an input or output block, with that member's qualifiers.
/// It needs split copies and folded casts: a block that is still used whole stays.
NIRVANA_API bool split_per_member_structs(Shader& shader);

/// Makes a variable of each used member of a temporary struct, eight levels deep. An array of
/// structs becomes an array for each member.
NIRVANA_API bool split_struct_vars(Shader& shader);

/// Makes a variable of each used element of a temporary array whose index is always a constant.
NIRVANA_API bool split_array_vars(Shader& shader);

/// Makes a local of each shader_temp variable that only the entry point uses.
NIRVANA_API bool lower_global_vars_to_local(Shader& shader);

/// Holds in SSA values each scalar and vector of a local that is only loaded, stored and copied
/// through constant indices. It removes the locals of which nothing is then left.
NIRVANA_API bool lower_vars_to_ssa(Shader& shader);

struct RemoveDeadVariablesOptions {
  Mode modes = kTemporaryModes;
};

/// Removes the variables of those modes that no instruction names, and the temporaries that are
/// only written, with their stores.
NIRVANA_API bool remove_dead_variables(Shader& shader,
                                       const RemoveDeadVariablesOptions& options = {});

}  // namespace nirvana
