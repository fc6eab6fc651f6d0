// A constant table is a private array or matrix that has an initializer and is declared read-only.
// It keeps its initializer through `inline` and `optimize`, so that no invocation has to fill it.
#pragma once

#include <cstdint>

#include "nirvana/shader.h"

namespace nirvana {

/// A constant array with fewer scalars and vectors is first stored element by element, because it
/// is likely to end up in SSA values.
inline constexpr uint32_t kFewestLeavesOfTable = 16;

inline bool is_constant_table(const Variable& variable) {
  return variable.mode() == Mode::shader_temp && variable.initializer() &&
         has(variable.data().access, Access::non_writeable) &&
         (variable.type()->is_array() || variable.type()->is_matrix());
}

inline bool is_in_constant_table(const Deref& deref) {
  const Variable* variable = deref.root_variable();
  return variable && is_constant_table(*variable);
}

/// Whether the type is an array or a matrix that holds only numbers and booleans.
bool can_be_table(const Type& type);
/// Whether it also holds enough of them.
bool deserves_table(const Type& type);

Variable* add_constant_table(Shader& shader, const Type* type, const Constant* value,
                             std::string_view name = {});

}  // namespace nirvana
