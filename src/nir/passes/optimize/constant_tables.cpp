#include "nir/passes/optimize/constant_tables.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <vector>

#include "nir/passes/optimize/whole_arrays.h"
#include "nir/passes/variables/variables.h"
#include "nir/scratch.h"
#include "nirvana/builder.h"

namespace nirvana {
namespace {

bool may_become_table(const Variable& variable) {
  return (variable.type()->is_array() || variable.type()->is_matrix()) && !variable.initializer();
}

bool may_write_constant(const Intrinsic& write) {
  return write.op() == IntrinsicOp::copy_deref || write.src(1)->as<LoadConst>();
}

class TableFinder {
 public:
  explicit TableFinder(Shader& shader) : shader_(shader) {}

  bool replace(Variable& variable, const VariableUses::Uses& uses) {
    const std::optional<VariableAccesses> accesses = VariableAccesses::of(uses, may_write_constant);
    if (!accesses || accesses->reads.empty() || accesses->writes.empty()) return false;
    Variable* table = copied_table(variable, accesses->writes);
    if (!table) table = stored_table(variable, accesses->writes);
    if (!table) return false;

    for (Intrinsic* write : accesses->writes) write->remove();
    for (const auto* link = uses.derefs; link; link = link->next) {
      link->deref->set_modes(Mode::shader_temp);
      if (link->deref->variable()) link->deref->set_variable(table);
    }
    shader_.remove_variable(variable);
    return true;
  }

 private:
  using Leaves = std::vector<const LoadConst*>;

  /// The table that each write copies whole, or null.
  static Variable* copied_table(const Variable& variable, std::span<Intrinsic* const> writes) {
    Variable* table = nullptr;
    for (Intrinsic* write : writes) {
      if (write->op() != IntrinsicOp::copy_deref || !write->deref(0)->variable()) return nullptr;
      Variable* source = write->deref(1)->variable();
      if (!source || (table && source != table)) return nullptr;
      table = source;
    }
    return is_constant_table(*table) && table->type() == variable.type() ? table : nullptr;
  }

  /// A table of the constants that the writes store, or null.
  Variable* stored_table(const Variable& variable, std::span<Intrinsic* const> writes) {
    const Type* type = variable.type();
    if (type->leaf_count() > 2 * writes.size() || !can_be_table(*type)) return nullptr;
    Leaves leaves(type->leaf_count());
    for (const Intrinsic* write : writes) {
      const LoadConst* value = write->src(1)->as<LoadConst>();
      const std::optional<uint32_t> leaf = value ? leaf_stored_by(*write) : std::nullopt;
      if (!leaf) return nullptr;
      const LoadConst*& known = leaves[*leaf];
      if (known && !std::ranges::equal(known->values(), value->values())) return nullptr;
      known = value;
    }

    Variable*& table = tables_[key_of(*type, leaves)];
    if (!table) {
      auto next = leaves.cbegin();
      table = add_constant_table(shader_, type, constant_of(*type, next), variable.name());
    }
    return table;
  }

  static std::vector<uint64_t> key_of(const Type& type, const Leaves& leaves) {
    std::vector<uint64_t> key = {type.index()};
    for (const LoadConst* leaf : leaves) {
      key.push_back(leaf ? 1 : 0);
      if (leaf) key.insert(key.end(), leaf->values().begin(), leaf->values().end());
    }
    return key;
  }

  const Constant* constant_of(const Type& type, Leaves::const_iterator& next) {
    if (type.is_value()) {
      const LoadConst* leaf = *next++;
      return leaf ? Constant::of_values(shader_.arena(), leaf->values()) : Constant::zero();
    }
    std::vector<const Constant*> elements(type.length());
    for (uint32_t i = 0; i < type.length(); ++i) elements[i] = constant_of(*type.child(i), next);
    return Constant::of_elements(shader_.arena(), elements);
  }

  Shader& shader_;
  /// The tables made so far, by type and contents.
  std::map<std::vector<uint64_t>, Variable*> tables_;
};

}  // namespace

bool move_initializers_to_tables(Shader& shader) {
  Scratch scratch;
  ArenaVector<Variable*> arrays(scratch);
  find_variables(shader, kTemporaryModes, arrays, [](const Variable& variable) {
    return variable.initializer() && !variable.initializer()->is_zero() &&
           !is_constant_table(variable) && deserves_table(*variable.type());
  });
  if (arrays.empty()) return false;

  std::unordered_map<const Constant*, Variable*> tables;
  for (Variable& global : shader.variables()) {
    if (is_constant_table(global)) tables[global.initializer()] = &global;
  }
  bool progress = false;
  for (Variable* array : arrays) {
    Function* function = array->function() ? array->function() : shader.entry_point();
    if (!function || !function->has_body()) continue;
    Variable*& table = tables[array->initializer()];
    if (!table || table->type() != array->type()) {
      table = add_constant_table(shader, array->type(), array->initializer(), array->name());
    }
    Builder b(Cursor::start_of(function->body()));
    Deref* to = b.deref_var(array);
    b.copy_deref(to, b.deref_var(table));
    array->set_initializer(nullptr);
    progress = true;
  }
  return progress;
}

bool find_constant_tables(Shader& shader) {
  Scratch scratch;
  ArenaVector<Variable*> arrays(scratch);
  find_variables(shader, kTemporaryModes, arrays, may_become_table);
  if (arrays.empty()) return false;

  const VariableUses uses(shader, kTemporaryModes, scratch);
  TableFinder finder(shader);
  bool progress = false;
  for (Variable* array : arrays) progress |= finder.replace(*array, uses.of(*array));
  return progress;
}

const Constant* initial_value(const Deref& deref) {
  if (const Variable* variable = deref.variable()) {
    return variable->relocations().empty() ? variable->initializer() : nullptr;
  }
  const std::optional<uint32_t> child = selected_child(deref);
  const Constant* whole = child ? initial_value(*deref.parent()) : nullptr;
  return whole ? whole->element(*child) : nullptr;
}

}  // namespace nirvana
