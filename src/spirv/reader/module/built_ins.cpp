// From SPIR-V's built-ins to NIR's.
#include "spirv/reader/module/variables.h"

namespace nirvana::spirv {
namespace {

using Source = spv::BuiltIn;

/// Those that one stage hands to the next, or to the hardware.
BuiltIn varying_of(Source built_in) {
  switch (built_in) {
    case Source::Position:
    case Source::PositionPerViewNV: return BuiltIn::position;
    case Source::PointSize: return BuiltIn::point_size;
    case Source::ClipDistance:
    case Source::ClipDistancePerViewNV: return BuiltIn::clip_distance;
    case Source::CullDistance:
    case Source::CullDistancePerViewNV: return BuiltIn::cull_distance;
    case Source::Layer:
    case Source::LayerPerViewNV: return BuiltIn::layer;
    case Source::ViewportIndex: return BuiltIn::viewport_index;
    case Source::ViewportMaskNV:
    case Source::ViewportMaskPerViewNV: return BuiltIn::viewport_mask;
    case Source::PrimitiveId: return BuiltIn::primitive_id;
    case Source::PrimitiveShadingRateKHR: return BuiltIn::primitive_shading_rate;
    case Source::TessLevelOuter: return BuiltIn::tess_level_outer;
    case Source::TessLevelInner: return BuiltIn::tess_level_inner;
    case Source::PrimitiveCountNV: return BuiltIn::primitive_count;
    case Source::PrimitiveIndicesNV:
    case Source::PrimitivePointIndicesEXT:
    case Source::PrimitiveLineIndicesEXT:
    case Source::PrimitiveTriangleIndicesEXT: return BuiltIn::primitive_indices;
    case Source::CullPrimitiveEXT: return BuiltIn::cull_primitive;
    case Source::TaskCountNV: return BuiltIn::task_count;
    case Source::FragDepth: return BuiltIn::frag_depth;
    case Source::FragStencilRefEXT: return BuiltIn::frag_stencil;
    case Source::SampleMask: return BuiltIn::sample_mask;
    default: return BuiltIn::none;
  }
}

struct SystemValue {
  Source source;
  BuiltIn meaning;
};

constexpr SystemValue kSystemValues[] = {
    {Source::GlobalInvocationId, BuiltIn::global_invocation_id},
    {Source::FragCoord, BuiltIn::frag_coord},
    {Source::VertexIndex, BuiltIn::vertex_id},
    {Source::VertexId, BuiltIn::vertex_id},
    {Source::InstanceIndex, BuiltIn::instance_index},
    {Source::InstanceId, BuiltIn::instance_id},
    {Source::BaseVertex, BuiltIn::first_vertex},
    {Source::BaseInstance, BuiltIn::base_instance},
    {Source::DrawIndex, BuiltIn::draw_id},
    {Source::InvocationId, BuiltIn::invocation_id},
    {Source::PrimitiveId, BuiltIn::primitive_id},
    {Source::TessCoord, BuiltIn::tess_coord},
    {Source::PatchVertices, BuiltIn::patch_vertices_in},
    {Source::ViewIndex, BuiltIn::view_index},
    {Source::DeviceIndex, BuiltIn::device_index},
    {Source::PointCoord, BuiltIn::point_coord},
    {Source::FrontFacing, BuiltIn::front_face},
    {Source::SampleId, BuiltIn::sample_id},
    {Source::SamplePosition, BuiltIn::sample_pos},
    {Source::SampleMask, BuiltIn::sample_mask_in},
    {Source::HelperInvocation, BuiltIn::helper_invocation},
    {Source::Layer, BuiltIn::layer_id},
    {Source::FragSizeEXT, BuiltIn::frag_size},
    {Source::FragInvocationCountEXT, BuiltIn::frag_invocation_count},
    {Source::ShadingRateKHR, BuiltIn::frag_shading_rate},
    {Source::FullyCoveredEXT, BuiltIn::fully_covered},
    {Source::BaryCoordSmoothAMD, BuiltIn::barycentric_persp_pixel},
    {Source::BaryCoordSmoothCentroidAMD, BuiltIn::barycentric_persp_centroid},
    {Source::BaryCoordSmoothSampleAMD, BuiltIn::barycentric_persp_sample},
    {Source::BaryCoordNoPerspAMD, BuiltIn::barycentric_linear_pixel},
    {Source::BaryCoordNoPerspCentroidAMD, BuiltIn::barycentric_linear_centroid},
    {Source::BaryCoordNoPerspSampleAMD, BuiltIn::barycentric_linear_sample},
    {Source::BaryCoordPullModelAMD, BuiltIn::barycentric_pull_model},
    {Source::BaryCoordKHR, BuiltIn::barycentric_persp_coord},
    {Source::BaryCoordNoPerspKHR, BuiltIn::barycentric_linear_coord},
    {Source::NumWorkgroups, BuiltIn::num_workgroups},
    {Source::WorkgroupSize, BuiltIn::workgroup_size},
    {Source::EnqueuedWorkgroupSize, BuiltIn::workgroup_size},
    {Source::WorkgroupId, BuiltIn::workgroup_id},
    {Source::LocalInvocationId, BuiltIn::local_invocation_id},
    {Source::LocalInvocationIndex, BuiltIn::local_invocation_index},
    {Source::GlobalLinearId, BuiltIn::global_invocation_index},
    {Source::GlobalOffset, BuiltIn::base_global_invocation_id},
    {Source::GlobalSize, BuiltIn::global_size},
    {Source::WorkDim, BuiltIn::work_dim},
    {Source::SubgroupSize, BuiltIn::subgroup_size},
    {Source::SubgroupMaxSize, BuiltIn::subgroup_size},
    {Source::SubgroupId, BuiltIn::subgroup_id},
    {Source::SubgroupLocalInvocationId, BuiltIn::subgroup_invocation},
    {Source::NumSubgroups, BuiltIn::num_subgroups},
    {Source::NumEnqueuedSubgroups, BuiltIn::num_subgroups},
    {Source::SubgroupEqMask, BuiltIn::subgroup_eq_mask},
    {Source::SubgroupGeMask, BuiltIn::subgroup_ge_mask},
    {Source::SubgroupGtMask, BuiltIn::subgroup_gt_mask},
    {Source::SubgroupLeMask, BuiltIn::subgroup_le_mask},
    {Source::SubgroupLtMask, BuiltIn::subgroup_lt_mask},
    {Source::MeshViewCountNV, BuiltIn::mesh_view_count},
    {Source::MeshViewIndicesNV, BuiltIn::mesh_view_indices},
    {Source::LaunchIdKHR, BuiltIn::ray_launch_id},
    {Source::LaunchSizeKHR, BuiltIn::ray_launch_size},
    {Source::WorldRayOriginKHR, BuiltIn::ray_world_origin},
    {Source::WorldRayDirectionKHR, BuiltIn::ray_world_direction},
    {Source::ObjectRayOriginKHR, BuiltIn::ray_object_origin},
    {Source::ObjectRayDirectionKHR, BuiltIn::ray_object_direction},
    {Source::ObjectToWorldKHR, BuiltIn::ray_object_to_world},
    {Source::WorldToObjectKHR, BuiltIn::ray_world_to_object},
    {Source::RayTminKHR, BuiltIn::ray_t_min},
    {Source::RayTmaxKHR, BuiltIn::ray_t_max},
    {Source::InstanceCustomIndexKHR, BuiltIn::ray_instance_custom_index},
    {Source::HitKindKHR, BuiltIn::ray_hit_kind},
    {Source::IncomingRayFlagsKHR, BuiltIn::ray_flags},
    {Source::RayGeometryIndexKHR, BuiltIn::ray_geometry_index},
    {Source::CullMaskKHR, BuiltIn::cull_mask},
    {Source::HitTriangleVertexPositionsKHR, BuiltIn::ray_triangle_vertex_positions},
    {Source::WarpsPerSMNV, BuiltIn::warps_per_sm_nv},
    {Source::SMCountNV, BuiltIn::sm_count_nv},
    {Source::WarpIDNV, BuiltIn::warp_id_nv},
    {Source::SMIDNV, BuiltIn::sm_id_nv},
    {Source::CoreIDARM, BuiltIn::core_id},
    {Source::CoreCountARM, BuiltIn::core_count_arm},
    {Source::CoreMaxIDARM, BuiltIn::core_max_id_arm},
    {Source::WarpIDARM, BuiltIn::warp_id_arm},
    {Source::WarpMaxIDARM, BuiltIn::warp_max_id_arm},
};

BuiltIn system_value_of(Translator& t, Source built_in) {
  // In OpenGL it is zero for a draw without indices.
  if (built_in == Source::BaseVertex && t.options.opengl) return BuiltIn::base_vertex;
  for (const SystemValue& value : kSystemValues) {
    if (value.source == built_in) return value.meaning;
  }
  return BuiltIn::none;
}

}  // namespace

Mode apply_built_in(Translator& t, spv::BuiltIn built_in, Mode mode, VariableData& data) {
  require(has(mode, Mode::shader_in | Mode::shader_out | Mode::system_value),
          "a built-in must be an input, an output or a descriptor heap");
  data.builtin = mode == Mode::shader_out ? BuiltIn::none : system_value_of(t, built_in);
  if (data.builtin != BuiltIn::none) return Mode::system_value;

  data.builtin = varying_of(built_in);
  if (data.builtin == BuiltIn::none) {
    unsupported(format("built-in {} as an {}", spv::spell(built_in),
                       mode == Mode::shader_out ? "output" : "input"));
  }
  const bool is_level =
      data.builtin == BuiltIn::tess_level_outer || data.builtin == BuiltIn::tess_level_inner;
  data.patch |= is_level;
  data.compact =
      is_level || data.builtin == BuiltIn::clip_distance || data.builtin == BuiltIn::cull_distance;
  data.per_primitive |= data.builtin == BuiltIn::primitive_indices && !t.shader().info().nv_mesh;
  return mode;
}

}  // namespace nirvana::spirv
