#pragma once

#include "nirvana/type.h"

namespace nirvana {

/// The types without parts of their own. They are constants, which all shaders use.
struct Type::Shared {
  static constexpr unsigned kBaseCount = static_cast<unsigned>(BaseType::e5m2) + 1;
  static constexpr unsigned kKindCount = static_cast<unsigned>(TypeKind::ray_query) + 1;
  static constexpr uint8_t kSizes[] = {1, 2, 3, 4, 5, 8, 16};
  static constexpr unsigned kCount = kKindCount + kBaseCount * std::size(kSizes);
  static const Shared kTable;

  static constexpr unsigned simple_index(TypeKind kind) { return static_cast<unsigned>(kind); }
  static constexpr unsigned vector_index(BaseType base, unsigned components) {
    const unsigned size_index = components <= 5 ? components - 1 : 4 + components / 8;
    return kKindCount + static_cast<unsigned>(base) * std::size(kSizes) + size_index;
  }

  constexpr Shared() {
    for (unsigned i = 0; i < kCount; ++i) types[i].index_ = i;
    for (unsigned i = 0; i < kKindCount; ++i) types[i].kind_ = static_cast<TypeKind>(i);
    for (unsigned i = 0; i < kBaseCount; ++i) {
      const auto base = static_cast<BaseType>(i);
      for (const uint8_t size : kSizes) {
        Type& type = types[vector_index(base, size)];
        type.kind_ = size == 1 ? TypeKind::scalar : TypeKind::vector;
        type.base_ = base;
        type.components_ = size;
        type.length_ = size;
        type.has_layout_ = true;
        type.size_ = uint64_t{size} * bytes_of(base);
        if (size > 1) type.element_ = &kTable.types[vector_index(base, 1)];
      }
    }
  }

  Type types[kCount]{};
};

}  // namespace nirvana
