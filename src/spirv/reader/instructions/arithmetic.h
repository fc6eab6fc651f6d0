#pragma once

#include "spirv/reader/translator.h"

namespace nirvana::spirv {

/// Defines the result as that operation on the operands, all of the result's type.
void define_closed(Translator& t, const Instruction& in, Op op);

/// What a test of floats must keep, since a shader may well be looking for such values.
inline constexpr MathFlags kKeepSpecialValues = MathFlags::preserve_inf | MathFlags::preserve_nan;

inline void keep(Builder& b, MathFlags flags) { b.set_math_flags(b.math_flags() | flags); }

}  // namespace nirvana::spirv
