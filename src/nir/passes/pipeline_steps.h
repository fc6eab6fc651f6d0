#pragma once

#include <string_view>

#include "nirvana/passes/common.h"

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

  bool any_changed() const { return any_changed_; }

 private:
  Shader& shader_;
  PassObserver* observer_;
  bool any_changed_ = false;
};

}  // namespace nirvana
