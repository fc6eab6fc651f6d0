#include "spirv/reader/cfg/branches.h"

#include <algorithm>
#include <utility>

#include "util/error.h"

namespace nirvana::spirv {

void Branches::branch(Label& label, PhiValues values) {
  if (&label == fall_through_label_) {
    fall_through(values);
  } else {
    jump(label, values);
  }
}

void Branches::jump(Label& label, PhiValues values) {
  if (!label.is_open)
    fail(ErrorKind::invalid, "a branch leads into or out of a construct, past its merge block");
  jumps_.push_back({b_.jump(JumpKind::break_), &label, values});
  ++label.jump_count;
  ends_in_jump_ = true;
}

void Branches::leave_function(JumpKind kind) {
  if (!fall_through_label_ && kind == JumpKind::return_) return fall_through(nullptr);
  b_.jump(kind);
  ends_in_jump_ = true;
}

void Branches::add_fall_through() {
  if (!ends_in_jump_) add_arrival({b_.block(), falling_values_});
}

void Branches::add_continues(Label& label, size_t jump_mark) {
  if (label.jump_count == 0) return;
  label.jump_count = 0;
  size_t kept = jump_mark;
  for (size_t i = jump_mark; i < jumps_.size(); ++i) {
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
    add_arrival({block, pending.values});
  }
  while (jumps_.size() > kept) jumps_.pop_back();
}

PhiValues Branches::join_arrivals(Block& block, const Label* label) {
  const std::span<const Arrival> arrivals = arrivals_;
  arrivals_.clear();
  if (std::ranges::none_of(arrivals, &Arrival::values)) return nullptr;
  if (arrivals.size() == 1) return arrivals[0].values;

  const std::span<const Shape> shapes = phi_shapes(label);
  Def** joined = context_.arena.uninitialized<Def*>(shapes.size());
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

void Branches::join_arrivals_at_header(std::span<Def* const> header_phis) {
  for (size_t i = 0; i < header_phis.size(); ++i) {
    for (const Arrival& arrival : arrivals_) {
      Def* value = arrival.values ? arrival.values[i] : b_.undef(header_phis[i]->shape());
      header_phis[i]->as<Phi>()->add_src(arrival.from, value);
    }
  }
  arrivals_.clear();
}

void Branches::wrap_in_loop(Block& start, size_t jump_mark) {
  if (!ends_in_jump_) jump(*fall_through_label_, falling_values_);
  b_.set_cursor(Cursor::end_of(start));
  Loop* loop = b_.push_loop();
  move_range(Cursor::after(*loop), Cursor::end_of(*loop->list()), Cursor::end_of(loop->body()));
  leave_loop(*loop, jump_mark);
}

/// A phi that is true if the break that led to the block is bound for the label.
Def* Branches::flag_for(Block& block, std::span<const PendingJump> breaks, const Label& label) {
  Phi* flag = b_.phi(block, {1, 1});
  for (const PendingJump& exit : breaks)
    flag->add_src(exit.jump->block(), b_.imm_bool(exit.label == &label));
  return flag->def();
}

void Branches::leave_loop(Loop& loop, size_t jump_mark) {
  const std::span<PendingJump> breaks = context_.arena.copy(std::span(jumps_).subspan(jump_mark));
  while (jumps_.size() > jump_mark) --jumps_.pop_back().label->jump_count;
  b_.pop(&loop);
  fall_through(nullptr);
  if (breaks.empty()) return;

  /// A label that some of the breaks are bound for.
  struct Route {
    Label* label;
    PhiValues values;
    Def* flag;
  };
  ArenaVector<Route> routes(context_.arena);
  for (const PendingJump& exit : breaks) {
    if (std::ranges::count(routes, exit.label, &Route::label) != 0) continue;
    routes.push_back({exit.label});
    // The last route needs no flag. The fall-through label is kept there, since it needs no jump.
    if (routes.size() > 1 && routes[routes.size() - 2].label == fall_through_label_)
      std::swap(routes[routes.size() - 2], routes.back());
  }

  Block& after = *loop.block_after();
  for (Route& route : routes) {
    for (const PendingJump& exit : breaks)
      add_arrival({exit.jump->block(), exit.label == route.label ? exit.values : nullptr});
    route.values = join_arrivals(after, route.label);
    if (&route != &routes.back()) route.flag = flag_for(after, breaks, *route.label);
  }
  for (const Route& route : routes) {
    If* guard = route.flag ? b_.push_if(route.flag) : nullptr;
    branch(*route.label, route.values);
    if (guard) b_.pop(guard);
    has_false_paths_ |= guard != nullptr;
  }
}

}  // namespace nirvana::spirv
