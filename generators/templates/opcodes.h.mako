<%!
from alu_ops import ALU_OPS
from intrinsics import INDICES, INTRINSICS, ROLES
%>
#pragma once

#include <cstdint>

#include "nirvana/enums.h"

namespace nirvana {

/// The ALU operations. Their numbers may change from one release to the next; their names stay.
enum class Op : uint16_t {
% for op in ALU_OPS:
  ${op.name},
% endfor
};
inline constexpr unsigned kOpCount = ${len(ALU_OPS)};
NIRVANA_API const EnumInfo& enum_info(Op);

enum class IntrinsicOp : uint16_t {
% for intrinsic in INTRINSICS:
  ${intrinsic.name},
% endfor
};
inline constexpr unsigned kIntrinsicCount = ${len(INTRINSICS)};
NIRVANA_API const EnumInfo& enum_info(IntrinsicOp);

/// What a source of an intrinsic is, where code has to find it in several intrinsics.
enum class SourceRole : uint8_t {
  other,
% for role in ROLES:
  ${role},
% endfor
};

/// The constants that an intrinsic can carry.
enum class Index : uint8_t {
% for index in INDICES:
  ${index.name},
% endfor
};
inline constexpr unsigned kIndexCount = ${len(INDICES)};
inline constexpr unsigned kMaxIndices = ${max(len(i.indices) for i in INTRINSICS)};

/// A value for each index, in alphabetical order. An intrinsic takes those that it has.
struct Indices {
% for index in INDICES:
  ${index.type} ${index.name}{};
% endfor

  NIRVANA_API uint32_t get(Index index) const;
  NIRVANA_API void set(Index index, uint32_t value);
};

}  // namespace nirvana
