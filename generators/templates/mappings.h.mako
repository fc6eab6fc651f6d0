<%!
import textwrap
from spirv_mappings import MAPPINGS
%>
// The tables between SPIR-V's enumerations and NIR's. generators/spirv_mappings.py is their source.
#pragma once

#include "nirvana/opcodes.h"
#include "spirv/grammar/grammar.h"
#include "spirv/grammar/mapping.h"
#include "spirv/grammar/operation_kinds.h"

namespace nirvana::spirv {
% for name, mapping in MAPPINGS.items():
<% spirv_type = f"spv::{mapping.spirv_type}" if mapping.spirv_type else "uint32_t" %>
% for line in textwrap.wrap(" ".join(mapping.doc.split()), 96):
/// ${line}
% endfor
inline constexpr auto ${name} = make_mapping<${spirv_type}, ${mapping.nir_type}>({
% for spirv, nir in mapping.cpp_rows():
    {${f"{spirv_type}::" if mapping.spirv_type else ""}${spirv}, ${nir}},
% endfor
});
% endfor

}  // namespace nirvana::spirv
