#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "nirvana/names.h"

namespace nirvana {

/// Calls `visit(const FieldInfo&)` for each field in which the record differs from `defaults`.
template <typename Record, typename Visit>
void for_each_changed_field(const Record& record, const Record& defaults, Visit visit) {
  const auto* bytes = reinterpret_cast<const std::byte*>(&record);
  const auto* usual = reinterpret_cast<const std::byte*>(&defaults);
  for (const FieldInfo& field : Record::fields()) {
    const std::byte* first = bytes + field.offset;
    const std::byte* last = first + size_t{field.bytes} * field.count;
    if (std::mismatch(first, last, usual + field.offset).first != last) visit(field);
  }
}

}  // namespace nirvana
