#include "enums.h"

#include <array>

#include "util/format/u_format.h"

namespace nirvana::mesa {
namespace {

/// Flags that the table lacks mean nothing to Mesa, and are left out.
template <typename Ours, typename Theirs, size_t N>
Theirs each_flag(Ours flags, const Pair<Ours, Theirs> (&table)[N]) {
  unsigned joined = 0;
  for (const auto& pair : table) {
    if (has(flags, pair.ours)) joined |= pair.theirs;
  }
  return static_cast<Theirs>(joined);
}

glsl_cmat_use mesa_use_of(CmatUse use) {
  using enum CmatUse;
  static constexpr Pair<CmatUse, glsl_cmat_use> kTable[] = {
      {a, GLSL_CMAT_USE_A},
      {b, GLSL_CMAT_USE_B},
      {accumulator, GLSL_CMAT_USE_ACCUMULATOR},
  };
  return look_up(use, kTable);
}

}  // namespace

gl_access_qualifier to_mesa(Access access) {
  using enum Access;
  static constexpr Pair<Access, gl_access_qualifier> kTable[] = {
      {coherent, ACCESS_COHERENT},
      {volatile_, ACCESS_VOLATILE},
      {restrict_, ACCESS_RESTRICT},
      {non_writeable, ACCESS_NON_WRITEABLE},
      {non_readable, ACCESS_NON_READABLE},
      {non_uniform, ACCESS_NON_UNIFORM},
      {can_reorder, ACCESS_CAN_REORDER},
      {non_temporal, ACCESS_NON_TEMPORAL},
      {atomic, ACCESS_ATOMIC},
      {include_helpers, ACCESS_INCLUDE_HELPERS},
  };
  if (has(access, robust)) refuse("an access that asks for its own bounds check");
  return each_flag(access, kTable);
}

nir_variable_mode to_mesa(Mode modes) {
  using enum Mode;
  static constexpr Pair<Mode, nir_variable_mode> kTable[] = {
      {system_value, nir_var_system_value},
      {uniform, nir_var_uniform},
      {shader_in, nir_var_shader_in},
      {shader_out, nir_var_shader_out},
      {image, nir_var_image},
      {shader_call_data, nir_var_shader_call_data},
      {ray_hit_attrib, nir_var_ray_hit_attrib},
      {ubo, nir_var_mem_ubo},
      {push_const, nir_var_mem_push_const},
      {ssbo, nir_var_mem_ssbo},
      {constant, nir_var_mem_constant},
      {task_payload, nir_var_mem_task_payload},
      {shader_temp, nir_var_shader_temp},
      {function_temp, nir_var_function_temp},
      {shared, nir_var_mem_shared},
      {global, nir_var_mem_global},
      {resource_heap, nir_var_resource_heap},
      {sampler_heap, nir_var_sampler_heap},
  };
  if (modes == tile_image) refuse("a tile image");
  return each_flag(modes, kTable);
}

nir_memory_semantics to_mesa(Semantics semantics) {
  using enum Semantics;
  static constexpr Pair<Semantics, nir_memory_semantics> kTable[] = {
      {acquire, NIR_MEMORY_ACQUIRE},
      {release, NIR_MEMORY_RELEASE},
      {make_available, NIR_MEMORY_MAKE_AVAILABLE},
      {make_visible, NIR_MEMORY_MAKE_VISIBLE},
  };
  return each_flag(semantics, kTable);
}

nir_fp_math_control to_mesa(MathFlags flags) {
  using enum MathFlags;
  static constexpr Pair<MathFlags, nir_fp_math_control> kTable[] = {
      {no_contract, nir_fp_no_contract},   {no_reassoc, nir_fp_no_reassoc},
      {no_transform, nir_fp_no_transform}, {preserve_signed_zero, nir_fp_preserve_signed_zero},
      {preserve_inf, nir_fp_preserve_inf}, {preserve_nan, nir_fp_preserve_nan},
  };
  return each_flag(flags, kTable);
}

float_controls to_mesa(FloatControls controls) {
  using enum FloatControls;
  static constexpr Pair<FloatControls, float_controls> kTable[] = {
      {denorm_preserve_fp16, FLOAT_CONTROLS_DENORM_PRESERVE_FP16},
      {denorm_preserve_fp32, FLOAT_CONTROLS_DENORM_PRESERVE_FP32},
      {denorm_preserve_fp64, FLOAT_CONTROLS_DENORM_PRESERVE_FP64},
      {denorm_flush_fp16, FLOAT_CONTROLS_DENORM_FLUSH_TO_ZERO_FP16},
      {denorm_flush_fp32, FLOAT_CONTROLS_DENORM_FLUSH_TO_ZERO_FP32},
      {denorm_flush_fp64, FLOAT_CONTROLS_DENORM_FLUSH_TO_ZERO_FP64},
      {round_even_fp16, FLOAT_CONTROLS_ROUNDING_MODE_RTE_FP16},
      {round_even_fp32, FLOAT_CONTROLS_ROUNDING_MODE_RTE_FP32},
      {round_even_fp64, FLOAT_CONTROLS_ROUNDING_MODE_RTE_FP64},
      {round_zero_fp16, FLOAT_CONTROLS_ROUNDING_MODE_RTZ_FP16},
      {round_zero_fp32, FLOAT_CONTROLS_ROUNDING_MODE_RTZ_FP32},
      {round_zero_fp64, FLOAT_CONTROLS_ROUNDING_MODE_RTZ_FP64},
  };
  return each_flag(controls, kTable);
}

nir_cmat_signed to_mesa(CmatSigned operands) {
  using enum CmatSigned;
  static constexpr Pair<CmatSigned, nir_cmat_signed> kTable[] = {
      {a, NIR_CMAT_A_SIGNED},
      {b, NIR_CMAT_B_SIGNED},
      {c, NIR_CMAT_C_SIGNED},
      {result, NIR_CMAT_RESULT_SIGNED},
  };
  return each_flag(operands, kTable);
}

nir_alu_type to_mesa(AluType type) {
  using enum AluType;
  static constexpr Pair<AluType, nir_alu_type> kTable[] = {
      {float_, nir_type_float}, {int_, nir_type_int},        {uint, nir_type_uint},
      {bool_, nir_type_bool},   {invalid, nir_type_invalid},
  };
  return static_cast<nir_alu_type>(look_up(unsized(type), kTable) | bits_of(type));
}

nir_atomic_op to_mesa(AtomicOp op) {
  using enum AtomicOp;
  static constexpr Pair<AtomicOp, nir_atomic_op> kTable[] = {
      {iadd, nir_atomic_op_iadd},       {imin, nir_atomic_op_imin},
      {umin, nir_atomic_op_umin},       {imax, nir_atomic_op_imax},
      {umax, nir_atomic_op_umax},       {iand, nir_atomic_op_iand},
      {ior, nir_atomic_op_ior},         {ixor, nir_atomic_op_ixor},
      {xchg, nir_atomic_op_xchg},       {fadd, nir_atomic_op_fadd},
      {fmin, nir_atomic_op_fmin},       {fmax, nir_atomic_op_fmax},
      {cmpxchg, nir_atomic_op_cmpxchg}, {fcmpxchg, nir_atomic_op_fcmpxchg},
  };
  return look_up(op, kTable);
}

glsl_base_type to_mesa(BaseType base) {
  using enum BaseType;
  static constexpr Pair<BaseType, glsl_base_type> kTable[] = {
      {float32, GLSL_TYPE_FLOAT},       {int32, GLSL_TYPE_INT},
      {uint32, GLSL_TYPE_UINT},         {bool_, GLSL_TYPE_BOOL},
      {void_, GLSL_TYPE_VOID},          {int8, GLSL_TYPE_INT8},
      {uint8, GLSL_TYPE_UINT8},         {int16, GLSL_TYPE_INT16},
      {uint16, GLSL_TYPE_UINT16},       {int64, GLSL_TYPE_INT64},
      {uint64, GLSL_TYPE_UINT64},       {float16, GLSL_TYPE_FLOAT16},
      {float64, GLSL_TYPE_DOUBLE},      {bfloat16, GLSL_TYPE_BFLOAT16},
      {e4m3fn, GLSL_TYPE_FLOAT_E4M3FN}, {e5m2, GLSL_TYPE_FLOAT_E5M2},
  };
  return look_up(base, kTable);
}

glsl_cmat_description to_mesa(CmatInfo info) {
  if (info.rows > UINT8_MAX || info.columns > UINT8_MAX) {
    refuse("a cooperative matrix with over 255 rows or columns");
  }
  return {.element_type = static_cast<uint8_t>(to_mesa(info.element)),
          .scope = static_cast<uint8_t>(to_mesa(info.scope)),
          .rows = static_cast<uint8_t>(info.rows),
          .cols = static_cast<uint8_t>(info.columns),
          .use = static_cast<uint8_t>(mesa_use_of(info.use))};
}

nir_descriptor_type to_mesa(DescriptorType type) {
  using enum DescriptorType;
  static constexpr Pair<DescriptorType, nir_descriptor_type> kTable[] = {
      {ubo, nir_descriptor_type_uniform_buffer},
      {ssbo, nir_descriptor_type_storage_buffer},
      {acceleration_structure, nir_descriptor_type_acceleration_structure},
  };
  return look_up(type, kTable);
}

glsl_sampler_dim to_mesa(ImageDim dim) {
  using enum ImageDim;
  static constexpr Pair<ImageDim, glsl_sampler_dim> kTable[] = {
      {d1, GLSL_SAMPLER_DIM_1D},
      {d2, GLSL_SAMPLER_DIM_2D},
      {d3, GLSL_SAMPLER_DIM_3D},
      {cube, GLSL_SAMPLER_DIM_CUBE},
      {rect, GLSL_SAMPLER_DIM_RECT},
      {buffer, GLSL_SAMPLER_DIM_BUF},
      {ms, GLSL_SAMPLER_DIM_MS},
      {subpass, GLSL_SAMPLER_DIM_SUBPASS},
      {subpass_ms, GLSL_SAMPLER_DIM_SUBPASS_MS},
  };
  return look_up(dim, kTable);
}

// The formats have Mesa's names.
pipe_format to_mesa(ImageFormat format) {
  static const auto kByValue = [] {
    std::array<pipe_format, UINT8_MAX + 1> table{};
    for (unsigned i = 0; i < PIPE_FORMAT_COUNT; ++i) {
      const auto* theirs = util_format_description(static_cast<pipe_format>(i));
      if (!theirs || !theirs->short_name) continue;
      if (const auto ours = find_by_name<ImageFormat>(theirs->short_name)) {
        table[static_cast<uint8_t>(*ours)] = theirs->format;
      }
    }
    return table;
  }();
  return kByValue[static_cast<uint8_t>(format)];
}

glsl_interp_mode to_mesa(Interpolation mode) {
  using enum Interpolation;
  static constexpr Pair<Interpolation, glsl_interp_mode> kTable[] = {
      {none, INTERP_MODE_NONE},          {smooth, INTERP_MODE_SMOOTH},
      {flat, INTERP_MODE_FLAT},          {noperspective, INTERP_MODE_NOPERSPECTIVE},
      {explicit_, INTERP_MODE_EXPLICIT},
  };
  return look_up(mode, kTable);
}

glsl_matrix_layout to_mesa(MatrixLayout layout) {
  using enum MatrixLayout;
  static constexpr Pair<MatrixLayout, glsl_matrix_layout> kTable[] = {
      {row_major, GLSL_MATRIX_LAYOUT_ROW_MAJOR},
      {column_major, GLSL_MATRIX_LAYOUT_COLUMN_MAJOR},
  };
  return look_up(layout, kTable);
}

nir_ray_query_value to_mesa(RayQueryValue value) {
  using enum RayQueryValue;
  static constexpr Pair<RayQueryValue, nir_ray_query_value> kTable[] = {
      {intersection_type, nir_ray_query_value_intersection_type},
      {intersection_t, nir_ray_query_value_intersection_t},
      {intersection_instance_custom_index, nir_ray_query_value_intersection_instance_custom_index},
      {intersection_instance_id, nir_ray_query_value_intersection_instance_id},
      {intersection_instance_sbt_index, nir_ray_query_value_intersection_instance_sbt_index},
      {intersection_geometry_index, nir_ray_query_value_intersection_geometry_index},
      {intersection_primitive_index, nir_ray_query_value_intersection_primitive_index},
      {intersection_barycentrics, nir_ray_query_value_intersection_barycentrics},
      {intersection_front_face, nir_ray_query_value_intersection_front_face},
      {intersection_object_ray_direction, nir_ray_query_value_intersection_object_ray_direction},
      {intersection_object_ray_origin, nir_ray_query_value_intersection_object_ray_origin},
      {intersection_object_to_world, nir_ray_query_value_intersection_object_to_world},
      {intersection_world_to_object, nir_ray_query_value_intersection_world_to_object},
      {intersection_candidate_aabb_opaque, nir_ray_query_value_intersection_candidate_aabb_opaque},
      {tmin, nir_ray_query_value_tmin},
      {flags, nir_ray_query_value_flags},
      {world_ray_direction, nir_ray_query_value_world_ray_direction},
      {world_ray_origin, nir_ray_query_value_world_ray_origin},
      {intersection_triangle_vertex_positions,
       nir_ray_query_value_intersection_triangle_vertex_positions},
  };
  return look_up(value, kTable);
}

nir_rounding_mode to_mesa(RoundingMode mode) {
  using enum RoundingMode;
  static constexpr Pair<RoundingMode, nir_rounding_mode> kTable[] = {
      {undefined, nir_rounding_mode_undef}, {rtne, nir_rounding_mode_rtne},
      {ru, nir_rounding_mode_ru},           {rd, nir_rounding_mode_rd},
      {rtz, nir_rounding_mode_rtz},
  };
  return look_up(mode, kTable);
}

mesa_scope to_mesa(Scope scope) {
  using enum Scope;
  static constexpr Pair<Scope, mesa_scope> kTable[] = {
      {none, SCOPE_NONE},           {invocation, SCOPE_INVOCATION},
      {subgroup, SCOPE_SUBGROUP},   {shader_call, SCOPE_SHADER_CALL},
      {workgroup, SCOPE_WORKGROUP}, {queue_family, SCOPE_QUEUE_FAMILY},
      {device, SCOPE_DEVICE},
  };
  return look_up(scope, kTable);
}

nir_texop to_mesa(TexOp op) {
  using enum TexOp;
  static constexpr Pair<TexOp, nir_texop> kTable[] = {
      {tex, nir_texop_tex},
      {txb, nir_texop_txb},
      {txl, nir_texop_txl},
      {txd, nir_texop_txd},
      {txf, nir_texop_txf},
      {txf_ms, nir_texop_txf_ms},
      {txs, nir_texop_txs},
      {lod, nir_texop_lod},
      {tg4, nir_texop_tg4},
      {query_levels, nir_texop_query_levels},
      {texture_samples, nir_texop_texture_samples},
      {samples_identical, nir_texop_samples_identical},
      {fragment_fetch_amd, nir_texop_fragment_fetch_amd},
      {fragment_mask_fetch_amd, nir_texop_fragment_mask_fetch_amd},
      {sample_weighted_qcom, nir_texop_sample_weighted_qcom},
      {box_filter_qcom, nir_texop_box_filter_qcom},
      {block_match_sad_qcom, nir_texop_block_match_sad_qcom},
      {block_match_ssd_qcom, nir_texop_block_match_ssd_qcom},
  };
  return look_up(op, kTable);
}

// Mesa names a descriptor in a heap by a deref, until the driver has lowered the heaps.
nir_tex_src_type to_mesa(TexSrc role) {
  using enum TexSrc;
  static constexpr Pair<TexSrc, nir_tex_src_type> kTable[] = {
      {texture_deref, nir_tex_src_texture_deref},
      {sampler_deref, nir_tex_src_sampler_deref},
      {coord, nir_tex_src_coord},
      {projector, nir_tex_src_projector},
      {comparator, nir_tex_src_comparator},
      {offset, nir_tex_src_offset},
      {bias, nir_tex_src_bias},
      {lod, nir_tex_src_lod},
      {min_lod, nir_tex_src_min_lod},
      {ms_index, nir_tex_src_ms_index},
      {ddx, nir_tex_src_ddx},
      {ddy, nir_tex_src_ddy},
      {texture_heap_offset, nir_tex_src_texture_deref},
      {sampler_heap_offset, nir_tex_src_sampler_deref},
      {texture_2_deref, nir_tex_src_texture_2_deref},
      {sampler_2_deref, nir_tex_src_sampler_2_deref},
      {ref_coord, nir_tex_src_ref_coord},
      {box_size, nir_tex_src_box_size},
      {block_size, nir_tex_src_block_size},
  };
  return look_up(role, kTable);
}

}  // namespace nirvana::mesa
