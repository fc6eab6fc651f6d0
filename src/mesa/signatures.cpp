#include "signatures.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "enums.h"

namespace nirvana::mesa {
namespace {

using enum Differs;

constexpr Difference<Op> kAluDifferences[] = {
    {Op::ffma_weak, is_absent, Remedy::weak_ffma},
    {Op::fmad, is_absent, Remedy::refuse},
    // Mesa calls the result signed.
    {Op::udot_4x8_uadd_sat, in_operands, Remedy::none},
};

constexpr Difference<IntrinsicOp> kIntrinsicDifferences[] = {
    {IntrinsicOp::abort, is_absent, Remedy::refuse},
    {IntrinsicOp::load_spec_constant, is_absent, Remedy::refuse},
    {IntrinsicOp::load_tile_image, is_absent, Remedy::refuse},

    {IntrinsicOp::deref_atomic, in_operands, Remedy::refuse_vector},
    {IntrinsicOp::deref_atomic_swap, in_operands, Remedy::refuse_vector},
    {IntrinsicOp::image_deref_atomic, in_operands, Remedy::refuse_vector},
    {IntrinsicOp::image_deref_atomic_swap, in_operands, Remedy::refuse_vector},
    {IntrinsicOp::image_heap_atomic, in_operands, Remedy::refuse_vector},
    {IntrinsicOp::image_heap_atomic_swap, in_operands, Remedy::refuse_vector},

    {IntrinsicOp::vulkan_resource_index, in_indices, Remedy::descriptor},
    {IntrinsicOp::vulkan_resource_reindex, not_at_all, Remedy::descriptor},
    {IntrinsicOp::load_vulkan_descriptor, not_at_all, Remedy::descriptor},
    {IntrinsicOp::load_buffer_ptr_deref, in_indices, Remedy::descriptor},
    {IntrinsicOp::quad_swizzle_amd, in_indices, Remedy::swizzle_mask},
    {IntrinsicOp::masked_swizzle_amd, in_indices, Remedy::swizzle_mask},

    // One side fixes the size of an operand, and the other leaves it open.
    {IntrinsicOp::interp_deref_at_centroid, in_operands, Remedy::none},
    {IntrinsicOp::interp_deref_at_sample, in_operands, Remedy::none},
    {IntrinsicOp::interp_deref_at_offset, in_operands, Remedy::none},
    {IntrinsicOp::interp_deref_at_vertex, in_operands, Remedy::none},
    {IntrinsicOp::trace_ray, in_operands, Remedy::none},
    {IntrinsicOp::rq_initialize, in_operands, Remedy::none},
    {IntrinsicOp::cmat_scalar_op, in_operands, Remedy::none},
    {IntrinsicOp::printf, in_operands, Remedy::none},
    // Mesa has no access qualifiers on the first two, and has math flags on the others.
    {IntrinsicOp::cmat_load, in_indices, Remedy::none},
    {IntrinsicOp::cmat_store, in_indices, Remedy::none},
    {IntrinsicOp::cmat_transpose, in_indices, Remedy::none},
    {IntrinsicOp::convert_alu_types, in_indices, Remedy::none},

    // Only lowering makes the rest, and the driver does that itself.
    {IntrinsicOp::load_ray_payload, is_absent, Remedy::refuse},
    {IntrinsicOp::store_ray_payload, is_absent, Remedy::refuse},
    {IntrinsicOp::load_hit_attrib, is_absent, Remedy::refuse},
    {IntrinsicOp::store_hit_attrib, is_absent, Remedy::refuse},
    {IntrinsicOp::load_sampler_heap_data, is_absent, Remedy::refuse},
    {IntrinsicOp::load_resource_heap_data, in_indices, Remedy::refuse},
    {IntrinsicOp::load_device_index, is_absent, Remedy::refuse},
    {IntrinsicOp::decl_reg, in_indices, Remedy::refuse},
    {IntrinsicOp::load_reg, in_indices, Remedy::refuse},
    {IntrinsicOp::store_reg, in_indices, Remedy::refuse},
    {IntrinsicOp::load_ssbo, in_indices, Remedy::refuse},
    {IntrinsicOp::store_ssbo, in_indices, Remedy::refuse},
    {IntrinsicOp::load_constant, in_indices, Remedy::refuse},
    {IntrinsicOp::store_scratch, in_indices, Remedy::refuse},
    {IntrinsicOp::load_input, in_indices, Remedy::refuse},
    {IntrinsicOp::load_per_primitive_input, in_indices, Remedy::refuse},
    {IntrinsicOp::load_per_vertex_input, in_indices, Remedy::refuse},
    {IntrinsicOp::load_input_vertex, in_indices, Remedy::refuse},
    {IntrinsicOp::load_interpolated_input, in_indices, Remedy::refuse},
    {IntrinsicOp::load_output, in_indices, Remedy::refuse},
    {IntrinsicOp::load_per_vertex_output, in_indices, Remedy::refuse},
    {IntrinsicOp::load_per_primitive_output, in_indices, Remedy::refuse},
    {IntrinsicOp::store_output, in_indices, Remedy::refuse},
    {IntrinsicOp::store_per_vertex_output, in_indices, Remedy::refuse},
    {IntrinsicOp::store_per_primitive_output, in_indices, Remedy::refuse},
    {IntrinsicOp::load_uniform, in_indices, Remedy::refuse},
    {IntrinsicOp::image_load, in_indices, Remedy::refuse},
    {IntrinsicOp::image_sparse_load, in_indices, Remedy::refuse},
    {IntrinsicOp::image_store, in_indices, Remedy::refuse},
    {IntrinsicOp::image_size, in_indices, Remedy::refuse},
    {IntrinsicOp::image_samples, in_indices, Remedy::refuse},
    {IntrinsicOp::image_levels, in_indices, Remedy::refuse},
    {IntrinsicOp::image_format, in_indices, Remedy::refuse},
    {IntrinsicOp::image_order, in_indices, Remedy::refuse},
    {IntrinsicOp::ssbo_atomic, in_both, Remedy::refuse},
    {IntrinsicOp::ssbo_atomic_swap, in_both, Remedy::refuse},
    {IntrinsicOp::shared_atomic, in_both, Remedy::refuse},
    {IntrinsicOp::shared_atomic_swap, in_both, Remedy::refuse},
    {IntrinsicOp::task_payload_atomic, in_both, Remedy::refuse},
    {IntrinsicOp::task_payload_atomic_swap, in_both, Remedy::refuse},
    {IntrinsicOp::global_atomic, in_both, Remedy::refuse},
    {IntrinsicOp::global_atomic_swap, in_both, Remedy::refuse},
    {IntrinsicOp::image_atomic, in_both, Remedy::refuse},
    {IntrinsicOp::image_atomic_swap, in_both, Remedy::refuse},
    {IntrinsicOp::load_mesh_view_indices, in_both, Remedy::refuse},
    {IntrinsicOp::load_constant_base_ptr, in_operands, Remedy::refuse},
    {IntrinsicOp::load_global_base_ptr, in_operands, Remedy::refuse},
};

template <typename MesaOp, typename Info, size_t N>
std::optional<MesaOp> find_in(const Info (&infos)[N], std::string_view name) {
  static const auto kByName = [&] {
    std::unordered_map<std::string_view, MesaOp> by_name(N);
    for (size_t i = 0; i < N; ++i) by_name.emplace(infos[i].name, static_cast<MesaOp>(i));
    return by_name;
  }();
  const auto found = kByName.find(name);
  return found == kByName.end() ? std::nullopt : std::optional(found->second);
}

std::optional<nir_op> namesake_of(Op op) { return find_in<nir_op>(nir_op_infos, info_of(op).name); }
std::optional<nir_intrinsic_op> namesake_of(IntrinsicOp op) {
  return find_in<nir_intrinsic_op>(nir_intrinsic_infos, info_of(op).name);
}

bool have_same_operands(const OpInfo& ours, const nir_op_info& theirs) {
  bool same = ours.input_count == theirs.num_inputs &&
              ours.output.components == theirs.output_size &&
              to_mesa(ours.output.type) == theirs.output_type;
  for (unsigned i = 0; same && i < theirs.num_inputs; ++i) {
    same = ours.inputs[i].components == theirs.input_sizes[i] &&
           to_mesa(ours.inputs[i].type) == theirs.input_types[i];
  }
  return same;
}

bool have_same_operands(const IntrinsicInfo& ours, const nir_intrinsic_info& theirs) {
  return ours.has_result == theirs.has_dest &&
         (!ours.has_result || ours.result_components == theirs.dest_components) &&
         std::ranges::equal(ours.sources, std::span(theirs.src_components, theirs.num_srcs), {},
                            &IntrinsicInfo::Source::components);
}

bool have_same_indices(const IntrinsicInfo& ours, const nir_intrinsic_info& theirs) {
  return ours.indices.size() == theirs.num_indices &&
         std::ranges::all_of(ours.indices, [&](Index index) {
           const std::optional<nir_intrinsic_index_flag> flag = counterpart_of(index);
           return flag && theirs.index_map[*flag] != 0;
         });
}

template <typename MesaOp, size_t kCount, typename Operation>
auto match_all(std::span<const Difference<Operation>> differences) {
  std::array<Counterpart<MesaOp>, kCount> table{};
  for (size_t i = 0; i < kCount; ++i) {
    const auto op = static_cast<Operation>(i);
    const auto row = std::ranges::find(differences, op, &Difference<Operation>::op);
    const Difference<Operation> listed =
        row == differences.end() ? Difference<Operation>{op, not_at_all, Remedy::none} : *row;
    table[i] = {namesake_of(op).value_or(MesaOp{}),
                compare_signatures(op) == listed.how ? listed.remedy : Remedy::refuse};
  }
  return table;
}

}  // namespace

std::span<const Difference<Op>> alu_differences() { return kAluDifferences; }
std::span<const Difference<IntrinsicOp>> intrinsic_differences() { return kIntrinsicDifferences; }

Differs compare_signatures(Op op) {
  const std::optional<nir_op> namesake = namesake_of(op);
  if (!namesake) return is_absent;
  return have_same_operands(info_of(op), nir_op_infos[*namesake]) ? not_at_all : in_operands;
}

Differs compare_signatures(IntrinsicOp op) {
  const std::optional<nir_intrinsic_op> namesake = namesake_of(op);
  if (!namesake) return is_absent;
  const nir_intrinsic_info& theirs = nir_intrinsic_infos[*namesake];
  const bool same_indices = have_same_indices(info_of(op), theirs);
  if (have_same_operands(info_of(op), theirs)) return same_indices ? not_at_all : in_indices;
  return same_indices ? in_operands : in_both;
}

Counterpart<nir_op> counterpart_of(Op op) {
  static const auto kTable = match_all<nir_op, kOpCount>(alu_differences());
  const Counterpart<nir_op> found = kTable[static_cast<size_t>(op)];
  if (found.remedy == Remedy::refuse) refuse("the operation " + std::string(info_of(op).name));
  return found.remedy == Remedy::weak_ffma ? Counterpart<nir_op>{nir_op_ffma, found.remedy} : found;
}

Counterpart<nir_intrinsic_op> counterpart_of(IntrinsicOp op) {
  static const auto kTable = match_all<nir_intrinsic_op, kIntrinsicCount>(intrinsic_differences());
  const Counterpart<nir_intrinsic_op> found = kTable[static_cast<size_t>(op)];
  if (found.remedy == Remedy::refuse) refuse("the intrinsic " + std::string(info_of(op).name));
  return found;
}

std::optional<nir_intrinsic_index_flag> counterpart_of(Index index) {
  switch (index) {
    case Index::access: return NIR_INTRINSIC_ACCESS;
    case Index::align_mul: return NIR_INTRINSIC_ALIGN_MUL;
    case Index::align_offset: return NIR_INTRINSIC_ALIGN_OFFSET;
    case Index::alu_op: return NIR_INTRINSIC_ALU_OP;
    case Index::atomic_op: return NIR_INTRINSIC_ATOMIC_OP;
    case Index::base: return NIR_INTRINSIC_BASE;
    case Index::binding: return NIR_INTRINSIC_BINDING;
    case Index::bit_size: return NIR_INTRINSIC_BIT_SIZE;
    case Index::cluster_size: return NIR_INTRINSIC_CLUSTER_SIZE;
    case Index::cmat_desc: return NIR_INTRINSIC_CMAT_DESC;
    case Index::cmat_signed: return NIR_INTRINSIC_CMAT_SIGNED_MASK;
    case Index::column: return NIR_INTRINSIC_COLUMN;
    case Index::committed: return NIR_INTRINSIC_COMMITTED;
    case Index::component: return NIR_INTRINSIC_COMPONENT;
    case Index::desc_set: return NIR_INTRINSIC_DESC_SET;
    case Index::desc_type: return NIR_INTRINSIC_DESC_TYPE;
    case Index::dest_type: return NIR_INTRINSIC_DEST_TYPE;
    case Index::dst_access: return NIR_INTRINSIC_DST_ACCESS;
    case Index::execution_scope: return NIR_INTRINSIC_EXECUTION_SCOPE;
    case Index::fmt_idx: return NIR_INTRINSIC_FMT_IDX;
    case Index::format: return NIR_INTRINSIC_FORMAT;
    case Index::image_array: return NIR_INTRINSIC_IMAGE_ARRAY;
    case Index::image_dim: return NIR_INTRINSIC_IMAGE_DIM;
    case Index::interp_mode: return NIR_INTRINSIC_INTERP_MODE;
    case Index::math_flags: return NIR_INTRINSIC_FP_MATH_CTRL;
    case Index::matrix_layout: return NIR_INTRINSIC_MATRIX_LAYOUT;
    case Index::memory_modes: return NIR_INTRINSIC_MEMORY_MODES;
    case Index::memory_scope: return NIR_INTRINSIC_MEMORY_SCOPE;
    case Index::memory_semantics: return NIR_INTRINSIC_MEMORY_SEMANTICS;
    case Index::num_array_elems: return NIR_INTRINSIC_NUM_ARRAY_ELEMS;
    case Index::num_components: return NIR_INTRINSIC_NUM_COMPONENTS;
    case Index::param_idx: return NIR_INTRINSIC_PARAM_IDX;
    case Index::range: return NIR_INTRINSIC_RANGE;
    case Index::range_base: return NIR_INTRINSIC_RANGE_BASE;
    case Index::ray_query_value: return NIR_INTRINSIC_RAY_QUERY_VALUE;
    case Index::reduction_op: return NIR_INTRINSIC_REDUCTION_OP;
    case Index::rounding_mode: return NIR_INTRINSIC_ROUNDING_MODE;
    case Index::saturate: return NIR_INTRINSIC_SATURATE;
    case Index::src_access: return NIR_INTRINSIC_SRC_ACCESS;
    case Index::src_type: return NIR_INTRINSIC_SRC_TYPE;
    case Index::stream_id: return NIR_INTRINSIC_STREAM_ID;
    case Index::write_mask: return NIR_INTRINSIC_WRITE_MASK;
    default: return std::nullopt;
  }
}

}  // namespace nirvana::mesa
