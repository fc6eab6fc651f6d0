#pragma once

#include <cstdint>

#include "nirvana/opcodes.h"

namespace nirvana {

/// Computes one component of an operation, or all of one that has fixed sizes.
using AluFunction = void (*)(const uint64_t* in, uint64_t* out);

struct AluFunctions {
  /// For 8, 16, 32 and 64 bits. Null where the operation has no such form.
  AluFunction by_width[4];
  bool follows_rounding_mode;
};

/// Generated from the meanings in generators/alu_ops.py.
extern const AluFunctions kAluFunctions[kOpCount];

}  // namespace nirvana
