// The functions that NIR has no operation for, in terms of those that it has.
#pragma once

#include "nirvana/builder.h"

namespace nirvana::spirv {

/// x * y + z. It is fused only if the builder's flags allow that.
Def* multiply_add(Builder& b, const Operand& x, const Operand& y, const Operand& z);
Def* times(Builder& b, const Operand& x, double factor);
Def* copy_sign(Builder& b, const Operand& magnitude, const Operand& sign);

Def* exponential(Builder& b, const Operand& x);
Def* logarithm(Builder& b, const Operand& x);
Def* tangent(Builder& b, const Operand& x);
Def* arc_sine(Builder& b, const Operand& x);
Def* arc_cosine(Builder& b, const Operand& x);
Def* arc_tangent(Builder& b, const Operand& x);
Def* arc_tangent2(Builder& b, const Operand& y, const Operand& x);
Def* hyperbolic_sine(Builder& b, const Operand& x);
Def* hyperbolic_cosine(Builder& b, const Operand& x);
Def* hyperbolic_tangent(Builder& b, const Operand& x);
Def* area_sine(Builder& b, const Operand& x);
Def* area_cosine(Builder& b, const Operand& x);
Def* area_tangent(Builder& b, const Operand& x);
/// What is left of x without its whole part, with the sign of x.
Def* fraction(Builder& b, const Operand& x);

Def* length(Builder& b, const Operand& x);
Def* normalize(Builder& b, const Operand& x);
Def* cross(Builder& b, const Operand& x, const Operand& y);
Def* reflect(Builder& b, const Operand& incident, const Operand& normal);
Def* refract(Builder& b, const Operand& incident, const Operand& normal, const Operand& ratio);
Def* smooth_step(Builder& b, const Operand& low, const Operand& high, const Operand& x);

/// These give 32 bits, and the operand's width for zero.
Def* leading_zeros(Builder& b, const Operand& x);
Def* trailing_zeros(Builder& b, const Operand& x);

}  // namespace nirvana::spirv
