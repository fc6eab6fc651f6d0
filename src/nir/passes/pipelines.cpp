#include "nir/passes/pipelines.h"

#include "nir/passes/inline/inline.h"
#include "nir/passes/optimize/optimize.h"
#include "nir/passes/variables/variables.h"
#include "nir/scratch.h"
#include "nirvana/pass.h"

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
  explicit Pipeline(const PassRun& run) : run_(run), shader_(run.shader()) {}

  bool changed() const { return changed_; }

  void inline_all() {
    step("lower_variable_initializers", lower_variable_initializers(shader_, kInitializedModes));
    step("lower_returns", lower_returns);
    Scratch scratch;
    bool has_copies = false;
    const CallGraph graph(shader_, scratch, [&](const Instr& instr) {
      const Intrinsic* intrinsic = instr.as<Intrinsic>();
      if (intrinsic && intrinsic->op() == IntrinsicOp::copy_deref) has_copies = true;
    });
    step("inline_functions", inline_calls(shader_, graph));
    step("remove_non_entrypoints", remove_non_entrypoints(shader_));
    if (shader_.stage() == Stage::kernel) step("opt_deref", opt<Rules::deref>);
    if (has_copies) step("split_var_copies", split_var_copies);
    step("split_per_member_structs", split_per_member_structs(shader_));
  }

  void optimize() {
    promote_variables();
    run_rounds();
    if (!has_temporaries_) return;
    // What is still in memory may have parts that are never read.
    const bool has_split_structs = step("split_struct_vars", split_struct_vars(shader_));
    if (step("split_array_vars", split_array_vars(shader_)) || has_split_structs) {
      remove_dead_temporaries();
      run_rounds();
    }
  }

 private:
  bool step(std::string_view name, bool changed) {
    changed_ |= changed;
    return run_.report(name, changed);
  }

  bool step(std::string_view name, bool (*pass)(Function&)) {
    return step(name, for_each_body(shader_, pass));
  }

  /// Returns whether the pass invites another round.
  template <typename Pass>
  bool step_of_round(std::string_view name, Pass pass) {
    bool invites_more = false;
    step(name, for_each_body(shader_, [&](Function& function) {
           const Progress progress = pass(function);
           invites_more |= progress.invites_more;
           return progress.changed;
         }));
    return invites_more;
  }

  bool promote_variables() {
    has_temporaries_ = has_temporaries_ && has_temporaries(shader_);
    if (!has_temporaries_) return false;
    step("lower_global_vars_to_local", lower_global_vars_to_local(shader_));
    return step("lower_vars_to_ssa", lower_vars_to_ssa);
  }

  bool remove_dead_temporaries() {
    return has_temporaries_ &&
           step("remove_dead_variables", remove_dead_variables(shader_, kTemporaryModes));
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

  const PassRun& run_;
  Shader& shader_;
  bool changed_ = false;
  /// False once none is left, which spares most shaders the passes on variables.
  bool has_temporaries_ = true;
};

}  // namespace

bool run_inline_pipeline(PassRun& run) {
  Pipeline pipeline(run);
  pipeline.inline_all();
  return pipeline.changed();
}

bool run_optimize_pipeline(PassRun& run) {
  Pipeline pipeline(run);
  pipeline.inline_all();
  pipeline.optimize();
  return pipeline.changed();
}

}  // namespace nirvana
