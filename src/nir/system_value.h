#pragma once

#include "nirvana/opcode_info.h"

namespace nirvana {

/// The reverse of intrinsic_of. It gives `none` for any other intrinsic.
inline BuiltIn system_value_of(IntrinsicOp op) {
  const std::string_view name = info_of(op).name;
  if (!name.starts_with("load_")) return BuiltIn::none;
  return find_by_name<BuiltIn>(name.substr(name.find('_') + 1)).value_or(BuiltIn::none);
}

}  // namespace nirvana
