#include "nir/passes/optimize/rules.h"

namespace nirvana {
namespace {

Operand source_of_component(Alu& copy, unsigned component) {
  if (copy.op() == Op::mov) return copy.operand(0).channel(component);
  return {copy.src(component), copy.srcs()[component].swizzle(), 1};
}

/// What some components of the copy are copies of. Empty if they come from several values.
Operand look_through(Alu& copy, Swizzle picks, unsigned count) {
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
Def* bypass_vec(Builder& b, Alu& mov) {
  const Operand operand = mov.operand(0);
  Alu* vector = operand.def()->as<Alu>();
  if (!vector || !is_vec(vector->op())) return nullptr;
  Operand parts[kMaxComponents];
  for (unsigned i = 0; i < operand.components(); ++i) {
    parts[i] = source_of_component(*vector, operand.swizzle()[i]);
  }
  return b.vec(std::span(parts, operand.components()));
}

}  // namespace

bool read_through_copy(Alu& user, unsigned source) {
  const Operand operand = user.operand(source);
  const Operand original =
      look_through(*operand.def()->as<Alu>(), operand.swizzle(), operand.components());
  if (original.def()) user.set_operand(source, original);
  return original.def() != nullptr;
}

Def* simplify_copy(Builder& b, Alu& copy) {
  const Operand whole = look_through(copy, Swizzle(), copy.def()->components());
  if (whole.def() && whole.is_whole()) return whole.def();
  return copy.op() == Op::mov ? bypass_vec(b, copy) : nullptr;
}

}  // namespace nirvana
