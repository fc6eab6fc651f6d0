#include "nir/constant_table.h"

#include <algorithm>

namespace nirvana {
namespace {

/// Types share their parts, so a larger one could take far longer to search than to declare.
constexpr uint32_t kMostLeavesOfTable = 1 << 20;

bool holds_only_values(const Type& type) {
  if (!type.is_struct()) {
    return type.is_value() ||
           (type.is_aggregate() && type.length() != 0 && holds_only_values(*type.element()));
  }
  return type.length() != 0 && std::ranges::all_of(type.members(), [](const Member& member) {
           return holds_only_values(*member.type);
         });
}

}  // namespace

bool can_be_table(const Type& type) {
  return !type.is_struct() && type.is_aggregate() && type.leaf_count() <= kMostLeavesOfTable &&
         holds_only_values(type);
}

bool deserves_table(const Type& type) {
  return type.leaf_count() >= kFewestLeavesOfTable && can_be_table(type);
}

Variable* add_constant_table(Shader& shader, const Type* type, const Constant* value,
                             std::string_view name) {
  Variable* table = shader.add_variable(Mode::shader_temp, type, name);
  table->data().access = Access::non_writeable;
  table->set_initializer(value);
  return table;
}

}  // namespace nirvana
