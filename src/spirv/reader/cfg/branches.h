// Branches to labels, in terms of what NIR has: falling off a list's end, break and continue.
//
// At any point one label is natural: control gets there by falling off the end of each open list.
// A branch to any other is a break. Only when a label or a loop is closed does it become clear
// which loop those break from: the loop itself, or a one-trip loop that is then put around the code
// before the label. Breaks that are bound for a label further out set a flag, and go on from there.
#pragma once

#include <cstddef>
#include <span>

#include "spirv/reader/cfg/phis.h"

namespace nirvana::spirv {

/// An edge of NIR's graph, with the values for the phis of the label that it is bound for.
struct Arrival {
  Block* from;
  PhiValues values;
};

class Branches {
 public:
  explicit Branches(Translator& t)
      : t_(t), b_(t.builder()), jumps_(t.scratch), arrivals_(t.scratch) {}

  /// Null at the function's end.
  Label* natural() const { return natural_; }
  void set_natural(Label* label) { natural_ = label; }
  /// Marks where the jumps start that a label or a loop must settle when it is closed.
  size_t mark() const { return jumps_.size(); }

  /// How the current list ends: with a jump, or with the values for the natural label.
  bool has_jumped() const { return has_jumped_; }
  PhiValues values() const { return values_; }
  void fall(PhiValues values) {
    has_jumped_ = false;
    values_ = values;
  }
  void branch(Label& label, PhiValues values);
  /// As branch(), but with a jump even to the natural label.
  void jump(Label& label, PhiValues values);
  /// A return or a halt. At the function's end the first is left out.
  void leave(JumpKind kind);

  /// Notes the current list's end, unless it is a jump, for the next join().
  void add_fall();
  void add(Arrival arrival) { arrivals_.push_back(arrival); }
  /// Makes the jumps to the label continues, and notes them likewise.
  void add_continues(Label& label, size_t mark);
  /// The values in a block that the noted edges lead to, with phis where they differ.
  PhiValues join(Block& block, const Label* label);
  /// Gives the noted edges to a loop header's phis.
  void join(std::span<Def* const> header_phis);

  /// Puts the code after `start` in a loop that runs once, so that its jumps have one to leave.
  void wrap_in_loop(Block& start, size_t mark);
  /// Goes on after a loop, from where each of its breaks is sent on to its label.
  void leave_loop(Loop& loop, size_t mark);

  /// Whether NIR's graph has got a path that the module's lacks, which may break dominance.
  bool has_false_paths() const { return has_false_paths_; }
  void note_false_paths() { has_false_paths_ = true; }

 private:
  struct PendingJump {
    Jump* jump;
    Label* label;
    PhiValues values;
  };

  std::span<const Shape> shapes_of(const Label* label) {
    return label ? phi_shapes(t_, *label->block) : std::span<const Shape>();
  }
  Def* flag_for(Block& block, std::span<const PendingJump> exits, const Label& label);

  Translator& t_;
  Builder& b_;
  ArenaVector<PendingJump> jumps_;
  ArenaVector<Arrival> arrivals_;
  Label* natural_ = nullptr;
  PhiValues values_ = nullptr;
  bool has_jumped_ = false;
  bool has_false_paths_ = false;
};

}  // namespace nirvana::spirv
