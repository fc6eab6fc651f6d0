#include "nir/constant_table.h"
#include "nir/passes/optimize/constant_tables.h"
#include "nir/passes/variables/elements.h"
#include "nir/passes/variables/variables.h"

namespace nirvana {
namespace {

void store_constant(Builder& b, Deref* to, const Constant& value) {
  const Type* type = to->type();
  if (type->is_value()) {
    b.store(to, value.is_zero() ? b.zero(type->shape()) : b.constant(value.values(), type->bits()));
  } else if (type->kind() == TypeKind::cmat) {
    b.cmat_construct(to, b.imm(value.value(0), type->bits()));
  } else if (value.is_zero() && is_long_array(type)) {
    emit_loop_over_elements(b, *to,
                            [&](Def* i) { store_constant(b, b.deref_array(to, i), value); });
  } else if (type->is_aggregate() && type->leaf_count() != 0) {
    for (uint32_t i = 0; i < type->length(); ++i) {
      store_constant(b, b.deref_child(to, i), *value.element(i));
    }
  }
}

bool lower_initializers(ListView<Variable> variables,
                        const LowerVariableInitializersOptions& options, Function* function) {
  if (!function || !function->has_body()) return false;
  std::optional<Builder> b;
  for (Variable& variable : variables) {
    const Constant* value = variable.initializer();
    Variable* target = variable.pointer_initializer();
    if ((!value && !target) || !has(options.modes, variable.mode())) continue;
    if (options.keep_tables && is_constant_table(variable)) continue;
    if (!variable.relocations().empty()) continue;
    if (!b) b.emplace(Cursor::start_of(function->body()));
    Deref* to = b->deref_var(&variable);
    if (value) {
      store_constant(*b, to, *value);
    } else {
      b->store(to, b->deref_var(target)->def());
    }
    variable.set_initializer(nullptr);
    variable.set_pointer_initializer(nullptr);
  }
  return b.has_value();
}

}  // namespace

bool lower_variable_initializers(Shader& shader, const LowerVariableInitializersOptions& options) {
  const Mode modes = options.modes;
  bool progress = options.keep_tables && has_only(kTemporaryModes, modes) &&
                  move_initializers_to_tables(shader);
  if (has(modes, Mode::function_temp)) {
    for (Function& function : shader.functions()) {
      progress |= lower_initializers(function.locals(), options, &function);
    }
  }
  if (modes != Mode::function_temp) {
    progress |= lower_initializers(shader.variables(), options, shader.entry_point());
  }
  return progress;
}

}  // namespace nirvana
