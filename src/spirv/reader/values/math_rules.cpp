#include "spirv/reader/values/math_rules.h"

namespace nirvana::spirv {

MathFlags float_rules_of(uint32_t fast_math_mode) {
  return has_bit(fast_math_mode, spv::FPFastMathMode::Fast)
             ? MathFlags::none
             : kFastMathRestrictions.flags_in(~fast_math_mode);
}

MathFlags fast_math_rules(Translator& t, Id result, MathFlags defaults) {
  const Annotation* mode = find(t.ids().annotations(result), spv::Decoration::FPFastMathMode);
  const MathFlags rules = mode ? float_rules_of(mode->operand()) : defaults;
  if (t.preamble().capabilities().float_controls2) return rules;
  // Before SPV_KHR_float_controls2, the mask had no bits that permit contraction and its like.
  return (rules & ~MathFlags::exact) | (defaults & MathFlags::exact);
}

}  // namespace nirvana::spirv
