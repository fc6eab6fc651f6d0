#pragma once

#include <span>
#include <utility>

#include "nirvana/shader.h"

namespace nirvana {

/// The calls that each function makes. It holds until calls are added or removed.
class CallGraph {
 public:
  /// Sorts the shader's calls by caller: it counts them, makes room, and fills that in.
  CallGraph(Shader& shader, Arena& scratch)
      : ranges_(scratch.array<Range>(shader.function_count())) {
    const std::span<Call* const> calls = shader.calls();
    const auto range_of = [&](const Call* call) -> Range& {
      return ranges_[call->block()->function()->index()];
    };
    for (const Call* call : calls) ++range_of(call).count;
    size_t first = 0;
    for (Range& range : ranges_) {
      range.first = first;
      first += std::exchange(range.count, 0);
    }
    calls_ = scratch.array<Call*>(calls.size());
    for (Call* call : calls) {
      Range& range = range_of(call);
      calls_[range.first + range.count++] = call;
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
  std::span<Call*> calls_;
};

}  // namespace nirvana
