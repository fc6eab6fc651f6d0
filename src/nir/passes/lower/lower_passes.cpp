// The pipeline `lower`, and the registry's entries for the passes of this folder.
#include "nir/passes/pipeline_steps.h"
#include "nir/passes/registry.h"
#include "nirvana/analysis/gather_info.h"
#include "nirvana/passes/inline.h"
#include "nirvana/passes/lower.h"
#include "nirvana/passes/optimize.h"

namespace nirvana {
namespace {

constexpr std::string_view kRobustHelp = "The buffers whose bounds are always checked";

constexpr PassOption kPipelineOptions[] = {option<&LowerOptions::robust>("robust", kRobustHelp)};
constexpr PassOption kExplicitTypeOptions[] = {
    option<&LowerVarsToExplicitTypesOptions::modes>("modes", "The memory to lay out"),
    option<&LowerVarsToExplicitTypesOptions::scalar>(
        "scalar", "Align a vector to its component, not to its size")};
constexpr PassOption kExplicitIoOptions[] = {
    option<&LowerExplicitIoOptions::modes>("modes", "The memory whose derefs go"),
    option<&LowerExplicitIoOptions::robust>("robust", kRobustHelp)};
constexpr PassOption kRobustOptions[] = {
    option<&LowerRobustAccessOptions::modes>("modes", "The buffers to check")};
constexpr PassOption kIoOptions[] = {
    option<&LowerIoOptions::modes>("modes", "The variables whose derefs go")};
constexpr PassOption kTemporaryOptions[] = {
    option<&LowerIoToTemporariesOptions::modes>("modes", "The variables to copy")};
constexpr PassOption kSystemValueOptions[] = {option<&LowerSystemValuesOptions::one_device>(
    "one_device", "There is one device, so its index is zero")};
constexpr PassOption kComputeOptions[] = {
    option<&LowerComputeSystemValuesOptions::from_local_index>(
        "from_local_index", "The target has the local index, not the local ID")};
constexpr PassOption kIndirectOptions[] = {
    option<&LowerIndirectDerefsOptions::modes>("modes", "The variables that can't be indexed"),
    option<&LowerIndirectDerefsOptions::max_elements>("max_elements",
                                                      "An access that can reach more stays")};
constexpr PassOption kAccessSizeOptions[] = {
    option<&LowerMemAccessBitSizesOptions::modes>("modes", "The memory that has these limits"),
    option<&LowerMemAccessBitSizesOptions::min_bits>("min_bits",
                                                     "The narrowest component: 8 or 32"),
    option<&LowerMemAccessBitSizesOptions::max_bits>("max_bits", "The widest component: 32 or 64"),
    option<&LowerMemAccessBitSizesOptions::max_components>("max_components",
                                                           "The most components")};
constexpr PassOption kSubgroupOptions[] = {
    option<&LowerSubgroupsOptions::subgroup_size>("subgroup_size",
                                                  "Zero if it is known only at run time"),
    option<&LowerSubgroupsOptions::ballot_bits>("ballot_bits",
                                                "The width of the target's ballot: 32 or 64"),
    option<&LowerSubgroupsOptions::only_words>("only_words",
                                               "Pass only 32-bit scalars between invocations"),
    option<&LowerSubgroupsOptions::keep>("keep", "The operations that the target also has")};

constexpr Pass kPasses[] = {
    pipeline<LowerOptions, lower>(
        "lower",
        "The pipeline that leaves scalar ALU operations, and derefs of opaque objects alone",
        kPipelineOptions),

    pass<LowerVarsToExplicitTypesOptions, lower_vars_to_explicit_types>(
        "lower_vars_to_explicit_types", "Gives shared and scratch variables a layout and a place",
        kExplicitTypeOptions),
    pass<LowerExplicitIoOptions, lower_explicit_io>(
        "lower_explicit_io", "Turns derefs into offsets and addresses", kExplicitIoOptions),
    pass<LowerRobustAccessOptions, lower_robust_access>(
        "lower_robust_access", "Checks the bounds of access to buffers by index and offset",
        kRobustOptions),
    pass<FilterOptions, lower_memcpy>("lower_memcpy", "Turns memcpy_deref into a loop"),
    pass<LowerIndirectDerefsOptions, lower_indirect_derefs>(
        "lower_indirect_derefs", "Replaces computed indices by ifs over constant ones",
        kIndirectOptions),
    pass<LowerMemAccessBitSizesOptions, lower_mem_access_bit_sizes>(
        "lower_mem_access_bit_sizes",
        "Splits and merges loads and stores into sizes that a target has", kAccessSizeOptions),

    pass<assign_io_var_locations>("assign_io_var_locations",
                                  "Numbers the slots of inputs, outputs and loose uniforms"),
    pass<LowerIoOptions, lower_io>(
        "lower_io", "Turns derefs of inputs, outputs and loose uniforms into slots", kIoOptions),
    pass<LowerIoToTemporariesOptions, lower_io_to_temporaries>(
        "lower_io_to_temporaries", "Works on private copies of outputs or inputs",
        kTemporaryOptions),
    pass<LowerSystemValuesOptions, lower_system_values>(
        "lower_system_values", "Turns system-value variables into intrinsics", kSystemValueOptions),
    pass<LowerComputeSystemValuesOptions, lower_compute_system_values>(
        "lower_compute_system_values", "Computes global IDs and sizes from the workgroup's",
        kComputeOptions),
    pass<gather_info>("gather_info", "Notes what the shader reads, writes and uses"),

    pass<FilterOptions, lower_alu_to_scalar>("lower_alu_to_scalar",
                                             "Splits ALU operations on vectors"),
    pass<FilterOptions, lower_phis_to_scalar>("lower_phis_to_scalar", "Splits phis of vectors"),
    pass<FilterOptions, lower_load_const_to_scalar>("lower_load_const_to_scalar",
                                                    "Splits constant vectors"),
    pass<FilterOptions, lower_int64>("lower_int64",
                                     "Builds 64-bit integer operations from 32-bit ones"),
    pass<lower_bool_to_int32>("lower_bool_to_int32", "Makes booleans 32 bits wide"),

    pass<LowerSubgroupsOptions, lower_subgroups>(
        "lower_subgroups", "Builds subgroup operations from ballots and shuffles",
        kSubgroupOptions),
    pass<FilterOptions, lower_non_uniform_access>(
        "lower_non_uniform_access", "Loops over the descriptors of a non-uniform access"),

    pass<lower_continues>("lower_continues", "Replaces continues by ifs"),
    pass<convert_to_lcssa>("convert_to_lcssa", "Makes each value leave its loop through a phi"),
    pass<convert_from_ssa>("convert_from_ssa", "Replaces phis by registers"),
};

}  // namespace

bool lower(Shader& shader, const LowerOptions& options, PassObserver* observer) {
  PipelineSteps step(shader, observer);
  step("inline", inline_all(shader, observer));
  step("propagate_invariant", propagate_invariant(shader));
  step("opt_large_constants", opt_large_constants(shader));
  step("lower_system_values", lower_system_values(shader));
  step("assign_io_var_locations", assign_io_var_locations(shader));
  step("lower_io", lower_io(shader));
  step("lower_explicit_io", lower_explicit_io(shader, {.robust = options.robust}));
  // The loop that clears shared memory reads system values too.
  step("lower_compute_system_values", lower_compute_system_values(shader));
  step("lower_alu_to_scalar", lower_alu_to_scalar(shader));
  step("lower_phis_to_scalar", lower_phis_to_scalar(shader));
  step("simplify", simplify(shader));
  step("opt_dce", opt_dce(shader));
  if (step("opt_shrink_vectors", opt_shrink_vectors(shader))) step("opt_dce", opt_dce(shader));
  step.lower_lacked_ops_and_clean_up();
  step("gather_info", gather_info(shader));
  return step.any_changed();
}

std::span<const Pass> back_end_passes() { return kPasses; }

}  // namespace nirvana
