#include "info.h"

#include <algorithm>

#include "compiler/spirv/spirv.h"
#include "enums.h"
#include "util/mesa-blake3.h"
#include "util/u_printf.h"

namespace nirvana::mesa {
namespace {

constexpr Pair<Primitive, mesa_prim> kPrimitives[] = {
    {Primitive::none, MESA_PRIM_POINTS},
    {Primitive::points, MESA_PRIM_POINTS},
    {Primitive::lines, MESA_PRIM_LINES},
    {Primitive::lines_adjacency, MESA_PRIM_LINES_ADJACENCY},
    {Primitive::line_strip, MESA_PRIM_LINE_STRIP},
    {Primitive::triangles, MESA_PRIM_TRIANGLES},
    {Primitive::triangles_adjacency, MESA_PRIM_TRIANGLES_ADJACENCY},
    {Primitive::triangle_strip, MESA_PRIM_TRIANGLE_STRIP},
};

constexpr Pair<Primitive, tess_primitive_mode> kDomains[] = {
    {Primitive::none, TESS_PRIMITIVE_UNSPECIFIED},
    {Primitive::triangles, TESS_PRIMITIVE_TRIANGLES},
    {Primitive::quads, TESS_PRIMITIVE_QUADS},
    {Primitive::isolines, TESS_PRIMITIVE_ISOLINES},
};

constexpr Pair<TessSpacing, gl_tess_spacing> kSpacings[] = {
    {TessSpacing::none, TESS_SPACING_UNSPECIFIED},
    {TessSpacing::equal, TESS_SPACING_EQUAL},
    {TessSpacing::fractional_odd, TESS_SPACING_FRACTIONAL_ODD},
    {TessSpacing::fractional_even, TESS_SPACING_FRACTIONAL_EVEN},
};

constexpr Pair<DepthLayout, gl_frag_depth_layout> kDepthLayouts[] = {
    {DepthLayout::none, FRAG_DEPTH_LAYOUT_NONE},
    {DepthLayout::any, FRAG_DEPTH_LAYOUT_ANY},
    {DepthLayout::greater, FRAG_DEPTH_LAYOUT_GREATER},
    {DepthLayout::less, FRAG_DEPTH_LAYOUT_LESS},
    {DepthLayout::unchanged, FRAG_DEPTH_LAYOUT_UNCHANGED},
};

// Mesa notes only a promise about the stencil value.
constexpr Pair<DepthLayout, gl_frag_stencil_layout> kStencilLayouts[] = {
    {DepthLayout::none, FRAG_STENCIL_LAYOUT_NONE},
    {DepthLayout::any, FRAG_STENCIL_LAYOUT_NONE},
    {DepthLayout::greater, FRAG_STENCIL_LAYOUT_GREATER},
    {DepthLayout::less, FRAG_STENCIL_LAYOUT_LESS},
    {DepthLayout::unchanged, FRAG_STENCIL_LAYOUT_UNCHANGED},
};

constexpr Pair<DerivativeGroup, gl_derivative_group> kDerivativeGroups[] = {
    {DerivativeGroup::none, DERIVATIVE_GROUP_NONE},
    {DerivativeGroup::quads, DERIVATIVE_GROUP_QUADS},
    {DerivativeGroup::linear, DERIVATIVE_GROUP_LINEAR},
};

void describe_tessellation(const ShaderInfo& from, shader_info& to) {
  to.tess._primitive_mode = look_up(from.tess_primitive, kDomains);
  to.tess.tcs_vertices_out = from.vertices_out;
  to.tess.spacing = look_up(from.spacing, kSpacings);
  to.tess.ccw = from.winding == Winding::ccw;
  to.tess.point_mode = from.point_mode;
}

void describe_geometry(const ShaderInfo& from, shader_info& to) {
  to.gs.input_primitive = look_up(from.input_primitive, kPrimitives);
  to.gs.output_primitive = look_up(from.output_primitive, kPrimitives);
  to.gs.vertices_in = from.vertices_in;
  to.gs.vertices_out = from.vertices_out;
  to.gs.invocations = std::max(from.invocations, 1U);
}

void describe_mesh(const ShaderInfo& from, shader_info& to) {
  to.mesh.primitive_type = look_up(from.output_primitive, kPrimitives);
  to.mesh.max_vertices_out = from.vertices_out;
  to.mesh.max_primitives_out = from.primitives_out;
  to.mesh.nv = from.nv_mesh;
}

void describe_fragments(const ShaderInfo& from, shader_info& to) {
  if (from.interlock == Interlock::shading_rate_ordered ||
      from.interlock == Interlock::shading_rate_unordered) {
    refuse("an interlock by shading rate");
  }
  to.fs.origin_upper_left = from.origin_upper_left;
  to.fs.pixel_center_integer = from.pixel_center_integer;
  to.fs.early_fragment_tests = from.early_fragment_tests;
  to.fs.early_and_late_fragment_tests = from.early_and_late_fragment_tests;
  to.fs.post_depth_coverage = from.post_depth_coverage;
  to.fs.depth_layout = look_up(from.depth_layout, kDepthLayouts);
  to.fs.stencil_front_layout = look_up(from.stencil_front_layout, kStencilLayouts);
  to.fs.stencil_back_layout = look_up(from.stencil_back_layout, kStencilLayouts);
  to.fs.pixel_interlock_ordered = from.interlock == Interlock::pixel_ordered;
  to.fs.pixel_interlock_unordered = from.interlock == Interlock::pixel_unordered;
  to.fs.sample_interlock_ordered = from.interlock == Interlock::sample_ordered;
  to.fs.sample_interlock_unordered = from.interlock == Interlock::sample_unordered;
  to.fs.quad_derivatives = from.quad_derivatives;
  to.fs.require_full_quads = from.require_full_quads;
  to.fs.uses_sample_shading = from.uses_sample_shading;
}

void describe_workgroups(const ShaderInfo& from, shader_info& to) {
  std::ranges::copy(from.workgroup_size, to.workgroup_size);
  to.workgroup_size_variable = from.workgroup_size[0] == 0;
  to.derivative_group = look_up(from.derivative_group, kDerivativeGroups);
}

void count_resources(nir_shader& nir) {
  nir_foreach_variable_in_shader(var, &nir) {
    nir.info.num_ubos += var->data.mode == nir_var_mem_ubo;
    nir.info.num_ssbos += var->data.mode == nir_var_mem_ssbo;
    if (var->data.mode == nir_var_mem_push_const) {
      nir.num_uniforms = glsl_get_explicit_size(glsl_without_array(var->type), false);
    } else if (var->data.mode == nir_var_mem_shared) {
      nir.info.zero_initialize_shared_memory |= var->constant_initializer != nullptr;
      nir.info.shared_memory_explicit_layout |= glsl_type_is_interface(var->type);
    }
  }
}

void copy_printf_formats(const Shader& shader, nir_shader& nir) {
  const std::span<const PrintfFormat> formats = shader.printf_formats();
  if (formats.empty()) return;
  nir.info.uses_printf = true;
  nir.printf_info_count = formats.size();
  nir.printf_info = ralloc_array(&nir, u_printf_info, formats.size());
  for (size_t i = 0; i < formats.size(); ++i) {
    const auto [text, sizes] = formats[i];
    nir.printf_info[i] = {
        .num_args = static_cast<unsigned>(sizes.size()),
        .arg_sizes = ralloc_array(&nir, unsigned, sizes.size()),
        .string_size = static_cast<unsigned>(text.size() + 1),
        .strings = rzalloc_array(&nir, char, text.size() + 1),
    };
    std::ranges::copy(sizes, nir.printf_info[i].arg_sizes);
    std::ranges::copy(text, nir.printf_info[i].strings);
  }
}

}  // namespace

void describe_shader(const Request& request, const Shader& shader, nir_shader& nir) {
  const ShaderInfo& from = shader.info();
  shader_info& to = nir.info;
  _mesa_blake3_compute(request.words.data(), request.words.size_bytes(), to.source_blake3);
  to.float_controls_execution_mode = to_mesa(from.float_controls);
  to.has_transform_feedback_varyings = from.has_transform_feedback_varyings;
  to.maximally_reconverges = from.maximally_reconverges;
  to.assume_no_data_races = from.vulkan_memory_model;
  if (from.subgroup_size) to.api_subgroup_size = to.max_subgroup_size = from.subgroup_size;
  if (mesa_shader_stage_uses_workgroup(to.stage)) describe_workgroups(from, to);
  switch (shader.stage()) {
    case Stage::tess_ctrl:
    case Stage::tess_eval: describe_tessellation(from, to); break;
    case Stage::geometry: describe_geometry(from, to); break;
    case Stage::fragment: describe_fragments(from, to); break;
    case Stage::compute:
      to.cs.shader_index = request.options.shader_index;
      to.cs.has_cooperative_matrix =
          std::ranges::count(shader.spirv_capabilities(), SpvCapabilityCooperativeMatrixKHR) != 0;
      break;
    case Stage::task:
    case Stage::mesh: describe_mesh(from, to); break;
    default: break;
  }
  count_resources(nir);
  copy_printf_formats(shader, nir);
}

}  // namespace nirvana::mesa
