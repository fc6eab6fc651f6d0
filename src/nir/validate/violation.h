// The validator's findings, for callers that word their own message.
#pragma once

#include <optional>

#include "nirvana/shader.h"

namespace nirvana {

/// A broken rule, and the things that were being checked.
struct Violation {
  const char* rule = nullptr;
  const Function* function = nullptr;
  const Variable* variable = nullptr;
  const If* branch = nullptr;
  const Instr* instr = nullptr;

  /// The narrowest of those things, or null.
  const void* subject() const {
    if (instr) return instr;
    if (branch) return branch;
    return variable ? static_cast<const void*>(variable) : function;
  }
};

/// The first one, if the shader is not valid.
std::optional<Violation> find_violation(const Shader& shader);

}  // namespace nirvana
