// From SPIR-V's built-ins to NIR's. An input that no earlier stage writes is a system value, and
// any other built-in stays an input or an output.
#include "spirv/reader/module/variables.h"

namespace nirvana::spirv {
namespace {

BuiltIn system_value_of(Translator& t, spv::BuiltIn built_in) {
  if (built_in == spv::BuiltIn::BaseVertex && t.options().opengl) return BuiltIn::base_vertex;
  return kSystemValues.to_nir(built_in).value_or(BuiltIn::none);
}

/// Whether a system value can change while the invocation runs. SPIR-V 1.6 and Vulkan ask that the
/// module says Volatile then, but older modules don't.
bool can_change(const Translator& t, BuiltIn value) {
  switch (value) {
    case BuiltIn::helper_invocation: return t.preamble().capabilities().demote;
    case BuiltIn::ray_t_max: return t.stage() == Stage::intersection;
    default: break;
  }
  // After a call of another shader, a ray's invocation may go on in another lane.
  const std::optional<IntrinsicOp> load = intrinsic_of(value);
  return is_ray_tracing(t.stage()) && load && info_of(*load).reads_lane;
}

bool is_per_view(spv::BuiltIn built_in) {
  using enum spv::BuiltIn;
  return built_in == PositionPerViewNV || built_in == ViewportMaskPerViewNV ||
         built_in == ClipDistancePerViewNV || built_in == CullDistancePerViewNV ||
         built_in == LayerPerViewNV;
}

}  // namespace

Mode apply_built_in(Translator& t, spv::BuiltIn built_in, Mode mode, VariableData& data) {
  require(has(mode, Mode::shader_in | Mode::shader_out | Mode::system_value),
          "a built-in must be an input, an output or a descriptor heap");
  data.builtin = mode == Mode::shader_out ? BuiltIn::none : system_value_of(t, built_in);
  if (can_change(t, data.builtin)) data.access |= Access::volatile_;
  if (data.builtin != BuiltIn::none) return Mode::system_value;

  data.builtin = kVaryings.to_nir(built_in).value_or(BuiltIn::none);
  if (data.builtin == BuiltIn::none) {
    unsupported(format("built-in {} as an {}", spv::spell(built_in),
                       mode == Mode::shader_out ? "output" : "input"));
  }
  // A compact array takes a component for each element, and not a location.
  const bool is_level =
      data.builtin == BuiltIn::tess_level_outer || data.builtin == BuiltIn::tess_level_inner;
  data.patch |= is_level;
  data.per_view |= is_per_view(built_in);
  data.compact =
      is_level || data.builtin == BuiltIn::clip_distance || data.builtin == BuiltIn::cull_distance;
  data.per_primitive |= data.builtin == BuiltIn::primitive_indices && !t.shader().info().nv_mesh;
  return mode;
}

}  // namespace nirvana::spirv
