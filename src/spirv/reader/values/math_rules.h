// Which math flags the ALU operations for an instruction get.
//
// A handler calls one of these before it emits the instruction's own arithmetic, and the flags last
// until the instruction ends. A width of floats has defaults, which come from the execution modes.
// The decorations of the result add to them, but for FPFastMathMode, which replaces them.
#pragma once

#include "spirv/reader/translator.h"

namespace nirvana::spirv {

/// The flags that keep what an FPFastMathMode mask does not permit to change.
MathFlags float_rules_of(uint32_t fast_math_mode);
/// The flags of a result that is decorated FPFastMathMode, in place of the defaults.
[[gnu::cold]] MathFlags fast_math_rules(Translator& t, Id result, MathFlags defaults);

inline void follow_float_rules(Translator& t, const op::Head& in, unsigned bits) {
  constexpr MathFlags kOfIntegers = MathFlags::no_signed_wrap | MathFlags::no_unsigned_wrap;
  MathFlags rules = t.shader().info().float_rules[bits / 32];
  if (t.ids().has_fast_math_mode(in.result)) rules = fast_math_rules(t, in.result, rules);
  t.builder().set_math_flags(rules | (t.ids().math_flags(in.result) & ~kOfIntegers));
}

inline void follow_integer_rules(Translator& t, const op::Head& in) {
  t.builder().set_math_flags(t.ids().math_flags(in.result) & kMathPermissions);
}

/// One of those two, if the result's type is of floats or of integers.
inline void follow_rules(Translator& t, const op::Head& in, const SpirvType& type) {
  if (type.number == Number::real) follow_float_rules(t, in, type.shape.bits);
  if (type.number == Number::integer) follow_integer_rules(t, in);
}

}  // namespace nirvana::spirv
