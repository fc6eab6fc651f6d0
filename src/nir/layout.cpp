#include "nir/layout.h"

#include <algorithm>

namespace nirvana {

void ByteOffset::add_scaled(Builder& b, const Operand& index, uint32_t stride, unsigned bits) {
  if (stride == 0) return;
  if (const std::optional<uint64_t> known = index.constant()) {
    constant_ += static_cast<uint64_t>(sign_extend(*known, index.bits())) * stride;
    return;
  }
  Def* scaled = b.imul_imm(index.bits() == bits ? index : b.i2i(index, bits), stride);
  variable_ = variable_ ? b.iadd(variable_, scaled) : scaled;
  alignment_ = std::min(alignment_, stride & -stride);
}

}  // namespace nirvana
