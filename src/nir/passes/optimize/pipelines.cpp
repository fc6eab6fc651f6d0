// The pipeline `optimize`.
#include "nir/passes/optimize/optimize.h"
#include "nir/passes/pipeline_steps.h"
#include "nir/passes/variables/variables.h"
#include "nirvana/pass.h"
#include "nirvana/passes/inline.h"

namespace nirvana {
namespace {

/// A round runs only if the last one left it work, and two are nearly always enough. The limit
/// keeps the time linear for a shader that is built to need one for each of its loops.
constexpr unsigned kMostRounds = 8;

bool has_temporaries(const Shader& shader) {
  for (const Function& function : shader.functions()) {
    if (!function.locals().empty()) return true;
  }
  for (const Variable& variable : shader.variables()) {
    if (variable.mode() == Mode::shader_temp) return true;
  }
  return false;
}

class Pipeline {
 public:
  Pipeline(Shader& shader, PassObserver* observer) : shader_(shader), step_(shader, observer) {}

  bool changed() const { return step_.any_changed(); }

  void optimize() {
    promote_variables();
    run_rounds();
    if (!has_temporaries_) return;
    // What is still in memory may have parts that are never read.
    const bool has_split_structs = step_("split_struct_vars", split_struct_vars(shader_));
    if (step_("split_array_vars", split_array_vars(shader_)) || has_split_structs) {
      remove_dead_temporaries();
      run_rounds();
    }
  }

 private:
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

  void run_rounds() {
    bool again = true;
    for (unsigned round = 1; again; ++round) {
      again = step_of_round("simplify", [](Function& function) { return simplify(function); });
      again |= step_of_round("opt_dead_cf",
                             [](Function& function) { return remove_dead_code(function, true); });
      if (round == kMostRounds) return;
      // Indices may have become constants, casts may have gone, and so may a variable's last load.
      again |= promote_variables();
      again |= remove_dead_temporaries();
    }
  }

  Shader& shader_;
  PipelineSteps step_;
  /// False once none is left, which spares most shaders the passes on variables.
  bool has_temporaries_ = true;
};

}  // namespace

bool optimize(Shader& shader, const OptimizeOptions& options, PassObserver* observer) {
  for (const Op op : options.lacks) shader.set_lacks(op);
  const bool inlined = inline_all(shader, observer);
  Pipeline pipeline(shader, observer);
  pipeline.optimize();
  PipelineSteps last_steps(shader, observer);
  last_steps.lower_lacked_ops_and_clean_up();
  return inlined || pipeline.changed() || last_steps.any_changed();
}

}  // namespace nirvana
