#pragma once

#include <cstdint>
#include <span>

#include "nir/passes/optimize/speculation.h"

namespace nirvana {

/// Loop-invariant code motion, for a walk that meets each block in the order of the text.
///
/// An instruction moves in front of its loop if all its sources are made there. It must stand in
/// the loop's own list and not under an if, so only a loop that ends early does it needlessly.
class InvariantHoister {
 public:
  InvariantHoister(const Function& function, const OptimizeOptions& options, Arena& scratch)
      : function_(function),
        speculation_(function.shader(), options),
        scratch_(scratch),
        loops_(scratch) {}

  void enter(Block& block);
  /// Whether the instructions of the block that was last entered can move at all.
  bool is_in_loop() const { return is_in_loop_; }
  /// Moves it out of as many loops as it can leave. Returns whether it moved.
  bool hoist(Instr& instr);

 private:
  struct OpenLoop {
    Loop* loop;
    uint32_t header_position;
  };

  const Function& function_;
  Speculation speculation_;
  Arena& scratch_;
  /// The loops around the walk, outermost first.
  ArenaVector<OpenLoop> loops_;
  /// For each block: its place in the text, counted from the first loop. It is zero before that.
  std::span<uint32_t> positions_;
  uint32_t position_ = 0;
  bool is_in_loop_ = false;
  /// Whether each invocation that enters the innermost loop gets as far as the walk has.
  bool is_certain_to_run_ = false;
};

}  // namespace nirvana
