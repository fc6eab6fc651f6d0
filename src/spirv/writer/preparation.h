// The passes that bring a copy of the shader into the form that the writer takes.
#pragma once

#include "spirv/writer/plan.h"

namespace nirvana::spirv::writer {

/// Takes obstacles away in stages, since each stage may take away those of later ones. No stage is
/// run twice, and the writer refuses by name what is then left.
class Preparation {
 public:
  bool can_help_with(const Obstacles& obstacles) const {
    return next_stage(obstacles) != Stage::done;
  }
  void run(Shader& shader, const Obstacles& obstacles);

 private:
  enum class Stage : uint8_t { inlining, tracing, viewing, expanding, lowering, done };

  Stage next_stage(const Obstacles& obstacles) const;

  Stage earliest_ = Stage::inlining;
};

/// Turns each access to that memory into one to an element of a plain array, which a new variable
/// lays over the memory. That serves for byte offsets, and for any pointer that can become one.
void lower_to_views(Shader& shader, Mode modes);

/// Lets a lowered shader use a capability that its source had no need of.
void grant(Shader& shader, spv::Capability capability);
void grant(Shader& shader, spv::Extension extension);

}  // namespace nirvana::spirv::writer
