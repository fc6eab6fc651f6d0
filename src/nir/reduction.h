#pragma once

#include <limits>

#include "nirvana/opcode_info.h"
#include "nirvana/shape.h"
#include "util/error.h"

namespace nirvana {

/// What a reduction of no values gives.
inline uint64_t identity_of(Op op, unsigned bits) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  switch (op) {
    case Op::iadd:
    case Op::fadd:
    case Op::umax:
    case Op::ior:
    case Op::ixor: return 0;
    case Op::imul: return 1;
    case Op::iand:
    case Op::umin: return low_bits(bits);
    case Op::imin: return low_bits(bits - 1);
    case Op::imax: return uint64_t{1} << (bits - 1);
    case Op::fmul: return float_to_bits(1, bits);
    case Op::fmin: return float_to_bits(kInfinity, bits);
    case Op::fmax: return float_to_bits(-kInfinity, bits);
    default: fail(ErrorKind::invalid, "{} is no operation for a reduction", name_of(op));
  }
}

}  // namespace nirvana
