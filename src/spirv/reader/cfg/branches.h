// Expresses branches to labels with what NIR has: falling off the end of a list, break and
// continue.
//
// At any point, one label is the fall-through label: control gets there by falling off the end of
// each open list. A branch to any other label is emitted as a break, and stays pending. Only when a
// label or a loop is closed does it become clear which loop such a break leaves: the loop itself,
// or a loop of one trip that is then put around the code before the label. A break that is bound
// for a label further out sets a flag, and a test after the loop sends it on.
#pragma once

#include <cstddef>
#include <span>

#include "spirv/reader/cfg/block_emitter.h"

namespace nirvana::spirv {

/// A place that branches lead to: the start of a block, or the next trip of a loop.
struct Label {
  const FlowNode* node = nullptr;
  /// Whether the code being emitted may branch to it.
  bool is_open = false;
  /// The number of pending jumps that are bound for it.
  uint32_t jump_count = 0;
};

/// An edge of NIR's graph, with the values for the phis of the label that it is bound for.
struct Arrival {
  Block* from;
  PhiValues values;
};

class Branches {
 public:
  explicit Branches(const FlowContext& context)
      : context_(context), b_(context.builder), jumps_(context.arena), arrivals_(context.arena) {}

  /// Null if falling off the open lists ends the function.
  Label* fall_through_label() const { return fall_through_label_; }
  void set_fall_through_label(Label* label) { fall_through_label_ = label; }
  /// Stands for this moment. Closing a label or a loop settles the jumps since its own mark.
  size_t jump_mark() const { return jumps_.size(); }

  // Ending the current list

  /// Lets the list end without a jump, with these values for the fall-through label.
  void fall_through(PhiValues values) {
    ends_in_jump_ = false;
    falling_values_ = values;
  }
  /// Falls through if that leads to the label, and jumps if not.
  void branch(Label& label, PhiValues values);
  void jump(Label& label, PhiValues values);
  /// Emits a return or a halt. A return at the function's end is left out.
  void leave_function(JumpKind kind);

  bool ends_in_jump() const { return ends_in_jump_; }
  /// What the last fall_through() was given.
  PhiValues falling_values() const { return falling_values_; }

  // Making phis: first add the edges that meet in a block, and then join them.

  void add_arrival(Arrival arrival) { arrivals_.push_back(arrival); }
  /// Adds the end of the current list, unless that is a jump.
  void add_fall_through();
  /// Turns the pending jumps to the label into continues, and adds them.
  void add_continues(Label& label, size_t jump_mark);
  /// Returns the values for the label that hold in the block, with phis where the arrivals differ.
  PhiValues join_arrivals(Block& block, const Label* label);
  /// Makes the arrivals sources of the phis that a loop's header already has.
  void join_arrivals_at_header(std::span<Def* const> header_phis);

  // Closing loops

  /// Puts the code after `start` in a loop of one trip, so that its breaks have a loop to leave.
  void wrap_in_loop(Block& start, size_t jump_mark);
  /// Moves the builder to after the loop, and sends each of the loop's breaks on to its label.
  void leave_loop(Loop& loop, size_t jump_mark);

  /// Whether NIR's graph has a path that SPIR-V's lacks. No invocation takes it, but a value may no
  /// longer dominate its uses because of it.
  bool has_false_paths() const { return has_false_paths_; }
  void note_false_paths() { has_false_paths_ = true; }

  /// The shapes of the values that travel to the label.
  std::span<const Shape> phi_shapes(const Label* label) const {
    if (!label || !label->node->has_phis) return {};
    return context_.emitter.phi_shapes(*label->node);
  }

 private:
  struct PendingJump {
    Jump* jump;
    Label* label;
    PhiValues values;
  };

  Def* flag_for(Block& block, std::span<const PendingJump> breaks, const Label& label);

  const FlowContext& context_;
  Builder& b_;
  ArenaVector<PendingJump> jumps_;
  ArenaVector<Arrival> arrivals_;
  Label* fall_through_label_ = nullptr;
  PhiValues falling_values_ = nullptr;
  bool ends_in_jump_ = false;
  bool has_false_paths_ = false;
};

}  // namespace nirvana::spirv
