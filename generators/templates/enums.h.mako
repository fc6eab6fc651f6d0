<%! from enums import ENUMS %>
#pragma once

#include <cstdint>

#include "nirvana/names.h"

namespace nirvana {
% for enum in ENUMS:

/// ${enum.doc}
enum class ${enum.name} : ${enum.storage} {
% for entry in enum.entries:
  ${entry.name} = ${hex(entry.value) if enum.is_flags else entry.value},
% endfor
};
NIRVANA_API const EnumInfo& enum_info(${enum.name});
% if enum.is_flags:
template <>
inline constexpr bool kIsFlags<${enum.name}> = true;
% endif
% endfor

}  // namespace nirvana
