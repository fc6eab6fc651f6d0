#pragma once

#include <string_view>

#include "nirvana/passes/emulate.h"
#include "nirvana/passes/optimize.h"

namespace nirvana {

/// Tells an observer of each pass that a pipeline has run, and notes whether any changed the
/// shader.
class PipelineSteps {
 public:
  PipelineSteps(Shader& shader, PassObserver* observer) : shader_(shader), observer_(observer) {}

  /// Takes the result of the pass of that name, and returns it.
  bool operator()(std::string_view name, bool changed) {
    any_changed_ |= changed;
    if (observer_) observer_->after_pass(name, shader_, changed);
    return changed;
  }

  /// Ends a pipeline so that no operation is left which the target lacks.
  void lower_lacked_ops_and_clean_up() {
    if (!shader_.lacks_any() || !(*this)("lower_lacked_ops", lower_lacked_ops(shader_))) return;
    (*this)("simplify", simplify(shader_));
    (*this)("opt_dce", opt_dce(shader_));
    // The rules on control flow may have made a select or a negation.
    (*this)("lower_lacked_ops", lower_lacked_ops(shader_));
  }

  bool any_changed() const { return any_changed_; }

 private:
  Shader& shader_;
  PassObserver* observer_;
  bool any_changed_ = false;
};

}  // namespace nirvana
