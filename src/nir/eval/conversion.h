// The meaning of the intrinsic convert_alu_types.
#pragma once

#include <cstdint>

#include "nirvana/opcode_info.h"

namespace nirvana {

/// Converts one component between two sized types, each a float or an integer. The value and the
/// result are zero-extended bits. Without a rounding mode, a float result is the nearest and an
/// integer is truncated. A float always saturates to an integer, and NaN gives zero.
uint64_t convert_number(uint64_t value, AluType from, AluType to, RoundingMode rounding,
                        bool saturate);

}  // namespace nirvana
