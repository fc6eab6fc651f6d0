#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "nirvana/shader.h"

namespace nirvana {

/// A scalar integer phi in a loop's header, to which each trip adds the same constant.
struct InductionVariable {
  const Phi* phi;
  /// The value on the first trip. It need not be a constant.
  const Def* initial;
  int64_t step;
};

struct LoopInfo {
  const Loop* loop = nullptr;
  /// The loop around this one, or null.
  const Loop* parent = nullptr;
  /// One for an outermost loop.
  uint32_t depth = 0;
  std::vector<InductionVariable> induction_variables = {};
  /// The most times that the body can start, if a bound is known. The trip that only finds the loop
  /// finished counts too, so `for (i = 0; i < 4; ++i)` has five trips.
  std::optional<uint64_t> max_trips = {};
  /// Whether every invocation that enters the loop makes just max_trips trips.
  bool is_exact = false;
};

/// Finds how a function's loops nest, what they count, and how often they run. It sees counters in
/// SSA values only, so optimize first. It is a snapshot, which holds until the function changes.
class NIRVANA_API LoopAnalysis {
 public:
  explicit LoopAnalysis(const Function& function);

  /// In the order of the text, so each comes before the loops in it.
  std::span<const LoopInfo> loops() const { return loops_; }
  const LoopInfo& of(const Loop& loop) const { return *innermost(*loop.header()); }
  /// Returns the innermost loop around a block, or null.
  const LoopInfo* innermost(const Block& block) const {
    const uint32_t place = loop_of_block_[block.index()];
    return place == kNoLoop ? nullptr : &loops_[place];
  }

 private:
  static constexpr uint32_t kNoLoop = UINT32_MAX;

  std::vector<LoopInfo> loops_;
  std::vector<uint32_t> loop_of_block_;
};

}  // namespace nirvana
