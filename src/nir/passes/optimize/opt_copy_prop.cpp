#include "nir/passes/optimize/rules.h"

namespace nirvana {
namespace {

/// What some components of the copy are copies of. Empty if they come from several values.
Operand look_through(Alu& copy, Swizzle picks, unsigned count) {
  if (copy.op() == Op::mov) {
    return Operand(copy.src(0), copy.srcs()[0].swizzle(), count).swizzled(picks, count);
  }
  const std::span<Src> parts = copy.srcs();
  Def* source = parts[picks[0]].def();
  Swizzle swizzle;
  for (unsigned i = 0; i < count; ++i) {
    if (parts[picks[i]].def() != source) return {};
    swizzle.set(i, parts[picks[i]].swizzle()[0]);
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
    parts[i] = vector->operand(operand.swizzle()[i]);
  }
  return b.vec(std::span(parts, operand.components()));
}

}  // namespace

bool read_through_copy(Alu& user, unsigned source) {
  const Operand operand = user.operand(source);
  const Operand original =
      look_through(*operand.def()->as<Alu>(), operand.swizzle(), operand.components());
  if (!original.def()) return false;
  user.set_operand(source, operand.components() == 1 ? original.splat(1) : original);
  return true;
}

Def* simplify_copy(Builder& b, Alu& copy) {
  const Operand whole = look_through(copy, Swizzle(), copy.def()->components());
  if (whole.def() && whole.is_whole()) return whole.def();
  return copy.op() == Op::mov ? bypass_vec(b, copy) : nullptr;
}

}  // namespace nirvana
