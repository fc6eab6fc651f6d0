#pragma once

#include "spirv/reader/module/basic_block.h"

namespace nirvana::spirv {

/// The functions that the shader needs, and the calls between them. It grows as calls are met, so a
/// function that nothing calls is never translated.
class CallGraph {
 public:
  explicit CallGraph(Arena& arena) : arena_(arena), functions_(arena), calls_(arena) {}

  /// Puts a function that has a body in line to be translated.
  void add_function(SpirvFunction& function) { functions_.push_back(&function); }
  /// Takes the next function from the line, or gives null.
  SpirvFunction* next_to_translate() {
    return translated_count_ < functions_.size() ? functions_[translated_count_++] : nullptr;
  }

  /// All calls of one caller must be added in a row.
  void add_call(const Function& caller, const Function& callee) {
    calls_.push_back({caller.index(), callee.index()});
  }
  /// A function that is reached by recursion, or null if there is none.
  const SpirvFunction* find_recursion(const Shader& shader) const;

 private:
  /// Both are a Function::index().
  struct Call {
    uint32_t caller;
    uint32_t callee;
  };

  Arena& arena_;
  ArenaVector<SpirvFunction*> functions_;
  ArenaVector<Call> calls_;
  size_t translated_count_ = 0;
};

}  // namespace nirvana::spirv
