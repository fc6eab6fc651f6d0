<%!
from alu_code import codec, declare_sources, widths
from alu_ops import ALU_OPS
%>
#include "nir/eval/alu_functions.h"

#include "nir/eval/encoding.h"

namespace nirvana {
namespace {

using namespace arithmetic;
% for op in ALU_OPS:

template <int kBits>
void evaluate_${op.name}(const uint64_t* in, uint64_t* out) {
% for line in declare_sources(op, lambda i: f"in[{i}]"):
  ${line}
% endfor
  const auto result = ${op.meaning};
% if op.output.size > 1:
  for (int index = 0; index < ${op.output.size}; ++index) {
    out[index] = ${codec(op.output)}::encode(result[index]);
  }
% else:
  *out = ${codec(op.output)}::encode(result);
% endif
}
% endfor

}  // namespace

const AluFunctions kAluFunctions[kOpCount] = {
% for op in ALU_OPS:
<% functions = [f"evaluate_{op.name}<0>" if not widths(op) else
                f"evaluate_{op.name}<{bits}>" if bits in widths(op) else "nullptr"
                for bits in (8, 16, 32, 64)] %>\
    {{${", ".join(functions)}}, ${str(op.rounded).lower()}},
% endfor
};

}  // namespace nirvana
