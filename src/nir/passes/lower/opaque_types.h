#pragma once

#include <algorithm>
#include <unordered_map>

#include "nirvana/type.h"

namespace nirvana {

/// Tells plain data from types that hold an image, a ray query or another object without bytes.
class OpaqueTypes {
 public:
  bool contains(const Type* type) {
    type = type->without_arrays();
    if (!type->is_struct()) {
      return !type->is_value() && !type->is_matrix() && type->kind() != TypeKind::void_;
    }
    // A few structs can unfold into very many members.
    if (const auto known = structs_.find(type); known != structs_.end()) return known->second;
    const bool found = std::any_of(type->members().begin(), type->members().end(),
                                   [&](const Member& member) { return contains(member.type); });
    return structs_[type] = found;
  }

 private:
  std::unordered_map<const Type*, bool> structs_;
};

}  // namespace nirvana
