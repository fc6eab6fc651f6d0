#pragma once

#include <cstdint>

#include "nirvana/instr.h"

namespace nirvana {

/// Returns a bit for each component of the value that some use reads.
inline uint32_t components_read(const Def& value) {
  uint32_t mask = 0;
  for (const Src& use : value.uses()) {
    const Alu* user = use.user() ? use.user()->as<Alu>() : nullptr;
    if (!user) return low_bits(value.components());
    const ConstOperand operand = user->operand(&use - user->srcs().data());
    for (unsigned i = 0; i < operand.components(); ++i) mask |= 1U << operand.swizzle()[i];
  }
  return mask;
}

}  // namespace nirvana
