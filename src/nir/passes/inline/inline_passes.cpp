// The pipeline `inline`, and the registry's entries for the passes of nirvana/passes/inline.h.
#include "nir/passes/inline/inline.h"
#include "nir/passes/optimize/optimize.h"
#include "nir/passes/pipeline_steps.h"
#include "nir/passes/registry.h"
#include "nir/passes/variables/variables.h"
#include "nir/scratch.h"
#include "nir/ssa/ssa_repair.h"
#include "nirvana/pass.h"
#include "nirvana/passes/optimize.h"
#include "nirvana/passes/variables.h"

namespace nirvana {
namespace {

/// With fewer copies, simplifying the callee costs as much as it saves.
constexpr uint64_t kFewestCopiesToSimplify = 3;

void simplify_callee(Function& callee, uint64_t copy_count) {
  if (copy_count < kFewestCopiesToSimplify) return;
  lower_vars_to_ssa(callee);
  // How a float may be rewritten can depend on its uses in the caller, as an invariant output's
  // does.
  simplify(callee, Rules::all & ~Rules::algebraic);
  remove_dead_code(callee, true);
}

bool run_inline_pipeline(Shader& shader, PassObserver* observer, CalleeSimplifier simplifier) {
  PipelineSteps step(shader, observer);
  step("lower_variable_initializers", lower_variable_initializers(shader, {.keep_tables = true}));
  step("lower_returns", lower_returns(shader));
  Scratch scratch;
  step("inline_functions", inline_calls(shader, CallGraph(shader, scratch), simplifier));
  step("remove_non_entrypoints", remove_non_entrypoints(shader));
  if (shader.stage() == Stage::kernel) step("opt_deref", opt_deref(shader));
  if (shader.may_have_copies()) step("split_var_copies", split_var_copies(shader));
  step("split_per_member_structs", split_per_member_structs(shader));
  return step.any_changed();
}

}  // namespace

bool inline_all(Shader& shader, PassObserver* observer) {
  return run_inline_pipeline(shader, observer, nullptr);
}

bool inline_for_optimization(Shader& shader, PassObserver* observer) {
  return run_inline_pipeline(shader, observer, simplify_callee);
}

bool lower_returns(Shader& shader) { return for_each_body(shader, lower_returns); }

bool lower_continue_constructs(Shader& shader) {
  return for_each_body(shader, lower_continue_constructs);
}

bool repair_ssa(Shader& shader) { return for_each_body(shader, repair_ssa); }

bool rematerialize_derefs_in_use_blocks(Shader& shader) {
  return for_each_body(shader, rematerialize_derefs_in_use_blocks);
}

std::span<const Pass> inline_passes() {
  static constexpr Pass kPasses[] = {
      pipeline<inline_all>(
          "inline",
          "The pipeline that leaves one function, with pointers traced to their variables"),
      pass<lower_returns>("lower_returns", "Replaces returns by ifs, or by breaks"),
      pass<inline_functions>("inline_functions", "Replaces each call by the function's body"),
      pass<remove_non_entrypoints>("remove_non_entrypoints",
                                   "Removes the functions that the entry point does not reach"),

      pass<lower_continue_constructs>("lower_continue_constructs",
                                      "Moves each loop's continue region into its body"),
      pass<rematerialize_derefs_in_use_blocks>("rematerialize_derefs_in_use_blocks",
                                               "Gives each block its own deref chains"),
      pass<repair_ssa>("repair_ssa", "Adds phis until each definition dominates its uses"),
  };
  return kPasses;
}

}  // namespace nirvana
