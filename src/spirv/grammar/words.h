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

[[noreturn, gnu::cold]] void refuse_too_few_operands();
inline void require_words(size_t count, size_t least) {
  if (count < least) [[unlikely]] {
    refuse_too_few_operands();
  }
}

namespace op {

/// What comes before an instruction's operands. An id is zero if the opcode has no such word.
struct Head {
  spv::Op opcode;
  Id result_type;
  Id result;
};

/// `result_words` is 1 if the opcode has a result, and 2 if it has a result type as well.
inline Head head_at(const uint32_t* at, unsigned result_words) {
  return {opcode_at(at), result_words == 2 ? at[1] : 0, result_words != 0 ? at[result_words] : 0};
}

}  // namespace op
}  // namespace nirvana::spirv
