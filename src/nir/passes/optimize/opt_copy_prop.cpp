#include "nir/passes/optimize/rules.h"

namespace nirvana {
namespace {

Operand source_of_component(const Alu& copy, unsigned component) {
  if (copy.op() == Op::mov) return copy.operand(0).channel(component);
  return {copy.src(component), copy.srcs()[component].swizzle(), 1};
}

/// What some components of the copy are copies of. Empty if they come from several values.
Operand look_through(const Alu& copy, Swizzle picks, unsigned count) {
  Def* source = source_of_component(copy, picks[0]).def();
  Swizzle swizzle = count == 1 ? Swizzle::splat(0) : Swizzle();
  for (unsigned i = 0; i < count; ++i) {
    const Operand component = source_of_component(copy, picks[i]);
    if (component.def() != source) return {};
    swizzle.set(i, component.swizzle()[0]);
  }
  return {source, swizzle, count};
}

/// A mov of a vec's components is a vec of their sources.
Def* bypass_vec(Builder& b, const Alu& mov) {
  const Operand operand = mov.operand(0);
  const Alu* vector = operand.def()->as<Alu>();
  if (!vector || !is_vec(vector->op())) return nullptr;
  Operand parts[kMaxComponents];
  for (unsigned i = 0; i < operand.components(); ++i) {
    parts[i] = source_of_component(*vector, operand.swizzle()[i]);
  }
  return b.vec(std::span(parts, operand.components()));
}

}  // namespace

Rewrite propagate_copy(Builder& b, Alu& copy) {
  Def& value = *copy.def();
  const Operand whole = look_through(copy, Swizzle(), value.components());
  if (whole.def() && whole.is_whole()) return whole.def();

  bool progress = false;
  for (Src& use : value.uses()) {
    Alu* user = use.user() ? use.user()->as<Alu>() : nullptr;
    if (!user) continue;
    const auto place = static_cast<unsigned>(&use - user->srcs().data());
    const Operand source = look_through(copy, use.swizzle(), user->operand(place).components());
    if (!source.def()) continue;
    user->set_operand(place, source);
    progress = true;
  }
  if (!value.is_used()) return Rewrite::removed();
  if (Def* vector = copy.op() == Op::mov ? bypass_vec(b, copy) : nullptr) return vector;
  return progress ? Rewrite::changed() : nullptr;
}

}  // namespace nirvana
