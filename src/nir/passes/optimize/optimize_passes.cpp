// The passes that run rules of simplify, and the registry's entries for nirvana/passes/optimize.h.
#include "nir/passes/optimize/optimize.h"
#include "nir/passes/registry.h"
#include "nirvana/pass.h"

namespace nirvana {
namespace {

bool apply_rules(Shader& shader, Rules rules, const OptimizeOptions& options = {}) {
  return for_each_body(
      shader, [&](Function& function) { return simplify(function, rules, options).changed; });
}

/// For the rules that may change a float result.
bool apply_inexact_rules(Shader& shader, Rules rules, const OptimizeOptions& options) {
  for (const Op op : options.lacks) shader.set_lacks(op);
  const bool progress = propagate_invariant(shader);
  return apply_rules(shader, rules, options) || progress;
}

bool apply_late_rule(Shader& shader, LateRules rule, const OptimizeOptions& options = {}) {
  return for_each_body(
      shader, [&](Function& function) { return apply_late_rules(function, rule, options); });
}

}  // namespace

bool simplify(Shader& shader) { return apply_inexact_rules(shader, Rules::all, {}); }
bool opt_copy_prop(Shader& shader) { return apply_rules(shader, Rules::copy_prop); }
bool opt_constant_folding(Shader& shader) { return apply_rules(shader, Rules::constant_folding); }
bool opt_idiv_const(Shader& shader) { return apply_rules(shader, Rules::idiv_const); }
bool opt_cse(Shader& shader) { return apply_rules(shader, Rules::cse); }
bool opt_deref(Shader& shader) { return apply_rules(shader, Rules::deref); }
bool opt_remove_phis(Shader& shader) { return apply_rules(shader, Rules::remove_phis); }
bool opt_if(Shader& shader) { return apply_rules(shader, Rules::if_); }
bool opt_loop(Shader& shader) { return apply_rules(shader, Rules::loop); }
bool opt_licm(Shader& shader) { return apply_late_rule(shader, LateRules::licm); }

bool opt_algebraic(Shader& shader, const OptimizeOptions& options) {
  return apply_inexact_rules(shader, Rules::algebraic, options);
}

bool opt_copy_prop_vars(Shader& shader) {
  return apply_rules(shader, Rules::copy_prop_vars | Rules::cse);
}

bool opt_dead_write_vars(Shader& shader) {
  return apply_rules(shader, Rules::dead_write_vars | Rules::cse);
}

bool opt_combine_stores(Shader& shader) {
  return apply_rules(shader, Rules::combine_stores | Rules::dead_write_vars | Rules::cse);
}

bool opt_peephole_select(Shader& shader) {
  return apply_rules(shader, Rules::peephole_select | Rules::conditional_discard);
}

bool opt_dead_cf(Shader& shader) {
  const bool folded = apply_rules(shader, Rules::dead_cf);
  return for_each_body(
             shader, [](Function& function) { return remove_dead_code(function, true).changed; }) ||
         folded;
}

bool opt_dce(Shader& shader) {
  return for_each_body(
      shader, [](Function& function) { return remove_dead_code(function, false).changed; });
}

bool opt_fuse_ffma(Shader& shader) {
  const bool progress = propagate_invariant(shader);
  return apply_late_rule(shader, LateRules::fuse_ffma) || progress;
}

bool opt_late(Shader& shader) {
  const bool progress = propagate_invariant(shader);
  return apply_late_rule(shader, LateRules::fuse_ffma | LateRules::licm | LateRules::vectorize) ||
         progress;
}

bool opt_load_store_vectorize(Shader& shader, const OptLoadStoreVectorizeOptions& options) {
  return apply_late_rule(shader, LateRules::vectorize, {.vectorize = options});
}

std::span<const Pass> optimize_passes() {
  static constexpr PassOption kPipeline[] = {
      option<&OptimizeOptions::lacks>("lacks", "ALU operations that the target lacks, from now on"),
      option<&OptimizeOptions::exact>("exact", "Treat every float operation as exact"),
      option<&OptimizeOptions::late>("late", "Also fuse, hoist, vectorize and divide by constants"),
      option<&OptimizeOptions::unroll>("unroll", "Also unroll counted loops"),
      option<&OptimizeOptions::scalarize>("scalarize", "Also split vector operations and phis"),
      option<&OptimizeOptions::select_limit>(
          "select_limit", "The most operations in a branch that becomes a select"),
      option<&OptimizeOptions::speculate_uniform_buffers>(
          "speculate_uniform_buffers", "A load from a uniform buffer may leave its if or loop")};
  static constexpr std::span<const PassOption> kAlgebraic(kPipeline, 2);
  static constexpr PassOption kVectorize[] = {
      option<&OptLoadStoreVectorizeOptions::modes>("modes", "The memory whose accesses are joined"),
      option<&OptLoadStoreVectorizeOptions::unaligned>(
          "unaligned", "A joined access need only be aligned to its component")};
  static constexpr PassOption kLargeConstants[] = {option<&OptLargeConstantsOptions::min_bytes>(
      "min_bytes", "A smaller table stays a variable")};
  static constexpr PassOption kUnroll[] = {
      option<&OptLoopUnrollOptions::max_trips>("max_trips", "A longer loop stays"),
      option<&OptLoopUnrollOptions::max_instructions>("max_instructions",
                                                      "The most for all copies of a loop")};

  static constexpr Pass kPasses[] = {
      pipeline<OptimizeOptions, optimize>(
          "optimize", "The pipeline `inline`, and then the optimizations that pay for their time",
          kPipeline),
      pipeline<OptimizeOptions, optimize_thoroughly>(
          "optimize_thoroughly",
          "The pipeline `optimize`, with unrolling and all other optimizations", kPipeline),
      pass<propagate_invariant>("propagate_invariant",
                                "Makes exact what invariant outputs depend on"),

      pass<simplify>("simplify",
                     "The rules of the passes from opt_copy_prop to opt_dead_cf, in one walk"),
      pass<opt_copy_prop>("opt_copy_prop", "Reads through mov and vec"),
      pass<opt_constant_folding>("opt_constant_folding", "Evaluates operations on constants"),
      pass<OptimizeOptions, opt_algebraic>(
          "opt_algebraic", "Simplifies arithmetic, and lowers what the target lacks", kAlgebraic),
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

      pass<opt_idiv_const>("opt_idiv_const", "Divides by constants with multiplications"),
      pass<opt_fuse_ffma>("opt_fuse_ffma",
                          "Joins a product and a sum, where the float rules allow"),
      pass<opt_licm>("opt_licm", "Moves what does not change in a loop in front of it"),
      pass<opt_sink>("opt_sink", "Moves computations into the branches that use them"),
      pass<opt_shrink_vectors>("opt_shrink_vectors", "Drops the components that nothing reads"),
      pass<OptLoadStoreVectorizeOptions, opt_load_store_vectorize>(
          "opt_load_store_vectorize", "Joins loads, and stores, of adjacent bytes", kVectorize),
      pass<opt_late>("opt_late",
                     "opt_fuse_ffma, opt_licm and opt_load_store_vectorize, in one walk"),
      pass<find_constant_tables>("find_constant_tables",
                                 "Makes a table of each array that only holds constants"),
      pass<opt_access>("opt_access", "Marks the buffers and images that are never written or read"),
      pass<opt_find_array_copies>("opt_find_array_copies",
                                  "Reads the original in place of a local copy"),
      pass<OptLargeConstantsOptions, opt_large_constants>(
          "opt_large_constants", "Reads constant arrays with load_constant", kLargeConstants),
      pass<opt_loop>("opt_loop", "Turns continues, and breaks from a loop of one trip, into ifs"),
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
