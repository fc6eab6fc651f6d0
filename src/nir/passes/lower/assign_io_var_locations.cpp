#include <algorithm>
#include <tuple>

#include "nir/analysis/io_slots.h"
#include "nir/passes/lower/lower.h"

namespace nirvana {
namespace {

/// A variable, or a member of a block.
struct Item {
  VariableData* data;
  uint32_t slots;

  /// Items of one group share slots where their locations overlap.
  auto group() const { return std::tuple(data->patch, data->builtin, data->index); }
};

std::vector<Item> items_of(Shader& shader, Mode mode) {
  std::vector<Item> items;
  for (Variable& variable : shader.variables()) {
    if (variable.mode() != mode) continue;
    const Type* type = variable.type();
    if (is_arrayed(variable, shader.stage())) type = type->element();
    const Type* innermost = type->without_arrays();
    if (mode == Mode::uniform && !innermost->is_value() && !innermost->is_aggregate()) continue;
    if (variable.members().empty()) {
      items.push_back({&variable.data(), slot_count(type, variable.data())});
    }
    for (uint32_t i = 0; i < variable.members().size(); ++i) {
      VariableData& member = variable.members()[i];
      const uint32_t other_blocks = slot_count(type) - slot_count(innermost);
      items.push_back({&member, slot_count(innermost->child(i), member) + other_blocks});
    }
  }
  std::stable_sort(items.begin(), items.end(), [](const Item& a, const Item& b) {
    return std::pair(a.group(), a.data->location) < std::pair(b.group(), b.data->location);
  });
  return items;
}

bool assign(const std::vector<Item>& items) {
  bool progress = false;
  const Item* previous = nullptr;
  uint32_t end = 0;
  for (const Item& item : items) {
    uint32_t start = end;
    if (previous && previous->group() == item.group() && previous->data->location >= 0) {
      const uint32_t distance = item.data->location - previous->data->location;
      start = std::min(end, previous->data->driver_location + distance);
    }
    progress |= item.data->driver_location != start;
    item.data->driver_location = start;
    end = std::max(end, start + item.slots);
    previous = &item;
  }
  return progress;
}

}  // namespace

bool assign_io_var_locations(Shader& shader) {
  if (shader.stage() == Stage::kernel) return false;
  bool progress = false;
  for (const Mode mode : {Mode::shader_in, Mode::shader_out, Mode::uniform}) {
    progress |= assign(items_of(shader, mode));
  }
  return progress;
}

}  // namespace nirvana
