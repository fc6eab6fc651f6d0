// How derefs and variables are used.
#pragma once

#include <cstdint>
#include <span>

#include "nirvana/shader.h"

namespace nirvana {

enum class DerefUse : uint8_t {
  step,      ///< It is the parent of a member or an element.
  read,      ///< By a load or a copy.
  write,     ///< By a store or a copy.
  in_place,  ///< Any other access that stays within what it points to.
  escape,    ///< Its address is taken, so anything may happen to the whole variable.
};

DerefUse classify(const Src& use);

/// Of a load, a store or a copy.
inline bool is_volatile(const Intrinsic& access) {
  const bool is_copy = access.op() == IntrinsicOp::copy_deref;
  return has(is_copy ? access.dst_access() | access.src_access() : access.access(),
             Access::volatile_);
}

/// The derefs of each variable of some modes. It takes time for those derefs alone.
class VariableUses {
 public:
  struct Link {
    Deref* deref;
    Link* next;
  };

  struct Uses {
    /// All derefs of the chains that start at it, each before its parent.
    Link* derefs = nullptr;
    bool escapes = false;
    bool is_read = false;
    bool is_outside_entry_point = false;
  };

  VariableUses(Shader& shader, Mode modes, Arena& scratch);

  /// Of a variable that was there at the time.
  const Uses& of(const Variable& variable) const { return uses_[variable.index()]; }

 private:
  void add_derefs_of(Variable& variable, ArenaVector<Deref*>& pending, Arena& scratch);

  std::span<Uses> uses_;
};

/// The globals of those modes and, for function_temp, all locals, that `wanted` accepts.
template <typename Wanted>
void find_variables(Shader& shader, Mode modes, ArenaVector<Variable*>& found, Wanted wanted) {
  for (Variable& variable : shader.variables()) {
    if (has(modes, variable.mode()) && wanted(variable)) found.push_back(&variable);
  }
  if (!has(modes, Mode::function_temp)) return;
  for (Function& function : shader.functions()) {
    for (Variable& variable : function.locals()) {
      if (wanted(variable)) found.push_back(&variable);
    }
  }
}

}  // namespace nirvana
