// Decorations and members' names, as a list for each id.
#pragma once

#include <cstdint>
#include <string_view>

#include "nirvana/list.h"
#include "spirv/reader/instruction.h"

namespace nirvana::spirv {

struct Annotation {
  /// The `member` of a decoration of the id itself.
  static constexpr uint32_t kWhole = UINT32_MAX;
  /// A made-up decoration, which stands for an OpMemberName.
  static constexpr auto kMemberName = static_cast<spv::Decoration>(0x7fff0000);

  static const Annotation* after(const Annotation& annotation) { return annotation.next; }

  uint32_t operand(size_t i = 0) const {
    require(i < operands.size(), "a decoration lacks its operand");
    return operands[i];
  }
  std::string_view text() const { return string_in(operands); }

  const Annotation* next;
  Words operands;
  spv::Decoration decoration;
  uint32_t member;
};

/// The annotations of one id, from the last in the module to the first.
using Annotations = Walk<const Annotation, Annotation::after>;

/// The decoration of the whole id, not of a member, or null.
inline const Annotation* find(Annotations annotations, spv::Decoration decoration) {
  for (const Annotation& annotation : annotations) {
    if (annotation.decoration == decoration && annotation.member == Annotation::kWhole) {
      return &annotation;
    }
  }
  return nullptr;
}

/// The access qualifier that a decoration stands for, if any.
inline Access access_of(spv::Decoration decoration) {
  return kAccessDecorations.to_nir(decoration).value_or(Access::none);
}

}  // namespace nirvana::spirv
