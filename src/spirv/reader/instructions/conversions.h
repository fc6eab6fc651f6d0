#pragma once

#include "spirv/reader/translator.h"

namespace nirvana::spirv {

/// How a conversion instruction reads its operand and makes its result.
struct Conversion {
  /// These two have no width.
  AluType from = AluType::invalid;
  AluType to = AluType::invalid;
  RoundingMode rounding = RoundingMode::undefined;
  bool saturates = false;
};

RoundingMode rounding_mode_of(uint32_t fp_rounding_mode);
/// Converts to a number of that width. Neither side may be bfloat16 or an 8-bit float.
Def* convert(Builder& b, const Operand& source, const Conversion& conversion, unsigned bits);

}  // namespace nirvana::spirv
