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

/// What made a shader. A pass can break any rule. A CheckedBuilder that is given enumerators by
/// name can't break those on links, indices, use lists and the range of fields, so they are not
/// checked.
enum class Origin : uint8_t { any, checked_builder };

/// Returns the first one, if the shader is not valid.
std::optional<Violation> find_violation(const Shader& shader, Origin origin = Origin::any);

}  // namespace nirvana
