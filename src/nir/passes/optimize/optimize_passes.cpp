// The passes that run rules of simplify, and the registry's entries for nirvana/passes/optimize.h.
#include "nir/passes/optimize/optimize.h"
#include "nir/passes/registry.h"
#include "nirvana/pass.h"

namespace nirvana {
namespace {

bool apply_rules(Shader& shader, Rules rules) {
  return for_each_body(shader,
                       [&](Function& function) { return simplify(function, rules).changed; });
}

}  // namespace

bool simplify(Shader& shader) { return apply_rules(shader, Rules::all); }
bool opt_copy_prop(Shader& shader) { return apply_rules(shader, Rules::copy_prop); }
bool opt_constant_folding(Shader& shader) { return apply_rules(shader, Rules::constant_folding); }
bool opt_cse(Shader& shader) { return apply_rules(shader, Rules::cse); }
bool opt_deref(Shader& shader) { return apply_rules(shader, Rules::deref); }
bool opt_remove_phis(Shader& shader) { return apply_rules(shader, Rules::remove_phis); }
bool opt_copy_prop_vars(Shader& shader) { return apply_rules(shader, Rules::copy_prop_vars); }
bool opt_dead_write_vars(Shader& shader) { return apply_rules(shader, Rules::dead_write_vars); }
bool opt_if(Shader& shader) { return apply_rules(shader, Rules::if_); }
bool opt_peephole_select(Shader& shader) { return apply_rules(shader, Rules::peephole_select); }
bool opt_dead_cf(Shader& shader) { return for_each_body(shader, opt_dead_cf); }
bool opt_dce(Shader& shader) { return for_each_body(shader, opt_dce); }

bool opt_combine_stores(Shader& shader) {
  return apply_rules(shader, Rules::combine_stores | Rules::dead_write_vars);
}

bool opt_algebraic(Shader& shader, const OptimizeOptions& options) {
  for (const Op op : options.lacks) shader.set_lacks(op);
  return apply_rules(shader, Rules::algebraic);
}

std::span<const Pass> optimize_passes() {
  static constexpr PassOption kTarget[] = {option<&OptimizeOptions::lacks>(
      "lacks", "ALU operations that the target lacks, from now on")};
  static constexpr PassOption kUnroll[] = {
      option<&OptLoopUnrollOptions::max_trips>("max_trips", "A longer loop stays"),
      option<&OptLoopUnrollOptions::max_instructions>("max_instructions",
                                                      "The most for all copies of a loop")};

  static constexpr Pass kPasses[] = {
      pipeline<OptimizeOptions, optimize>(
          "optimize", "The pipeline `inline`, and then all optimizations", kTarget),

      pass<simplify>("simplify",
                     "The rules of the passes from opt_copy_prop to opt_dead_cf, in one walk"),
      pass<opt_copy_prop>("opt_copy_prop", "Reads through mov and vec"),
      pass<opt_constant_folding>("opt_constant_folding", "Evaluates operations on constants"),
      pass<OptimizeOptions, opt_algebraic>(
          "opt_algebraic", "Simplifies arithmetic, and lowers what the target lacks", kTarget),
      pass<opt_cse>("opt_cse", "Shares equal computations"),
      pass<opt_deref>("opt_deref", "Folds casts and pointer arithmetic"),
      pass<opt_remove_phis>("opt_remove_phis", "Removes phis that have only one value"),
      pass<opt_copy_prop_vars>("opt_copy_prop_vars",
                               "Replaces loads by the values last stored or loaded"),
      pass<opt_dead_write_vars>("opt_dead_write_vars",
                                "Removes stores that are overwritten before they are read"),
      pass<opt_combine_stores>("opt_combine_stores",
                               "Joins stores that together write a whole vector"),
      pass<opt_if>("opt_if", "Uses what is known of the conditions of ifs"),
      pass<opt_peephole_select>("opt_peephole_select", "Turns small ifs into selects"),
      pass<opt_dead_cf>(
          "opt_dead_cf",
          "Removes ifs on constants, loops of one trip, and control flow without effect"),
      pass<opt_dce>("opt_dce", "Removes instructions that no effect depends on"),

      pass<OptLoopUnrollOptions, opt_loop_unroll>(
          "opt_loop_unroll", "Replaces counted loops by copies of their bodies", kUnroll),
      pass<opt_non_uniform_access>(
          "opt_non_uniform_access",
          "Drops non-uniform marks that divergence analysis finds needless"),
      pass<opt_uniform_subgroup>(
          "opt_uniform_subgroup",
          "Drops subgroup operations on values that divergence analysis finds uniform"),
  };
  return kPasses;
}

}  // namespace nirvana
