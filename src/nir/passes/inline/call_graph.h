#pragma once

#include <span>

#include "nirvana/shader.h"

namespace nirvana {

/// The calls that each function makes. It holds until calls are added or removed.
class CallGraph {
 public:
  CallGraph(Shader& shader, Arena& scratch) : CallGraph(shader, scratch, [](const Instr&) {}) {}
  /// Also calls `visit(const Instr&)` for each instruction, which spares the caller a walk.
  template <typename Visit>
  CallGraph(Shader& shader, Arena& scratch, Visit visit)
      : ranges_(scratch.array<Range>(shader.function_count())), calls_(scratch) {
    for (Function& function : shader.functions()) {
      Range& range = ranges_[function.index()];
      range.first = calls_.size();
      for (Block& block : function.blocks()) {
        for (Instr* instr = block.instrs().first(); instr; instr = instr->next()) {
          if (instr->is<Call>()) calls_.push_back(instr->as<Call>());
          visit(*instr);
        }
      }
      range.count = calls_.size() - range.first;
    }
  }

  std::span<Call* const> all_calls() const { return calls_; }
  std::span<Call* const> calls_in(const Function& function) const {
    const Range& range = ranges_[function.index()];
    return all_calls().subspan(range.first, range.count);
  }

 private:
  struct Range {
    size_t first;
    size_t count;
  };

  std::span<Range> ranges_;
  ArenaVector<Call*> calls_;
};

}  // namespace nirvana
