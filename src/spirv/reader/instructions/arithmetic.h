#pragma once

#include "spirv/reader/translator.h"

namespace nirvana::spirv {

/// Defines the result as one ALU operation whose operands all have the result's type.
void define_componentwise(Translator& t, const op::Head& in, Op op, Words operands);

/// The flags of a comparison of floats. A shader that tests for infinities or NaNs must find them,
/// whatever its arithmetic may assume.
inline constexpr MathFlags kKeepSpecialValues = MathFlags::preserve_inf | MathFlags::preserve_nan;

inline void add_math_flags(Builder& b, MathFlags flags) {
  b.set_math_flags(b.math_flags() | flags);
}

}  // namespace nirvana::spirv
