<%! from records import RECORDS %>
#pragma once

#include <array>
#include <cstdint>

#include "nirvana/enums.h"

namespace nirvana {
% for record in RECORDS:

/// ${record.doc}
struct ${record.name} {
% for field in record.fields:
<% type = field.type if field.count == 1 else f"std::array<{field.type}, {field.count}>" %>\
  ${type} ${field.name}{${field.default}};${"  ///< " + field.doc if field.doc else ""}
% endfor

  bool operator==(const ${record.name}&) const = default;
  NIRVANA_API static std::span<const FieldInfo> fields();
};
% endfor

}  // namespace nirvana
