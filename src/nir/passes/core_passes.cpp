// The registry's entries for inlining, variables and optimization.
#include "nir/passes/inline/inline.h"
#include "nir/passes/optimize/optimize.h"
#include "nir/passes/pipelines.h"
#include "nir/passes/ssa_repair.h"
#include "nir/passes/tables.h"
#include "nir/passes/variables/variables.h"

namespace nirvana {
namespace {

constexpr PassOption kTargetOptions[] = {
    PassOption::list_of<Op>("lacks", "ALU operations that the target lacks, from now on")};
constexpr PassOption kInitializerOptions[] = {
    PassOption::of("modes", kInitializedModes, "The variables to initialize")};
constexpr PassOption kDeadVariableOptions[] = {
    PassOption::of("modes", kTemporaryModes, "The variables that may go")};

template <bool (*Run)(PassRun&)>
bool for_target(PassRun& run) {
  for (const uint32_t op : run.list_option("lacks")) run.shader().set_lacks(static_cast<Op>(op));
  return Run(run);
}

template <bool (*Run)(Shader&, Mode)>
bool on_modes(PassRun& run) {
  return Run(run.shader(), run.option<Mode>("modes"));
}

constexpr Pass kPasses[] = {
    {"optimize", "The pipeline `inline`, and then all optimizations",
     for_target<run_optimize_pipeline>, kTargetOptions},
    {"inline", "The pipeline that leaves one function, with pointers traced to their variables",
     run_inline_pipeline},

    {"lower_continue_constructs", "Moves each loop's continue region into its body",
     on_bodies<lower_continue_constructs>},
    {"rematerialize_derefs_in_use_blocks", "Gives each block its own deref chains",
     on_bodies<rematerialize_derefs_in_use_blocks>},
    {"repair_ssa", "Adds phis until each definition dominates its uses", on_bodies<repair_ssa>},

    {"lower_returns", "Replaces returns by ifs, or by breaks", on_bodies<lower_returns>},
    {"inline_functions", "Replaces each call by the function's body", on_shader<inline_functions>},
    {"remove_non_entrypoints", "Removes the functions that the entry point does not reach",
     on_shader<remove_non_entrypoints>},

    {"lower_variable_initializers", "Turns initializers into stores",
     on_modes<lower_variable_initializers>, kInitializerOptions},
    {"split_var_copies", "Splits copies of structs into copies of their members",
     on_bodies<split_var_copies>},
    {"lower_var_copies", "Turns copies into loads and stores", on_bodies<lower_var_copies>},
    {"split_per_member_structs", "Makes a variable of each member of an input or output block",
     on_shader<split_per_member_structs>},
    {"split_struct_vars", "Makes a variable of each member of a temporary struct",
     on_shader<split_struct_vars>},
    {"split_array_vars", "Makes a variable of each element of an array with constant indices",
     on_shader<split_array_vars>},
    {"lower_global_vars_to_local", "Makes locals of the globals that only the entry point uses",
     on_shader<lower_global_vars_to_local>},
    {"lower_vars_to_ssa", "Holds locals in SSA values", on_bodies<lower_vars_to_ssa>},
    {"remove_dead_variables", "Removes unused variables, and temporaries that are never read",
     on_modes<remove_dead_variables>, kDeadVariableOptions},

    {"simplify", "The rules of the passes from opt_copy_prop to opt_dead_cf, in one walk",
     on_bodies<opt<Rules::all>>},
    {"opt_copy_prop", "Reads through mov and vec", on_bodies<opt<Rules::copy_prop>>},
    {"opt_constant_folding", "Evaluates operations on constants",
     on_bodies<opt<Rules::constant_folding>>},
    {"opt_algebraic", "Simplifies arithmetic, and lowers what the target lacks",
     for_target<on_bodies<opt<Rules::algebraic>>>, kTargetOptions},
    {"opt_cse", "Shares equal computations", on_bodies<opt<Rules::cse>>},
    {"opt_deref", "Folds casts and pointer arithmetic", on_bodies<opt<Rules::deref>>},
    {"opt_remove_phis", "Removes phis that have only one value",
     on_bodies<opt<Rules::remove_phis>>},
    {"opt_copy_prop_vars", "Replaces loads by the values last stored or loaded",
     on_bodies<opt<Rules::copy_prop_vars>>},
    {"opt_dead_write_vars", "Removes stores that are overwritten before they are read",
     on_bodies<opt<Rules::dead_write_vars>>},
    {"opt_combine_stores", "Joins stores that together write a whole vector",
     on_bodies<opt<Rules::combine_stores | Rules::dead_write_vars>>},
    {"opt_if", "Uses what is known of the conditions of ifs", on_bodies<opt<Rules::if_>>},
    {"opt_peephole_select", "Turns small ifs into selects", on_bodies<opt<Rules::peephole_select>>},
    {"opt_dead_cf", "Removes ifs on constants, loops of one trip, and control flow without effect",
     on_bodies<opt_dead_cf>},
    {"opt_dce", "Removes instructions that no effect depends on", on_bodies<opt_dce>},
};

}  // namespace

std::span<const Pass> core_passes() { return kPasses; }

}  // namespace nirvana
