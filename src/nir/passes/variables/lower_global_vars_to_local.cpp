#include "nir/constant_table.h"
#include "nir/passes/variables/variable_uses.h"
#include "nir/passes/variables/variables.h"
#include "nir/scratch.h"

namespace nirvana {

bool lower_global_vars_to_local(Shader& shader) {
  Scratch scratch;
  ArenaVector<Variable*> globals(scratch);
  find_variables(shader, Mode::shader_temp, globals,
                 [](const Variable& global) { return !is_constant_table(global); });
  if (globals.empty()) return false;

  const VariableUses all_uses(shader, Mode::shader_temp, scratch);
  bool progress = false;
  for (Variable* variable : globals) {
    // Any other function may run twice, and the casts of an escaped address name its mode.
    const VariableUses::Uses& uses = all_uses.of(*variable);
    if (!uses.derefs || uses.is_outside_entry_point || uses.escapes) continue;
    shader.move_variable(*variable, Mode::function_temp, shader.entry_point());
    for (auto* link = uses.derefs; link; link = link->next) {
      link->deref->set_modes(Mode::function_temp);
    }
    progress = true;
  }
  return progress;
}

}  // namespace nirvana
