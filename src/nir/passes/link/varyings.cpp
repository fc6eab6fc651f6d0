#include "nir/passes/link/varyings.h"

#include <algorithm>
#include <optional>

#include "nir/analysis/io_slots.h"
#include "nir/deref_path.h"
#include "nir/passes/variables/variable_uses.h"
#include "nir/scratch.h"

namespace nirvana {
namespace {

/// Returns false unless all of the variable has locations.
bool find_locations(Varying& varying, Stage stage) {
  const Variable& variable = *varying.variable;
  const Type* type = type_of_one_vertex(variable, stage);
  const auto add = [&](const VariableData& data, uint32_t slots) {
    varying.is_patch |= data.patch;
    varying.first_location = std::min<int64_t>(varying.first_location, data.location);
    varying.end_location = std::max(varying.end_location, int64_t{data.location} + slots);
    return data.builtin == BuiltIn::none && data.location >= 0;
  };
  if (variable.members().empty()) return add(variable.data(), slot_count(type));
  const Type* block = type->without_arrays();
  for (uint32_t i = 0; i < variable.members().size(); ++i) {
    const uint32_t other_blocks = slot_count(type) - slot_count(block);
    if (!add(variable.members()[i], slot_count(block->child(i)) + other_blocks)) return false;
  }
  return true;
}

std::optional<VaryingAccess> as_known_access(Intrinsic& access, Stage stage) {
  Deref& deref = *access.deref();
  const IntrinsicKind kind = access.info().kind;
  if (access.op() != IntrinsicOp::load_deref && access.op() != IntrinsicOp::store_deref &&
      kind != IntrinsicKind::interpolation) {
    return std::nullopt;
  }
  const std::optional<IoPlace> place = place_of(deref, stage);
  if (!place || deref.type()->bits() != 32) return std::nullopt;
  for (const Deref* step : steps_to(&deref)) {
    const bool is_vertex = place->vertex && step->parent()->variable();
    if (!step->array_index() || is_vertex) continue;
    if (step->array_index()->constant().value_or(UINT64_MAX) >= step->parent()->type()->length()) {
      return std::nullopt;
    }
  }
  if (place->component + deref.type()->components() > 4) return std::nullopt;
  const int64_t location = int64_t{place->data->location} + place->slot;
  return VaryingAccess{&access, 4 * location + place->component};
}

}  // namespace

bool Varying::is_captured() const {
  const auto has_offset = [](const VariableData& data) { return data.offset >= 0; };
  return has_offset(variable->data()) || std::ranges::any_of(variable->members(), has_offset);
}

std::vector<Varying> find_varyings(Shader& shader, Mode mode) {
  Scratch scratch;
  const VariableUses all_uses(shader, mode, scratch);
  std::vector<Varying> varyings;
  for (Variable& variable : shader.variables()) {
    Varying varying{&variable};
    if (variable.mode() != mode || !find_locations(varying, shader.stage())) continue;
    varying.is_read = all_uses.of(variable).is_read;
    varying.is_splittable =
        variable.members().empty() && !variable.data().per_view && !varying.is_captured();
    for (const auto* link = all_uses.of(variable).derefs; link; link = link->next) {
      varying.derefs.push_back(link->deref);
      for (Src& use : link->deref->def()->uses()) {
        Intrinsic* user = use.user()->as<Intrinsic>();
        if (!user) continue;
        const std::optional<VaryingAccess> access = as_known_access(*user, shader.stage());
        if (access) varying.accesses.push_back(*access);
        varying.is_splittable &= access.has_value();
      }
    }
    varyings.push_back(std::move(varying));
  }
  return varyings;
}

}  // namespace nirvana
