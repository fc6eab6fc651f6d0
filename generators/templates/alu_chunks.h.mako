<%!
from alu_code import codec, declare_sources, vector_kernels
KERNELS = vector_kernels()
%>
// One chunk of lanes of each ALU operation that has a vector kernel.
#pragma once

#include "exec/mask.h"
#include "nir/eval/encoding.h"
#include "nirvana/opcodes.h"

namespace nirvana::exec::chunks {

using namespace arithmetic;
% for form, *_ in KERNELS:

struct ${form.name} {
  static constexpr int kBits = ${form.bits};
  static constexpr size_t kResults = ${form.result_words};
  static constexpr size_t kSources = ${len(form.source_words)};

  static void compute(uint32_t* __restrict low, [[maybe_unused]] uint32_t* __restrict high,
                      ${", ".join(f"const uint32_t* __restrict {word}" for word in form.source_words)}) {
#pragma GCC unroll 1
    for (uint32_t lane = 0; lane < kChunkLanes; ++lane) {
% for line in declare_sources(form.op, form.fetch):
      ${line}
% endfor
      const auto result = ${codec(form.op.output)}::encode(${form.op.meaning});
      low[lane] = static_cast<uint32_t>(result);
% if form.result_words == 2:
      high[lane] = static_cast<uint32_t>(result >> 32);
% endif
    }
  }
};
% endfor

}  // namespace nirvana::exec::chunks

namespace nirvana::exec {

template <typename... Chunks>
struct ChunkList {};
using AluChunks = ChunkList<${", ".join(f"chunks::{form.name}" for form, *_ in KERNELS)}>;

/// The place in AluChunks of an operation at a width, or -1.
inline int alu_chunk_index(Op op, unsigned bits) {
  switch (static_cast<unsigned>(op) * 128 + bits) {
% for index, forms in enumerate(KERNELS):
% for form in forms:
    case static_cast<unsigned>(Op::${form.op.name}) * 128 + ${form.bits}:
% endfor
      return ${index};
% endfor
    default: return -1;
  }
}

}  // namespace nirvana::exec
