#include "nir/passes/variables/variable_uses.h"
#include "nir/passes/variables/variables.h"
#include "nir/scratch.h"

namespace nirvana {
namespace {

bool has_volatile_write(const VariableUses::Uses& uses) {
  for (const auto* link = uses.derefs; link; link = link->next) {
    for (const Src& use : link->deref->def()->uses()) {
      const Intrinsic* write = use.user()->as<Intrinsic>();
      if (write && is_volatile(*write)) return true;
    }
  }
  return false;
}

bool is_dead(const Variable& variable, const VariableUses::Uses& uses) {
  if (uses.escapes || uses.is_read) return false;
  // Once it has a place in the constant data, it is read by offset and needs no deref.
  if (variable.mode() == Mode::constant && variable.data().offset >= 0) return false;
  return !uses.derefs || (has(kTemporaryModes, variable.mode()) && !has_volatile_write(uses));
}

}  // namespace

bool remove_dead_variables(Shader& shader, const RemoveDeadVariablesOptions& options) {
  const Mode modes = options.modes;
  Scratch scratch;
  ArenaVector<Variable*> variables(scratch);
  find_variables(shader, modes, variables, [](const Variable&) { return true; });
  if (variables.empty()) return false;

  const VariableUses all_uses(shader, modes, scratch);
  bool progress = false;
  for (Variable* variable : variables) {
    const VariableUses::Uses& uses = all_uses.of(*variable);
    if (!is_dead(*variable, uses)) continue;
    for (const auto* link = uses.derefs; link; link = link->next) {
      for (Src& write : link->deref->def()->uses()) write.user()->remove();
      link->deref->remove();
    }
    shader.remove_variable(*variable);
    progress = true;
  }
  return progress;
}

}  // namespace nirvana
