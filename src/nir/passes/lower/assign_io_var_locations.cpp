#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

#include "nir/analysis/io_slots.h"
#include "nirvana/passes/lower_io.h"

namespace nirvana {
namespace {

/// A variable, or a member of a block.
struct IoItem {
  VariableData* data;
  uint32_t slots;
  uint32_t slots_per_location = 1;

  /// Only items of one group can share a location.
  auto group() const { return std::tuple(data->patch, data->builtin, data->index); }
};

struct FixedSlots {
  BuiltIn builtin;
  uint32_t first;
  uint32_t count = 1;
};

/// The built-ins that a later stage can read.
constexpr FixedSlots kBuiltInVaryings[] = {
    {BuiltIn::position, 0},
    {BuiltIn::point_size, 1},
    {BuiltIn::clip_distance, 2, 2},
    {BuiltIn::cull_distance, 4, 2},
    {BuiltIn::layer, 6},
    {BuiltIn::viewport_index, 7},
    {BuiltIn::primitive_id, 8},
    {BuiltIn::primitive_shading_rate, 9},
    {BuiltIn::tess_level_outer, 10},
    {BuiltIn::tess_level_inner, 11},
};
static_assert(std::end(kBuiltInVaryings)[-1].first + 1 == kFirstVaryingBase);

/// A loose uniform takes one location even if it is a matrix (OpenGL 4.6, section 7.6). Two of them
/// never share a part of their locations, so any number that is large enough will do there.
uint32_t slots_per_location(const Variable& variable, const Shader& shader) {
  return variable.mode() == Mode::uniform ? slot_count(variable.type())
                                          : slots_per_attribute_location(variable, shader.info());
}

/// Returns them sorted by group and location.
std::vector<IoItem> items_of(Shader& shader, Mode mode) {
  std::vector<IoItem> items;
  for (Variable& variable : shader.variables()) {
    if (variable.mode() != mode) continue;
    const Type* type = type_of_one_vertex(variable, shader.stage());
    const Type* innermost = type->without_arrays();
    if (mode == Mode::uniform && !innermost->is_value() && !innermost->is_aggregate()) continue;
    if (variable.members().empty()) {
      items.push_back({&variable.data(), slot_count(type, variable.data()),
                       slots_per_location(variable, shader)});
    }
    for (uint32_t i = 0; i < variable.members().size(); ++i) {
      VariableData& member = variable.members()[i];
      const uint32_t other_blocks = slot_count(type) - slot_count(innermost);
      items.push_back({&member, slot_count(innermost->child(i), member) + other_blocks});
    }
  }
  std::ranges::stable_sort(
      items, {}, [](const IoItem& item) { return std::pair(item.group(), item.data->location); });
  return items;
}

/// Returns the first slot of a varying, unless it is one that no other stage can name.
std::optional<uint32_t> agreed_slot(const IoItem& item) {
  for (const FixedSlots& fixed : kBuiltInVaryings) {
    if (fixed.builtin == item.data->builtin && item.slots <= fixed.count) return fixed.first;
  }
  if (item.data->builtin != BuiltIn::none || item.data->location < 0) return std::nullopt;
  return kFirstVaryingBase + item.data->location;
}

class SlotAssigner {
 public:
  bool progress() const { return progress_; }

  void assign_varyings(const std::vector<IoItem>& items) {
    end_ = kFirstVaryingBase;
    for (const IoItem& item : items) {
      if (const std::optional<uint32_t> slot = agreed_slot(item)) place(item, *slot);
    }
    for (const IoItem& item : items) {
      if (!agreed_slot(item)) place(item, end_);
    }
  }

  /// Items whose locations overlap, because they take different components, share those slots.
  void assign_without_gaps(const std::vector<IoItem>& items) {
    end_ = 0;
    const IoItem* previous = nullptr;
    for (const IoItem& item : items) {
      uint32_t start = end_;
      if (previous && previous->group() == item.group() && previous->data->location >= 0) {
        const uint64_t distance = item.data->location - previous->data->location;
        start = std::min<uint64_t>(
            end_, previous->data->driver_location + distance * previous->slots_per_location);
      }
      place(item, start);
      previous = &item;
    }
  }

 private:
  void place(const IoItem& item, uint32_t start) {
    progress_ |= item.data->driver_location != start;
    item.data->driver_location = start;
    end_ = std::max(end_, start + item.slots);
  }

  uint32_t end_ = 0;
  bool progress_ = false;
};

}  // namespace

bool assign_io_var_locations(Shader& shader) {
  if (shader.stage() == Stage::kernel) return false;
  SlotAssigner assigner;
  for (const Mode mode : {Mode::shader_in, Mode::shader_out, Mode::uniform}) {
    if (is_varying(mode, shader.stage())) {
      assigner.assign_varyings(items_of(shader, mode));
    } else {
      assigner.assign_without_gaps(items_of(shader, mode));
    }
  }
  return assigner.progress();
}

}  // namespace nirvana
