// The registry's entries for the passes of this folder, and the pipeline `lower`.
#include "nir/passes/lower/io_slots.h"
#include "nir/passes/lower/lower.h"
#include "nir/passes/lower/memory.h"
#include "nir/passes/tables.h"
#include "nir/passes/variables/variables.h"

namespace nirvana {
namespace {

constexpr PassOption kRobust =
    PassOption::of("robust", Mode::none, "The buffers whose bounds are always checked");

constexpr PassOption kPipelineOptions[] = {kRobust};
constexpr PassOption kExplicitTypeOptions[] = {
    PassOption::of("modes", kPlacedModes, "The memory to lay out"),
    PassOption::of("scalar", false, "Align a vector to its component, not to its size")};
constexpr PassOption kExplicitIoOptions[] = {
    PassOption::of("modes", kAddressedModes, "The memory whose derefs go"), kRobust};
constexpr PassOption kRobustOptions[] = {
    PassOption::of("modes", Mode::ubo | Mode::ssbo, "The buffers to check")};
constexpr PassOption kIoOptions[] = {
    PassOption::of("modes", kInterfaceModes | Mode::uniform, "The variables whose derefs go")};
constexpr PassOption kComputeOptions[] = {
    PassOption::of("from_local_index", false, "The target has the local index, not the local ID")};
constexpr PassOption kIndirectOptions[] = {
    PassOption::of("modes", kTemporaryModes, "The variables that can't be indexed"),
    PassOption::of("max_elements", 64U, "An access that can reach more stays")};
constexpr PassOption kAccessSizeOptions[] = {
    PassOption::of("modes", kAddressedModes, "The memory that has these limits"),
    PassOption::of("min_bits", 8U, "The narrowest component: 8 or 32"),
    PassOption::of("max_bits", 32U, "The widest component: 32 or 64"),
    PassOption::of("max_components", 4U, "The most components")};
constexpr PassOption kSubgroupOptions[] = {
    PassOption::of("subgroup_size", 0U, "Zero if it is known only at run time"),
    PassOption::of("ballot_bits", 64U, "The width of the target's ballot: 32 or 64"),
    PassOption::of("only_words", true, "Pass only 32-bit scalars between invocations"),
    PassOption::list_of<IntrinsicOp>("keep", "The operations that the target also has")};
constexpr PassOption kUnrollOptions[] = {
    PassOption::of("max_trips", UnrollLimits().trips, "A longer loop stays"),
    PassOption::of("max_instructions", UnrollLimits().instructions,
                   "The most for all copies of a loop")};

bool run_pipeline(PassRun& run) {
  const Mode robust = run.option<Mode>("robust");
  bool changed = run.run(
      "inline,lower_system_values,lower_compute_system_values,assign_io_var_locations,lower_io");
  changed |=
      run.report("lower_explicit_io", lower_explicit_io(run.shader(), kAddressedModes, robust));
  changed |= run.run("lower_alu_to_scalar,lower_phis_to_scalar,simplify,opt_dce,gather_info");
  return changed;
}

bool run_explicit_types(PassRun& run) {
  return lower_vars_to_explicit_types(
      run.shader(), run.option<Mode>("modes"),
      run.option<bool>("scalar") ? LayoutRule::scalar : LayoutRule::vector);
}

bool run_explicit_io(PassRun& run) {
  return lower_explicit_io(run.shader(), run.option<Mode>("modes"), run.option<Mode>("robust"));
}

bool run_robust_access(PassRun& run) {
  const Mode modes = run.option<Mode>("modes");
  return for_each_body(run.shader(),
                       [&](Function& function) { return lower_robust_access(function, modes); });
}

bool run_io(PassRun& run) { return lower_io(run.shader(), run.option<Mode>("modes")); }

bool run_compute_system_values(PassRun& run) {
  return lower_compute_system_values(run.shader(), run.option<bool>("from_local_index"));
}

bool run_indirect_derefs(PassRun& run) {
  return for_each_body(run.shader(), [&](Function& function) {
    return lower_indirect_derefs(function, run.option<Mode>("modes"),
                                 run.option<uint32_t>("max_elements"));
  });
}

bool run_access_sizes(PassRun& run) {
  return lower_mem_access_bit_sizes(
      run.shader(), {run.option<Mode>("modes"), run.option<uint32_t>("min_bits"),
                     run.option<uint32_t>("max_bits"), run.option<uint32_t>("max_components")});
}

bool run_subgroups(PassRun& run) {
  return lower_subgroups(
      run.shader(), {run.option<uint32_t>("subgroup_size"), run.option<uint32_t>("ballot_bits"),
                     run.option<bool>("only_words"), list_of<IntrinsicOp>(run, "keep")});
}

bool run_unroll(PassRun& run) {
  const UnrollLimits limits = {run.option<uint32_t>("max_trips"),
                               run.option<uint32_t>("max_instructions")};
  return for_each_body(run.shader(),
                       [&](Function& function) { return opt_loop_unroll(function, limits); });
}

constexpr Pass kPasses[] = {
    {"lower", "The pipeline that leaves scalar ALU operations, and derefs of opaque objects alone",
     run_pipeline, kPipelineOptions},

    {"lower_vars_to_explicit_types", "Gives shared and scratch variables a layout and a place",
     run_explicit_types, kExplicitTypeOptions},
    {"lower_explicit_io", "Turns derefs into offsets and addresses", run_explicit_io,
     kExplicitIoOptions},
    {"lower_robust_access", "Checks the bounds of access to buffers by index and offset",
     run_robust_access, kRobustOptions},
    {"lower_memcpy", "Turns memcpy_deref into a loop", on_bodies<lower_memcpy>},
    {"lower_indirect_derefs", "Replaces computed indices by ifs over constant ones",
     run_indirect_derefs, kIndirectOptions},
    {"lower_mem_access_bit_sizes",
     "Splits and merges loads and stores into sizes that a target has", run_access_sizes,
     kAccessSizeOptions},

    {"assign_io_var_locations",
     "Numbers the slots of inputs, outputs and loose uniforms without gaps",
     on_shader<assign_io_var_locations>},
    {"lower_io", "Turns derefs of inputs, outputs and loose uniforms into slots", run_io,
     kIoOptions},
    {"lower_system_values", "Turns system-value variables into intrinsics",
     on_shader<lower_system_values>},
    {"lower_compute_system_values", "Computes global IDs and sizes from the workgroup's",
     run_compute_system_values, kComputeOptions},
    {"gather_info", "Notes what the shader reads, writes and uses", on_shader<gather_info>},

    {"lower_alu_to_scalar", "Splits ALU operations on vectors", on_bodies<lower_alu_to_scalar>},
    {"lower_phis_to_scalar", "Splits phis of vectors", on_bodies<lower_phis_to_scalar>},
    {"lower_load_const_to_scalar", "Splits constant vectors",
     on_bodies<lower_load_const_to_scalar>},
    {"lower_int64", "Builds 64-bit integer operations from 32-bit ones", on_bodies<lower_int64>},
    {"lower_bool_to_int32", "Makes booleans 32 bits wide", on_bodies<lower_bool_to_int32>},

    {"lower_subgroups", "Builds subgroup operations from ballots and shuffles", run_subgroups,
     kSubgroupOptions},
    {"lower_non_uniform_access", "Loops over the descriptors of a non-uniform access",
     on_bodies<lower_non_uniform_access>},
    {"opt_non_uniform_access", "Drops non-uniform marks that divergence analysis finds needless",
     on_bodies<opt_non_uniform_access>},
    {"opt_uniform_subgroup",
     "Drops subgroup operations on values that divergence analysis finds uniform",
     on_bodies<opt_uniform_subgroup>},

    {"opt_loop_unroll", "Replaces counted loops by copies of their bodies", run_unroll,
     kUnrollOptions},
    {"convert_to_lcssa", "Makes each value leave its loop through a phi",
     on_bodies<convert_to_lcssa>},
    {"convert_from_ssa", "Replaces phis by registers", on_bodies<convert_from_ssa>},
};

}  // namespace

std::span<const Pass> back_end_passes() { return kPasses; }

}  // namespace nirvana
