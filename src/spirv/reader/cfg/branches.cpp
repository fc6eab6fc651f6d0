#include "spirv/reader/cfg/branches.h"

#include <algorithm>

namespace nirvana::spirv {

void Branches::branch(Label& label, PhiValues values) {
  if (&label == natural_) {
    fall(values);
  } else {
    jump(label, values);
  }
}

void Branches::jump(Label& label, PhiValues values) {
  require(label.is_open, "a branch leads into or out of a construct, past its merge block");
  jumps_.push_back({b_.jump(JumpKind::break_), &label, values});
  ++label.jump_count;
  has_jumped_ = true;
}

void Branches::leave(JumpKind kind) {
  if (!natural_ && kind == JumpKind::return_) return fall(nullptr);
  b_.jump(kind);
  has_jumped_ = true;
}

void Branches::add_fall() {
  if (!has_jumped_) add({b_.block(), values_});
}

void Branches::add_continues(Label& label, size_t mark) {
  if (label.jump_count == 0) return;
  label.jump_count = 0;
  size_t kept = mark;
  for (size_t i = mark; i < jumps_.size(); ++i) {
    const PendingJump pending = jumps_[i];
    if (pending.label != &label) {
      jumps_[kept++] = pending;
      continue;
    }
    Block* block = pending.jump->block();
    Builder there(Cursor::end_of(*block));
    there.set_source_location(pending.jump->source_location());
    pending.jump->remove();
    there.jump(JumpKind::continue_);
    add({block, pending.values});
  }
  while (jumps_.size() > kept) jumps_.pop_back();
}

PhiValues Branches::join(Block& block, const Label* label) {
  const std::span<const Arrival> arrivals = arrivals_;
  arrivals_.clear();
  if (std::ranges::none_of(arrivals, &Arrival::values)) return nullptr;
  if (arrivals.size() == 1) return arrivals[0].values;

  const std::span<const Shape> shapes = shapes_of(label);
  Def** joined = t_.scratch.uninitialized<Def*>(shapes.size());
  for (size_t i = 0; i < shapes.size(); ++i) {
    const auto value = [&](const Arrival& arrival) {
      return arrival.values ? arrival.values[i] : nullptr;
    };
    joined[i] = value(arrivals[0]);
    if (std::ranges::all_of(arrivals,
                            [&](const Arrival& other) { return value(other) == joined[i]; }))
      continue;
    Phi* phi = b_.phi(block, shapes[i]);
    Def* undefined = nullptr;
    for (const Arrival& arrival : arrivals) {
      if (!arrival.values && !undefined) undefined = b_.undef(shapes[i]);
      phi->add_src(arrival.from, arrival.values ? arrival.values[i] : undefined);
    }
    joined[i] = phi->def();
  }
  return joined;
}

void Branches::join(std::span<Def* const> header_phis) {
  for (size_t i = 0; i < header_phis.size(); ++i) {
    for (const Arrival& arrival : arrivals_) {
      Def* value = arrival.values ? arrival.values[i] : b_.undef(header_phis[i]->shape());
      header_phis[i]->as<Phi>()->add_src(arrival.from, value);
    }
  }
  arrivals_.clear();
}

void Branches::wrap_in_loop(Block& start, size_t mark) {
  if (!has_jumped_) jump(*natural_, values_);
  b_.set_cursor(Cursor::end_of(start));
  Loop* loop = b_.push_loop();
  move_range(Cursor::after(*loop), Cursor::end_of(*loop->list()), Cursor::end_of(loop->body()));
  leave_loop(*loop, mark);
}

Def* Branches::flag_for(Block& block, std::span<const PendingJump> exits, const Label& label) {
  Phi* flag = b_.phi(block, {1, 1});
  for (const PendingJump& exit : exits)
    flag->add_src(exit.jump->block(), b_.imm_bool(exit.label == &label));
  return flag->def();
}

void Branches::leave_loop(Loop& loop, size_t mark) {
  const std::span<PendingJump> exits = t_.scratch.copy(std::span(jumps_).subspan(mark));
  while (jumps_.size() > mark) --jumps_.pop_back().label->jump_count;
  b_.pop(&loop);
  fall(nullptr);
  if (exits.empty()) return;

  struct Way {
    Label* label;
    PhiValues values;
    Def* flag;
  };
  ArenaVector<Way> ways(t_.scratch);
  for (const PendingJump& exit : exits) {
    if (std::ranges::count(ways, exit.label, &Way::label) != 0) continue;
    t_.expand(exits.size());
    ways.push_back({exit.label});
    // The last way needs no flag, and the natural one needs no jump.
    if (ways.size() > 1 && ways[ways.size() - 2].label == natural_)
      std::swap(ways[ways.size() - 2], ways.back());
  }

  Block& after = *loop.block_after();
  for (Way& way : ways) {
    for (const PendingJump& exit : exits)
      add({exit.jump->block(), exit.label == way.label ? exit.values : nullptr});
    way.values = join(after, way.label);
    if (&way != &ways.back()) way.flag = flag_for(after, exits, *way.label);
  }
  for (const Way& way : ways) {
    If* guard = way.flag ? b_.push_if(way.flag) : nullptr;
    branch(*way.label, way.values);
    if (guard) b_.pop(guard);
    has_false_paths_ |= guard != nullptr;
  }
}

}  // namespace nirvana::spirv
