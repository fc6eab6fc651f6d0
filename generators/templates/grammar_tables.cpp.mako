<%!
from pathlib import Path
import spirv_grammar
%>\
<%
grammar = spirv_grammar.read(Path(arguments[0]))
capability_pool, extension_pool = {}, {}

def pooled(pool, names):
    """The start and the length of a run of these names in a pool of runs."""
    return f"{pool.setdefault(tuple(names), sum(map(len, pool)))}, {len(names)}"

def row(number, requirement):
    known = grammar.enums["Capability"]
    capabilities = list({known[name]: name for name in requirement.capabilities}.values())
    # Khronos' own extensions come first, since a writer takes the first.
    extensions = sorted(requirement.extensions, key=lambda name: name[4:8] not in ("KHR_", "EXT_"))
    minor = "kNoMinorVersion" if requirement.minor_version is None else requirement.minor_version
    return f"{number}, {pooled(capability_pool, capabilities)}, {pooled(extension_pool, extensions)}, {minor}"

requirements = {enum: [row(*item) for item in sorted(table.items())]
                for enum, table in grammar.requirements.items()}
%>
#include "spirv/grammar/requirement_rows.h"

namespace nirvana::spv {
% for enum in grammar.enums:

std::span<const Name> names_of(${enum}) {
  static constexpr Name kNames[] = {
% for number, name in grammar.names(enum).items():
      {${number}, "${"Op" if enum == "Op" else ""}${name}"},
% endfor
  };
  return kNames;
}
% endfor

std::span<const Name> names_of(Extension) {
  static constexpr Name kNames[] = {
% for number, name in enumerate(grammar.extensions()):
      {${number}, "${name}"},
% endfor
  };
  return kNames;
}

std::span<const Name> capability_aliases() {
  static constexpr Name kAliases[] = {
<% preferred = grammar.names("Capability") %>\
% for name, number in grammar.enums["Capability"].items():
% if name != preferred[number]:
      {${number}, "${name}"},
% endif
% endfor
  };
  return kAliases;
}

const Capability kCapabilityRuns[] = {
% for run in filter(None, capability_pool):
    ${" ".join(f"Capability::{name}," for name in run)}
% endfor
};

const Extension kExtensionRuns[] = {
% for run in filter(None, extension_pool):
    ${" ".join(f"Extension::{name}," for name in run)}
% endfor
};
% for enum, rows in requirements.items():

Requirement requirement_of(${enum} value) {
  static constexpr RequirementRow kRows[] = {
% for text in rows:
      {${text}},
% endfor
  };
  return find_requirement(kRows, static_cast<uint32_t>(value));
}
% endfor

}  // namespace nirvana::spv
