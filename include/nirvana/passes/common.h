// What the headers in this folder have in common.
//
// A pass is a function that takes a Shader and, if it has any, a struct of options. It returns
// whether it changed the shader. It takes any shader that validates and leaves one that does; what
// else it needs to have an effect is said at its declaration. It throws an Error for options or
// input that it cannot handle.
#pragma once

#include <functional>
#include <string_view>

#include "nirvana/export.h"
#include "nirvana/shader.h"

namespace nirvana {

/// Returns whether a pass may change an instruction. An empty filter accepts them all. A pass that
/// works in several steps also asks about the instructions that an earlier step has made.
using InstrFilter = std::function<bool(const Instr&)>;

inline bool accepts(const InstrFilter& filter, const Instr& instr) {
  return !filter || filter(instr);
}

/// The options of a pass that has none but its filter.
struct FilterOptions {
  InstrFilter filter = {};
};

/// Sees the shader after each pass of a pipeline or a list.
class PassObserver {
 public:
  virtual void after_pass(std::string_view name, Shader& shader, bool changed) = 0;

 protected:
  ~PassObserver() = default;
};

}  // namespace nirvana
