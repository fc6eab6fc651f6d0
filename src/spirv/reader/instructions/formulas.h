// The functions that NIR has no operation for, in terms of those that it has. Each must be as exact
// as the Vulkan specification asks in "Precision and Operation of SPIR-V Instructions".
#pragma once

#include "nirvana/builder.h"

namespace nirvana::spirv {

/// x * y + z. It is fused only if the builder's flags allow that.
Def* multiply_add(Builder& b, const Operand& x, const Operand& y, const Operand& z);
Def* fmul_imm(Builder& b, const Operand& x, double factor);
Def* copy_sign(Builder& b, const Operand& magnitude, const Operand& sign);

Def* emit_exp(Builder& b, const Operand& x);
Def* emit_log(Builder& b, const Operand& x);
Def* emit_tan(Builder& b, const Operand& x);
Def* emit_asin(Builder& b, const Operand& x);
Def* emit_acos(Builder& b, const Operand& x);
Def* emit_atan(Builder& b, const Operand& x);
Def* emit_atan2(Builder& b, const Operand& y, const Operand& x);
Def* emit_sinh(Builder& b, const Operand& x);
Def* emit_cosh(Builder& b, const Operand& x);
Def* emit_tanh(Builder& b, const Operand& x);
Def* emit_asinh(Builder& b, const Operand& x);
Def* emit_acosh(Builder& b, const Operand& x);
Def* emit_atanh(Builder& b, const Operand& x);
/// The fraction that Modf gives: x without its whole part, with the sign of x.
Def* modf_fraction(Builder& b, const Operand& x);

Def* length(Builder& b, const Operand& x);
Def* normalize(Builder& b, const Operand& x);
Def* cross(Builder& b, const Operand& x, const Operand& y);
Def* reflect(Builder& b, const Operand& incident, const Operand& normal);
Def* refract(Builder& b, const Operand& incident, const Operand& normal, const Operand& ratio);
Def* smooth_step(Builder& b, const Operand& low, const Operand& high, const Operand& x);

/// The result has 32 bits. For an operand of zero, it is the operand's width.
Def* leading_zeros(Builder& b, const Operand& x);
Def* trailing_zeros(Builder& b, const Operand& x);

}  // namespace nirvana::spirv
