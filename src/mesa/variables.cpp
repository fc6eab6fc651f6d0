#include "variables.h"

#include <algorithm>

#include "enums.h"
#include "locations.h"

namespace nirvana::mesa {
namespace {

constexpr Mode kDescribedModes =
    Mode::ubo | Mode::ssbo | Mode::uniform | Mode::image | Mode::resource_heap | Mode::sampler_heap;

void set_common_qualifiers(Qualifiers& to, const VariableData& from) {
  to.access = to_mesa(from.access & ~Access::non_uniform);
  to.read_only = has(from.access, Access::non_writeable);
  to.precision = from.medium_precision ? GLSL_PRECISION_MEDIUM : GLSL_PRECISION_NONE;
  to.invariant = from.invariant;
  to.alignment = from.alignment;
}

void set_feedback_qualifiers(Qualifiers& to, const VariableData& from) {
  to.stream = from.stream;
  to.explicit_offset = from.offset >= 0;
  to.offset = std::max(from.offset, 0);
  to.explicit_xfb_stride = from.xfb_stride != 0 || from.xfb_buffer >= 0;
  to.xfb.stride = from.xfb_stride;
  if (from.xfb_buffer < 0) return;
  to.explicit_xfb_buffer = true;
  to.xfb.buffer = from.xfb_buffer;
  to.always_active_io = true;
}

void set_interface_qualifiers(Qualifiers& to, const VariableData& from, Mode mode, Stage stage) {
  set_common_qualifiers(to, from);
  set_feedback_qualifiers(to, from);
  const Place place = place_of(from, mode, stage);
  to.mode = place.mode;
  to.location = place.location;
  to.location_frac = from.component;
  to.index = from.index;
  to.centroid = from.centroid;
  to.sample = from.sample;
  to.patch = from.patch;
  to.compact = from.compact;
  to.per_primitive = from.per_primitive;
  to.per_vertex = from.per_vertex;
  to.per_view = from.per_view;
  // Mesa keeps the explicit mode for AMD's extension, whose inputs are no arrays.
  to.interpolation = from.per_vertex ? INTERP_MODE_NONE : to_mesa(from.interpolation);
  if (from.builtin == BuiltIn::viewport_index && mode == Mode::shader_in) {
    to.interpolation = INTERP_MODE_FLAT;
  }
}

nir_resource_type resource_type_of(const Variable& variable) {
  const VariableData& data = variable.data();
  const bool is_read_only =
      has(data.access, Access::non_writeable) || data.input_attachment_index >= 0;
  switch (variable.type()->without_arrays()->kind()) {
    case TypeKind::sampler: return nir_resource_type_sampler;
    case TypeKind::texture: return nir_resource_type_sampled_image;
    case TypeKind::combined_sampler: return nir_resource_type_combined_sampled_image;
    case TypeKind::acceleration_structure: return nir_resource_type_acceleration_structure;
    case TypeKind::image:
      return is_read_only ? nir_resource_type_read_only_image : nir_resource_type_read_write_image;
    default: break;
  }
  if (variable.mode() == Mode::ubo) return nir_resource_type_uniform_buffer;
  if (variable.mode() != Mode::ssbo) return {};
  return is_read_only ? nir_resource_type_read_only_storage_buffer
                      : nir_resource_type_read_write_storage_buffer;
}

Access access_of_all_members(const Type& block) {
  if (!block.is_struct()) return Access::none;
  Access shared =
      Access::coherent | Access::volatile_ | Access::non_readable | Access::non_writeable;
  for (const Member& member : block.members()) shared &= member.access;
  return shared;
}

bool can_feed_back(Stage stage) {
  return stage == Stage::vertex || stage == Stage::tess_eval || stage == Stage::geometry;
}

}  // namespace

VariableMap::VariableMap(const Translation& translation, TypeMap& types, nir_shader& nir)
    : translation_(translation),
      types_(types),
      nir_(nir),
      known_(translation.shader->variable_count()) {
  for (const Variable& variable : std::as_const(*translation.shader).variables()) {
    nir_shader_add_variable(&nir, declare(variable));
  }
}

void VariableMap::declare_locals(const Function& function, nir_function_impl& impl) {
  for (const Variable& local : function.locals()) {
    nir_function_impl_add_variable(&impl, declare(local));
  }
}

bool VariableMap::is_read_only(uint32_t set, uint32_t binding) const {
  const auto found = is_read_only_.find({set, binding});
  return found != is_read_only_.end() && found->second;
}

nir_variable* VariableMap::declare(const Variable& variable) {
  if (variable.pointer_initializer()) refuse("a variable that starts as a pointer");
  nir_variable* var = known_[variable.index()] = nir_variable_create_zeroed(&nir_);
  if (!variable.name().empty()) {
    nir_variable_set_name(&nir_, var, std::string(variable.name()).c_str());
  }
  const Mode mode = variable.mode();
  var->type = types_[variable.type()];
  var->data.mode = to_mesa(mode);
  if (const Constant* first = variable.initializer()) {
    var->constant_initializer = convert_constant(&nir_, *first, *variable.type());
  }
  if (has(mode, Mode::shader_in | Mode::shader_out | Mode::system_value)) {
    describe_interface(*var, variable);
    return var;
  }

  set_common_qualifiers(var->data, variable.data());
  if (!has(mode, Mode::shared | Mode::task_payload)) var->data.location = -1;
  var->data.ray_query = variable.type()->without_arrays()->kind() == TypeKind::ray_query;
  var->data.aliased_shared_memory = mode == Mode::shared &&
                                    has(variable.data().access, Access::aliased) &&
                                    glsl_type_is_interface(var->type);
  if (has(mode, Mode::ubo | Mode::ssbo | Mode::push_const | Mode::constant)) {
    var->interface_type = var->type;
    var->data.access |= to_mesa(access_of_all_members(*variable.type()));
  }
  if (has(mode, kDescribedModes)) {
    describe_resource(*var, variable);
  }
  return var;
}

void VariableMap::describe_interface(nir_variable& var, const Variable& variable) {
  const Shader& shader = *translation_.shader;
  const Mode mode = variable.mode();
  const std::span<const VariableData> members = translation_.members_of(variable);
  const bool is_block = variable.type()->without_arrays()->struct_info().block;
  if (is_block && shader.info().has_transform_feedback_varyings) {
    var.type = types_.with_feedback_offsets(variable.type(), members);
  }
  nir_.info.layer_viewport_relative |=
      variable.data().viewport_relative ||
      std::ranges::any_of(members, &VariableData::viewport_relative);
  var.data.patch = variable.data().patch;
  var.data.per_primitive = variable.data().per_primitive;

  // Mesa has qualifiers for each member of a single block, which may be one for each vertex. An
  // array of blocks is qualified as a whole, and takes its locations block by block.
  const bool is_arrayed = is_block && nir_is_arrayed_io(&var, nir_.info.stage);
  const glsl_type* per_vertex = is_arrayed ? glsl_get_array_element(var.type) : var.type;
  const bool is_one_block = is_block && !glsl_type_is_array(per_vertex);
  if (is_one_block || (is_block && mode == Mode::shader_out && can_feed_back(shader.stage()))) {
    var.interface_type = glsl_without_array(var.type);
  }
  if (!is_one_block || members.empty()) {
    VariableData whole = variable.data();
    if (whole.location < 0 && !members.empty()) whole.location = members[0].location;
    return set_interface_qualifiers(var.data, whole, mode, shader.stage());
  }
  if (members.size() > UINT16_MAX) refuse("a block of over 65,535 members");
  var.num_members = static_cast<uint16_t>(members.size());
  var.members = rzalloc_array(&nir_, Qualifiers, members.size());
  for (size_t i = 0; i < members.size(); ++i) {
    set_interface_qualifiers(var.members[i], members[i], mode, shader.stage());
  }
}

void VariableMap::describe_resource(nir_variable& var, const Variable& variable) {
  const VariableData& data = variable.data();
  var.data.resource_type = resource_type_of(variable);
  if (var.data.resource_type == nir_resource_type_acceleration_structure) {
    // Its binding is on each vulkan_resource_index alone.
    var.interface_type = var.type;
    return;
  }
  var.data.descriptor_set = data.descriptor_set;
  var.data.binding = data.binding;
  var.data.explicit_binding = !has(variable.mode(), Mode::resource_heap | Mode::sampler_heap);
  var.data.index = data.input_attachment_index;
  if (variable.mode() == Mode::image) var.data.image.format = to_mesa(data.image_format);
  // Resources do not alias unless they say so (SPIR-V, section 2.18.2, "Aliasing").
  if (variable.mode() != Mode::ubo && !has(data.access, Access::aliased))
    var.data.access |= ACCESS_RESTRICT;
  if (variable.mode() == Mode::ssbo) {
    const auto place = is_read_only_.try_emplace({data.descriptor_set, data.binding}, true).first;
    place->second &= has(data.access, Access::non_writeable);
  }
}

}  // namespace nirvana::mesa
