// The pipelines `optimize` and `optimize_thoroughly`.
#include <algorithm>

#include "nir/passes/inline/inline.h"
#include "nir/passes/optimize/constant_tables.h"
#include "nir/passes/optimize/optimize.h"
#include "nir/passes/pipeline_steps.h"
#include "nir/passes/variables/variables.h"
#include "nirvana/pass.h"
#include "nirvana/passes/lower.h"

namespace nirvana {
namespace {

/// A round runs only if the last one left it work, and two are nearly always enough. The limit
/// keeps the time linear for a shader that is built to need one for each of its loops.
constexpr unsigned kMostRounds = 8;
/// Each time, one level of each nest of loops is unrolled.
constexpr unsigned kMostUnrolledLevels = 8;

bool has_temporaries(const Shader& shader) {
  for (const Function& function : shader.functions()) {
    if (!function.locals().empty()) return true;
  }
  return std::ranges::any_of(shader.variables(), [](const Variable& variable) {
    return variable.mode() == Mode::shader_temp;
  });
}

class Pipeline {
 public:
  Pipeline(Shader& shader, const OptimizeOptions& options, PassObserver* observer)
      : shader_(shader), options_(options), observer_(observer), step_(shader, observer) {
    for (const Op op : options.lacks) shader.set_lacks(op);
    if (options.unroll) rules_ |= Rules::loop;
    if (!options.late) return;
    late_rules_ = LateRules::fuse_ffma | LateRules::licm;
    // SPIR-V has no conditional discard and no load of several members, and the driver that gets
    // it knows best how to divide.
    if (shader.info().keeps_interface) return;
    rules_ |= Rules::idiv_const | Rules::conditional_discard;
    late_rules_ |= LateRules::vectorize;
  }

  bool optimize() {
    prepare();
    simplify_fully();
    finish();
    return changed();
  }

  bool optimize_thoroughly() {
    rules_ |= Rules::loop;
    prepare();
    step_("opt_access", opt_access(shader_));
    simplify_fully();
    if (step_("opt_shrink_vectors", opt_shrink_vectors(shader_))) run_rounds();
    step_("opt_sink", opt_sink(shader_));
    finish();
    // Values that have left two loops may now meet.
    step_("opt_cse", opt_cse(shader_));
    step_("opt_dce", opt_dce(shader_));
    return changed();
  }

 private:
  bool changed() const { return has_inlined_ || step_.any_changed(); }

  /// Leaves one function in SSA form, to which no rule that may change a result has been applied.
  void prepare() {
    has_inlined_ = inline_for_optimization(shader_, observer_);
    if (std::ranges::any_of(shader_.variables(), is_constant_table)) {
      step_("find_constant_tables", find_constant_tables(shader_));
    }
    promote_variables();
    step_("propagate_invariant", propagate_invariant(shader_));
  }

  void simplify_fully() {
    run_rounds();
    if (options_.unroll) unroll_loops();
    if (has_temporaries_ && shrink_temporaries()) {
      remove_dead_temporaries();
      run_rounds();
    }
    if (options_.scalarize && scalarize()) run_rounds();
  }

  void finish() {
    if (shader_.lacks_any() && step_("lower_lacked_ops", lower_lacked_ops(shader_))) {
      run_rounds();
      // The rules on control flow may have made a select or a negation.
      step_("lower_lacked_ops", lower_lacked_ops(shader_));
    }
    if (late_rules_ == LateRules::none) return;
    step_("opt_late", for_each_body(shader_, [&](Function& function) {
            return apply_late_rules(function, late_rules_, options_);
          }));
  }

  void run_rounds() {
    bool again = true;
    for (unsigned round = 1; again; ++round) {
      again = step_of_round(
          "simplify", [&](Function& function) { return simplify(function, rules_, options_); });
      again |= remove_all_that_is_dead();
      if (round == kMostRounds) return;
      // Indices may have become constants, and casts may have gone.
      again |= promote_variables();
    }
  }

  /// A variable dies with its last load, and what was stored in it dies in turn. Returns whether
  /// that invites another round.
  bool remove_all_that_is_dead() {
    const auto remove = [](Function& function) { return remove_dead_code(function, true); };
    bool invites_more = step_of_round("opt_dead_cf", remove);
    for (unsigned turn = 0; turn < kMostRounds && remove_dead_temporaries(); ++turn) {
      invites_more |= step_of_round("opt_dead_cf", remove);
    }
    return invites_more;
  }

  /// Returns whether the pass invites another round.
  template <typename Pass>
  bool step_of_round(std::string_view name, Pass pass) {
    bool invites_more = false;
    step_(name, for_each_body(shader_, [&](Function& function) {
            const Progress progress = pass(function);
            invites_more |= progress.invites_more;
            return progress.changed;
          }));
    return invites_more;
  }

  bool promote_variables() {
    has_temporaries_ = has_temporaries_ && has_temporaries(shader_);
    if (!has_temporaries_) return false;
    step_("lower_global_vars_to_local", lower_global_vars_to_local(shader_));
    return step_("lower_vars_to_ssa", lower_vars_to_ssa(shader_));
  }

  bool remove_dead_temporaries() {
    return has_temporaries_ && step_("remove_dead_variables", remove_dead_variables(shader_));
  }

  /// What is still in memory may be a constant or a copy, or have parts that are never read.
  bool shrink_temporaries() {
    bool progress = step_("opt_find_array_copies", opt_find_array_copies(shader_));
    progress |= step_("split_struct_vars", split_struct_vars(shader_));
    progress |= step_("split_array_vars", split_array_vars(shader_));
    progress |= step_("find_constant_tables", find_constant_tables(shader_));
    return progress;
  }

  void unroll_loops() {
    uint64_t budget = unrolling_budget(shader_);
    const auto unroll = [&](Function& function) {
      return unroll_counted_loops(function, options_.unroll_limits, budget);
    };
    for (unsigned level = 0; level < kMostUnrolledLevels; ++level) {
      if (!step_("opt_loop_unroll", for_each_body(shader_, unroll))) return;
      run_rounds();
    }
  }

  bool scalarize() {
    const FilterOptions chosen = {options_.scalarize_filter};
    const bool progress = step_("lower_alu_to_scalar", lower_alu_to_scalar(shader_, chosen));
    return step_("lower_phis_to_scalar", lower_phis_to_scalar(shader_, chosen)) || progress;
  }

  Shader& shader_;
  const OptimizeOptions& options_;
  PassObserver* observer_;
  PipelineSteps step_;
  Rules rules_ = Rules::all;
  LateRules late_rules_ = LateRules::none;
  bool has_inlined_ = false;
  /// False once none is left, which spares most shaders the passes on variables.
  bool has_temporaries_ = true;
};

}  // namespace

bool optimize(Shader& shader, const OptimizeOptions& options, PassObserver* observer) {
  return Pipeline(shader, options, observer).optimize();
}

bool optimize_thoroughly(Shader& shader, const OptimizeOptions& options, PassObserver* observer) {
  OptimizeOptions unrolling = options;
  unrolling.unroll = true;
  return Pipeline(shader, unrolling, observer).optimize_thoroughly();
}

}  // namespace nirvana
