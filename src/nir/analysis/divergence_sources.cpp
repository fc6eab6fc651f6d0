// Whatever is not named here is divergent, so a new intrinsic is safe until it is added.
#include "nir/analysis/divergence_sources.h"

namespace nirvana {
namespace {

Uniformity uniform_if(bool holds) { return holds ? Uniformity::always : Uniformity::never; }
Uniformity follows_if(bool holds) {
  return holds ? Uniformity::follows_sources : Uniformity::never;
}

bool is_uniform(BuiltIn value, Scope scope, Stage stage) {
  using enum BuiltIn;
  const bool has_workgroups = stage == Stage::compute || stage == Stage::kernel ||
                              stage == Stage::task || stage == Stage::mesh;
  switch (value) {
    case num_workgroups:
    case workgroup_size:
    case base_global_invocation_id:
    case global_size:
    case work_dim:
    case num_subgroups:
    case device_index:
    case patch_vertices_in:
    case ray_launch_size: return true;
    case workgroup_id: return has_workgroups && scope <= Scope::workgroup;
    case subgroup_size: return scope <= Scope::workgroup;
    case subgroup_id: return scope == Scope::subgroup;
    default: return false;
  }
}

/// Invocations that read one place without a race all get one value.
/// Memory that can be written may change between the loads of two workgroups.
Uniformity uniformity_of_load(const Intrinsic& load, Scope scope) {
  if (scope > Scope::workgroup) return follows_if(load.can_reorder());
  constexpr Access kMayRace = Access::volatile_ | Access::coherent | Access::atomic;
  return follows_if(!has(load.access(), scope == Scope::subgroup ? Access::atomic : kMayRace));
}

Uniformity uniformity_of_deref_load(const Intrinsic& load, Scope scope, Stage stage) {
  const Deref& deref = *load.deref();
  if (deref.modes() == Mode::system_value) {
    const Variable* variable = deref.root_variable();
    return follows_if(variable && is_uniform(variable->data().builtin, scope, stage));
  }
  constexpr Mode kCommon = Mode::uniform | Mode::ubo | Mode::ssbo | Mode::push_const |
                           Mode::constant | Mode::shared | Mode::global | Mode::task_payload;
  return has_only(deref.modes(), kCommon) ? uniformity_of_load(load, scope) : Uniformity::never;
}

Uniformity uniformity_of_intrinsic(const Intrinsic& intrinsic, Scope scope, Stage stage) {
  using enum IntrinsicOp;
  const bool is_subgroup = scope == Scope::subgroup;
  switch (intrinsic.op()) {
    case load_deref: return uniformity_of_deref_load(intrinsic, scope, stage);
    case load_ssbo:
    case load_shared:
    case load_global:
    case load_task_payload: return uniformity_of_load(intrinsic, scope);
    case image_deref_load:
    case image_load:
    case image_heap_load:
      if (is_input_attachment(intrinsic.image_dim())) return Uniformity::never;
      return uniformity_of_load(intrinsic, scope);
    case load_ubo:
    case load_push_constant:
    case load_kernel_input:
    case load_constant:
    case load_global_constant:
    case load_uniform:
    case load_constant_base_ptr:
    case load_global_base_ptr:
    case vulkan_resource_index:
    case vulkan_resource_reindex:
    case load_vulkan_descriptor:
    case get_ssbo_size:
    case get_ubo_size:
    case deref_buffer_array_length:
    case image_deref_size:
    case image_deref_levels:
    case image_deref_samples:
    case image_size:
    case image_levels:
    case image_samples:
    case load_spec_constant:
    case load_resource_heap_data:
    case load_sampler_heap_data:
    case ballot_bitfield_extract:
    case ballot_bit_count_reduce:
    case ballot_find_lsb:
    case ballot_find_msb:
    case convert_alu_types: return Uniformity::follows_sources;
    case ballot:
    case vote_all:
    case vote_any:
    case vote_feq:
    case vote_ieq:
    case first_invocation:
    case last_invocation:
    case read_first_invocation: return uniform_if(is_subgroup);
    case read_invocation:
    case shuffle: return is_subgroup ? Uniformity::follows_index : Uniformity::never;
    case reduce: return uniform_if(is_subgroup && intrinsic.cluster_size() == 0);
    default: break;
  }
  return uniform_if(is_uniform(intrinsic.info().system_value, scope, stage));
}

}  // namespace

Uniformity uniformity_of(const Instr& instr, Scope scope) {
  if (const Intrinsic* intrinsic = instr.as<Intrinsic>()) {
    return uniformity_of_intrinsic(*intrinsic, scope, instr.block()->function()->shader().stage());
  }
  if (const Tex* tex = instr.as<Tex>()) return follows_if(!is_input_attachment(tex->info().dim));
  // Each invocation has its own temporaries, which may have addresses of their own.
  const Deref* deref = instr.as<Deref>();
  return follows_if(!deref || !deref->variable() ||
                    !has(deref->modes(), Mode::function_temp | Mode::shader_temp));
}

}  // namespace nirvana
