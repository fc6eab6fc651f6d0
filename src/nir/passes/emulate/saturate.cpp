#include "nir/passes/emulate/emulate.h"
#include "nir/passes/exact_math.h"
#include "nirvana/pass.h"

namespace nirvana {
namespace {

bool is_splat(const Operand& operand, double value) {
  for (unsigned i = 0; i < operand.components(); ++i) {
    if (operand.constant(i) != float_to_bits(value, operand.bits())) return false;
  }
  return true;
}

/// Takes a min or a max with that bound, and returns its other operand. Empty for anything else.
Operand bounded_operand(Alu* alu, Op op, double bound) {
  if (!alu || alu->op() != op) return {};
  if (is_splat(alu->operand(1), bound)) return alu->operand(0);
  return is_splat(alu->operand(0), bound) ? alu->operand(1) : Operand();
}

/// Matches a min of a max, or a max of a min, that clamps from `low` to 1.
Def* fuse_clamp(Builder& b, Alu& outer, Op saturation, double low) {
  const bool raises_first = outer.op() == Op::fmin;
  const Operand middle =
      bounded_operand(&outer, raises_first ? Op::fmin : Op::fmax, raises_first ? 1 : low);
  Alu* inner = middle.def() ? middle.def()->as<Alu>() : nullptr;
  const Operand value =
      bounded_operand(inner, raises_first ? Op::fmax : Op::fmin, raises_first ? low : 1);
  if (!value.def()) return nullptr;
  // A min that comes first turns NaN into one, where saturation gives the lower bound.
  const MathFlags flags = outer.math_flags() | inner->math_flags();
  if (!raises_first && has(flags, MathFlags::exact | MathFlags::preserve_nan)) return nullptr;
  b.set_math_flags(flags);
  return b.alu(saturation, {value.swizzled(middle.swizzle(), middle.components())});
}

void set_lacks_saturation(Shader& shader, bool lacks) {
  shader.set_lacks(Op::fsat, lacks);
  shader.set_lacks(Op::fsat_signed, lacks);
}

}  // namespace

bool lower_saturate(Shader& shader) {
  set_lacks_saturation(shader, true);
  return rewrite<Alu>(shader, [](Builder& b, Alu& alu) -> Def* {
    if (alu.op() != Op::fsat && alu.op() != Op::fsat_signed) return nullptr;
    const ExactMath exact(b);
    const unsigned bits = alu.def()->bits();
    // The max comes first, so that NaN gives the lower bound.
    Def* raised = b.fmax(alu.operand(0), b.imm_float(alu.op() == Op::fsat ? 0 : -1, bits));
    return b.fmin(raised, b.imm_float(1, bits));
  });
}

bool opt_saturate(Shader& shader) {
  set_lacks_saturation(shader, false);
  return rewrite<Alu>(shader, [](Builder& b, Alu& alu) {
    Def* fused = fuse_clamp(b, alu, Op::fsat, 0);
    return fused ? fused : fuse_clamp(b, alu, Op::fsat_signed, -1);
  });
}

}  // namespace nirvana
