#include "nir/analysis/io_slots.h"

#include "nir/deref_path.h"
#include "util/error.h"

namespace nirvana {
namespace {

constexpr uint32_t kMostLeaves = 1 << 16;

uint32_t slots_of(Shape shape) { return shape.bits == 64 && shape.components > 2 ? 2 : 1; }

uint32_t slots_before(const Type* type, uint32_t member) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < member; ++i) count += slot_count(type->child(i));
  return count;
}

void add_uses(const Deref& deref, bool is_store, Stage stage, std::vector<IoUse>& uses) {
  if (!has(deref.modes(), kInterfaceModes | Mode::system_value)) return;
  const std::optional<IoPlace> place = place_of(deref, stage);
  if (!place) return;
  const auto add = [&](const VariableData& data, uint32_t first, uint32_t count) {
    uses.push_back({deref.modes(), is_store, data.patch, data.builtin, data.location,
                    int64_t{data.location} + first, count});
  };
  const Variable& variable = *deref.root_variable();
  if (place->data == &variable.data() && !variable.members().empty()) {
    const Type* block = variable.type()->without_arrays();
    for (uint32_t i = 0; i < block->length(); ++i) {
      add(variable.members()[i], 0,
          slot_count(block->child(i)) + place->slot_count - slot_count(block));
    }
  } else if (place->terms.empty() && deref.type()->is_value()) {
    add(*place->data, place->slot, slot_count(deref.type()));
  } else {
    add(*place->data, 0, place->slot_count);
  }
}

}  // namespace

bool is_arrayed(const Variable& variable, Stage stage) {
  // A block may have these qualifiers on its members alone.
  const VariableData& data = variable.data();
  const VariableData& member = variable.members().empty() ? data : variable.members()[0];
  if (data.patch || member.patch || !variable.type()->is_array()) return false;
  if (variable.mode() == Mode::shader_in) {
    return stage == Stage::tess_ctrl || stage == Stage::tess_eval || stage == Stage::geometry ||
           data.per_vertex || member.per_vertex;
  }
  const bool is_flat_list = data.builtin == BuiltIn::primitive_indices && !data.per_primitive;
  return variable.mode() == Mode::shader_out &&
         (stage == Stage::tess_ctrl || (stage == Stage::mesh && !is_flat_list));
}

uint32_t slot_count(const Type* type, const VariableData& data) {
  if (type->leaf_count() > kMostLeaves) {
    fail(ErrorKind::limit, "an input, an output or a uniform has over {} parts", kMostLeaves);
  }
  if (type->is_struct()) return slots_before(type, type->length());
  if (!type->is_aggregate()) return type->is_value() ? slots_of(type->shape()) : 1;
  if (data.compact && type->element()->is_scalar())
    return (data.component + type->length() + 3) / 4;
  return type->length() * slot_count(type->element(), data);
}

bool picks_component(const Deref& step) {
  const Deref& parent = *step.parent();
  if (parent.type()->is_vector()) return true;
  if (!step.type()->is_scalar() || !parent.type()->is_array()) return false;
  const Variable* variable = step.root_variable();
  if (variable->members().empty()) return variable->data().compact;
  const Deref* member = &parent;
  while (member && member->deref_kind() != DerefKind::struct_) member = member->parent();
  return member && member->parent()->type() == variable->type()->without_arrays() &&
         variable->members()[member->member()].compact;
}

