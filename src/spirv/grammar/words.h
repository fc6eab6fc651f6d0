// The words of a module and of its instructions (SPIR-V specification, 2.3 "Physical Layout").
#pragma once

#include <cstdint>
#include <span>

#include "spirv/grammar/grammar.h"

namespace nirvana::spirv {

using Id = uint32_t;
using Words = std::span<const uint32_t>;

// An instruction's first word holds its opcode, and its length in words.
inline spv::Op opcode_at(const uint32_t* at) { return static_cast<spv::Op>(*at & 0xffff); }
inline uint32_t length_at(const uint32_t* at) { return *at >> 16; }

namespace op {

/// What comes before an instruction's operands. An id is zero if the opcode has no such word.
struct Head {
  spv::Op opcode;
  Id result_type;
  Id result;
};

}  // namespace op
}  // namespace nirvana::spirv
