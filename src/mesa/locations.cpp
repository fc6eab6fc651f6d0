#include "locations.h"

#include <algorithm>

#include "enums.h"

namespace nirvana::mesa {
namespace {

using Slot = Pair<BuiltIn, int>;

constexpr Slot kVaryings[] = {
    {BuiltIn::position, VARYING_SLOT_POS},
    {BuiltIn::point_size, VARYING_SLOT_PSIZ},
    {BuiltIn::clip_distance, VARYING_SLOT_CLIP_DIST0},
    {BuiltIn::cull_distance, VARYING_SLOT_CULL_DIST0},
    {BuiltIn::layer, VARYING_SLOT_LAYER},
    {BuiltIn::viewport_index, VARYING_SLOT_VIEWPORT},
    {BuiltIn::viewport_mask, VARYING_SLOT_VIEWPORT_MASK},
    {BuiltIn::primitive_id, VARYING_SLOT_PRIMITIVE_ID},
    {BuiltIn::primitive_shading_rate, VARYING_SLOT_PRIMITIVE_SHADING_RATE},
    {BuiltIn::tess_level_outer, VARYING_SLOT_TESS_LEVEL_OUTER},
    {BuiltIn::tess_level_inner, VARYING_SLOT_TESS_LEVEL_INNER},
    {BuiltIn::primitive_count, VARYING_SLOT_PRIMITIVE_COUNT},
    {BuiltIn::primitive_indices, VARYING_SLOT_PRIMITIVE_INDICES},
    {BuiltIn::cull_primitive, VARYING_SLOT_CULL_PRIMITIVE},
    {BuiltIn::task_count, VARYING_SLOT_TASK_COUNT},
    {BuiltIn::frag_depth, FRAG_RESULT_DEPTH},
    {BuiltIn::frag_stencil, FRAG_RESULT_STENCIL},
    {BuiltIn::sample_mask, FRAG_RESULT_SAMPLE_MASK},
};

constexpr Slot kSystemValues[] = {
    {BuiltIn::global_invocation_id, SYSTEM_VALUE_GLOBAL_INVOCATION_ID},
    {BuiltIn::frag_coord, SYSTEM_VALUE_FRAG_COORD},
    {BuiltIn::vertex_id, SYSTEM_VALUE_VERTEX_ID},
    {BuiltIn::vertex_id_zero_base, SYSTEM_VALUE_VERTEX_ID_ZERO_BASE},
    {BuiltIn::instance_id, SYSTEM_VALUE_INSTANCE_ID},
    {BuiltIn::instance_index, SYSTEM_VALUE_INSTANCE_INDEX},
    {BuiltIn::first_vertex, SYSTEM_VALUE_FIRST_VERTEX},
    {BuiltIn::base_vertex, SYSTEM_VALUE_BASE_VERTEX},
    {BuiltIn::base_instance, SYSTEM_VALUE_BASE_INSTANCE},
    {BuiltIn::draw_id, SYSTEM_VALUE_DRAW_ID},
    {BuiltIn::invocation_id, SYSTEM_VALUE_INVOCATION_ID},
    {BuiltIn::primitive_id, SYSTEM_VALUE_PRIMITIVE_ID},
    {BuiltIn::tess_coord, SYSTEM_VALUE_TESS_COORD},
    {BuiltIn::patch_vertices_in, SYSTEM_VALUE_VERTICES_IN},
    {BuiltIn::view_index, SYSTEM_VALUE_VIEW_INDEX},
    {BuiltIn::device_index, SYSTEM_VALUE_DEVICE_INDEX},
    {BuiltIn::point_coord, SYSTEM_VALUE_POINT_COORD},
    {BuiltIn::front_face, SYSTEM_VALUE_FRONT_FACE},
    {BuiltIn::sample_id, SYSTEM_VALUE_SAMPLE_ID},
    {BuiltIn::sample_pos, SYSTEM_VALUE_SAMPLE_POS},
    {BuiltIn::sample_mask_in, SYSTEM_VALUE_SAMPLE_MASK_IN},
    {BuiltIn::helper_invocation, SYSTEM_VALUE_HELPER_INVOCATION},
    {BuiltIn::layer_id, SYSTEM_VALUE_LAYER_ID},
    {BuiltIn::frag_size, SYSTEM_VALUE_FRAG_SIZE},
    {BuiltIn::frag_invocation_count, SYSTEM_VALUE_FRAG_INVOCATION_COUNT},
    {BuiltIn::frag_shading_rate, SYSTEM_VALUE_FRAG_SHADING_RATE},
    {BuiltIn::fully_covered, SYSTEM_VALUE_FULLY_COVERED},
    {BuiltIn::barycentric_persp_pixel, SYSTEM_VALUE_BARYCENTRIC_PERSP_PIXEL},
    {BuiltIn::barycentric_persp_centroid, SYSTEM_VALUE_BARYCENTRIC_PERSP_CENTROID},
    {BuiltIn::barycentric_persp_sample, SYSTEM_VALUE_BARYCENTRIC_PERSP_SAMPLE},
    {BuiltIn::barycentric_linear_pixel, SYSTEM_VALUE_BARYCENTRIC_LINEAR_PIXEL},
    {BuiltIn::barycentric_linear_centroid, SYSTEM_VALUE_BARYCENTRIC_LINEAR_CENTROID},
    {BuiltIn::barycentric_linear_sample, SYSTEM_VALUE_BARYCENTRIC_LINEAR_SAMPLE},
    {BuiltIn::barycentric_pull_model, SYSTEM_VALUE_BARYCENTRIC_PULL_MODEL},
    {BuiltIn::barycentric_persp_coord, SYSTEM_VALUE_BARYCENTRIC_PERSP_COORD},
    {BuiltIn::barycentric_linear_coord, SYSTEM_VALUE_BARYCENTRIC_LINEAR_COORD},
    {BuiltIn::num_workgroups, SYSTEM_VALUE_NUM_WORKGROUPS},
    {BuiltIn::workgroup_size, SYSTEM_VALUE_WORKGROUP_SIZE},
    {BuiltIn::workgroup_id, SYSTEM_VALUE_WORKGROUP_ID},
    {BuiltIn::local_invocation_id, SYSTEM_VALUE_LOCAL_INVOCATION_ID},
    {BuiltIn::local_invocation_index, SYSTEM_VALUE_LOCAL_INVOCATION_INDEX},
    {BuiltIn::global_invocation_index, SYSTEM_VALUE_GLOBAL_INVOCATION_INDEX},
    {BuiltIn::subgroup_size, SYSTEM_VALUE_SUBGROUP_SIZE},
    {BuiltIn::subgroup_id, SYSTEM_VALUE_SUBGROUP_ID},
    {BuiltIn::subgroup_invocation, SYSTEM_VALUE_SUBGROUP_INVOCATION},
    {BuiltIn::num_subgroups, SYSTEM_VALUE_NUM_SUBGROUPS},
    {BuiltIn::subgroup_eq_mask, SYSTEM_VALUE_SUBGROUP_EQ_MASK},
    {BuiltIn::subgroup_ge_mask, SYSTEM_VALUE_SUBGROUP_GE_MASK},
    {BuiltIn::subgroup_gt_mask, SYSTEM_VALUE_SUBGROUP_GT_MASK},
    {BuiltIn::subgroup_le_mask, SYSTEM_VALUE_SUBGROUP_LE_MASK},
    {BuiltIn::subgroup_lt_mask, SYSTEM_VALUE_SUBGROUP_LT_MASK},
    {BuiltIn::mesh_view_count, SYSTEM_VALUE_MESH_VIEW_COUNT},
    {BuiltIn::mesh_view_indices, SYSTEM_VALUE_MESH_VIEW_INDICES},
    {BuiltIn::ray_launch_id, SYSTEM_VALUE_RAY_LAUNCH_ID},
    {BuiltIn::ray_launch_size, SYSTEM_VALUE_RAY_LAUNCH_SIZE},
    {BuiltIn::ray_world_origin, SYSTEM_VALUE_RAY_WORLD_ORIGIN},
    {BuiltIn::ray_world_direction, SYSTEM_VALUE_RAY_WORLD_DIRECTION},
    {BuiltIn::ray_object_origin, SYSTEM_VALUE_RAY_OBJECT_ORIGIN},
    {BuiltIn::ray_object_direction, SYSTEM_VALUE_RAY_OBJECT_DIRECTION},
    {BuiltIn::ray_object_to_world, SYSTEM_VALUE_RAY_OBJECT_TO_WORLD},
    {BuiltIn::ray_world_to_object, SYSTEM_VALUE_RAY_WORLD_TO_OBJECT},
    {BuiltIn::ray_t_min, SYSTEM_VALUE_RAY_T_MIN},
    {BuiltIn::ray_t_max, SYSTEM_VALUE_RAY_T_MAX},
    {BuiltIn::ray_instance_custom_index, SYSTEM_VALUE_RAY_INSTANCE_CUSTOM_INDEX},
    {BuiltIn::ray_hit_kind, SYSTEM_VALUE_RAY_HIT_KIND},
    {BuiltIn::ray_flags, SYSTEM_VALUE_RAY_FLAGS},
    {BuiltIn::ray_geometry_index, SYSTEM_VALUE_RAY_GEOMETRY_INDEX},
    {BuiltIn::cull_mask, SYSTEM_VALUE_CULL_MASK},
    {BuiltIn::ray_triangle_vertex_positions, SYSTEM_VALUE_RAY_TRIANGLE_VERTEX_POSITIONS},
    {BuiltIn::warps_per_sm_nv, SYSTEM_VALUE_WARPS_PER_SM_NV},
    {BuiltIn::sm_count_nv, SYSTEM_VALUE_SM_COUNT_NV},
    {BuiltIn::warp_id_nv, SYSTEM_VALUE_WARP_ID_NV},
    {BuiltIn::sm_id_nv, SYSTEM_VALUE_SM_ID_NV},
    {BuiltIn::core_id, SYSTEM_VALUE_CORE_ID},
    {BuiltIn::core_count_arm, SYSTEM_VALUE_CORE_COUNT_ARM},
    {BuiltIn::core_max_id_arm, SYSTEM_VALUE_CORE_MAX_ID_ARM},
    {BuiltIn::warp_id_arm, SYSTEM_VALUE_WARP_ID_ARM},
    {BuiltIn::warp_max_id_arm, SYSTEM_VALUE_WARP_MAX_ID_ARM},
};

int first_user_slot(Stage stage, Mode mode, bool is_patch) {
  if (stage == Stage::vertex && mode == Mode::shader_in) return VERT_ATTRIB_GENERIC0;
  if (stage == Stage::fragment && mode == Mode::shader_out) return FRAG_RESULT_DATA0;
  return is_patch ? VARYING_SLOT_PATCH0 : VARYING_SLOT_VAR0;
}

}  // namespace

Place place_of(const VariableData& data, Mode mode, Stage stage) {
  if (data.builtin == BuiltIn::none) {
    const int first = first_user_slot(stage, mode, data.patch);
    return {to_mesa(mode), data.location < 0 ? -1 : first + data.location};
  }
  // A member of an input block may be a system value too.
  if (mode != Mode::shader_out) {
    const Slot* found = std::ranges::find(kSystemValues, data.builtin, &Slot::ours);
    if (found != std::end(kSystemValues)) return {nir_var_system_value, found->theirs};
  }
  return {to_mesa(mode), look_up(data.builtin, kVaryings)};
}

}  // namespace nirvana::mesa