std::optional<IoPlace> place_of(const Deref& deref, Stage stage) {
  const Variable* variable = deref.root_variable();
  if (!variable) return std::nullopt;
  const bool has_vertices = is_arrayed(*variable, stage);
  const Type* whole = type_of_one_vertex(*variable, stage);
  const Type* block = variable->members().empty() ? nullptr : whole->without_arrays();
  IoPlace place{&variable->data(), slot_count(whole, variable->data())};

  uint32_t component = 0;
  for (const Deref* step : steps_to(&deref)) {
    const Type* parent = step->parent()->type();
    const Def* index = step->array_index();
    if (step->deref_kind() == DerefKind::ptr_as_array) return std::nullopt;
    if (has_vertices && !place.vertex) {
      place.vertex = index;
    } else if (parent == block) {
      place.data = &variable->members()[step->member()];
      place.slot_count += slot_count(step->type(), *place.data) - slot_count(block);
    } else if (!index) {
      place.slot += slots_before(parent, step->member());
    } else if (picks_component(*step)) {
      component = index->constant().value_or(0) * (step->type()->bits() == 64 ? 2 : 1);
    } else if (const std::optional<uint64_t> known = index->constant()) {
      place.slot += *known * slot_count(step->type(), *place.data);
    } else {
      place.terms.push_back({index, slot_count(step->type(), *place.data)});
    }
  }
  component += place.data->component;
  place.slot += component / 4;
  place.component = component % 4;
  return place;
}

std::vector<IoUse> io_uses_of(const Intrinsic& intrinsic, Stage stage) {
  std::vector<IoUse> uses;
  const std::span<const IntrinsicInfo::Source> sources = intrinsic.info().sources;
  for (unsigned i = 0; i < sources.size(); ++i) {
    if (sources[i].is_deref) add_uses(*intrinsic.deref(i), sources[i].is_written, stage, uses);
  }
  if (!intrinsic.has_index(Index::num_slots) || intrinsic.op() == IntrinsicOp::load_tile_image)
    return uses;
  const bool is_output = intrinsic.info().modes == Mode::shader_out;
  const bool has_patches = stage == (is_output ? Stage::tess_ctrl : Stage::tess_eval);
  const std::optional<uint64_t> offset = intrinsic.srcs().back().def()->constant();
  const Def* value = intrinsic.def() ? intrinsic.def() : intrinsic.src(0);
  return {IoUse{is_output ? Mode::shader_out : Mode::shader_in, !intrinsic.def(),
                has_patches && intrinsic.info().find_source(SourceRole::vertex) < 0,
                intrinsic.builtin(), intrinsic.location(),
                intrinsic.location() + static_cast<int64_t>(offset.value_or(0)),
                offset ? slots_of(value->shape()) : intrinsic.num_slots()}};
}

void require_traceable_io(const Shader& shader, Mode modes, std::string_view pass) {
  const auto is_passed_on = [](const Src& use) {
    const Instr* user = use.user();
    if (const Deref* child = user ? user->as<Deref>() : nullptr) {
      return child->deref_kind() != DerefKind::array && child->deref_kind() != DerefKind::struct_;
    }
    const Intrinsic* access = user ? user->as<Intrinsic>() : nullptr;
    return !access || !access->info().sources[&use - access->srcs().data()].is_deref;
  };
  for (const Function& function : shader.functions()) {
    for (const Instr& instr : function.instrs()) {
      if (const Intrinsic* access = instr.as<Intrinsic>();
          access && has(access->info().modes, modes)) {
        fail(ErrorKind::invalid, "{} must run before lower_io", pass);
      }
      const Deref* deref = instr.as<Deref>();
      if (!deref || !has(deref->modes(), modes)) continue;
      for (const Src& use : deref->def()->uses()) {
        if (!is_passed_on(use)) continue;
        fail(ErrorKind::unsupported,
             "{} cannot follow a pointer to an input or an output; run 'inline' first", pass);
      }
    }
  }
}

uint32_t slots_per_attribute_location(const Variable& variable, const ShaderInfo& info) {
  const bool is_opengl_attribute = info.environment == Environment::opengl &&
                                   info.stage == Stage::vertex &&
                                   variable.mode() == Mode::shader_in;
  const Type* column = variable.type()->without_arrays();
  if (column->is_matrix()) column = column->element();
  return is_opengl_attribute && column->is_vector() ? slots_of(column->shape()) : 1;
}

}  // namespace nirvana
