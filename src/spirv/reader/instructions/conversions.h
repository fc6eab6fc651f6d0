#pragma once

#include "spirv/reader/translator.h"

namespace nirvana::spirv {

/// How a conversion instruction reads its operand and makes its result.
struct Conversion {
  AluType from = AluType::invalid;  ///< Without a width, as is the next.
  AluType to = AluType::invalid;
  RoundingMode rounding = RoundingMode::undefined;
  bool saturates = false;
};

RoundingMode rounding_mode_of(uint32_t fp_rounding_mode);
/// Between numbers that the ALU has arithmetic for.
Def* convert(Builder& b, const Operand& source, const Conversion& conversion, unsigned bits);

}  // namespace nirvana::spirv
