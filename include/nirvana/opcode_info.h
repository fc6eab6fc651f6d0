// The signatures of ALU operations and intrinsics.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "nirvana/opcodes.h"

namespace nirvana {

inline constexpr unsigned kMaxComponents = 16;

/// The width in an AluType, or zero.
constexpr unsigned bits_of(AluType type) { return static_cast<unsigned>(type) & 0x79; }
/// The type without its width.
constexpr AluType unsized(AluType type) {
  return static_cast<AluType>(static_cast<unsigned>(type) & 0x86);
}
constexpr AluType sized(AluType type, unsigned bits) {
  return static_cast<AluType>(static_cast<unsigned>(unsized(type)) | bits);
}

struct OpInfo {
  struct Port {
    /// All ports whose type has no width share one width.
    AluType type;
    /// Zero: as many as the result has.
    uint8_t components;
  };

  std::string_view name;
  Port output;
  uint8_t input_count;
  bool commutative;  ///< In its first two inputs.
  bool associative;
  Port inputs[kMaxComponents];
};

struct IndexInfo {
  std::string_view name;  ///< In NIR text.
  ValueType type;
};

struct IntrinsicInfo {
  /// Any number of components.
  static constexpr int kAny = -1;
  /// The number of components that all such operands of one instruction share.
  static constexpr int kVariable = 0;

  struct Source {
    std::string_view name;
    int8_t components;
    bool is_deref;
  };

  std::string_view name;
  std::span<const Source> sources;
  std::span<const Index> indices;
  bool has_result;
  uint8_t result_components;
  uint8_t result_bits;          ///< The allowed widths, joined. Zero allows all.
  bool can_eliminate;           ///< It has no effect but its result.
  bool can_reorder;             ///< Its result depends on its operands alone.
  bool cross_lane;              ///< Its result depends on which other invocations run it.
  int8_t slot_of[kIndexCount];  ///< Each index's place in `indices`, or -1.

  /// The place of the source with that name, such as "value" or "offset", or -1.
  int find_source(std::string_view wanted) const {
    for (size_t i = 0; i < sources.size(); ++i) {
      if (sources[i].name == wanted) return static_cast<int>(i);
    }
    return -1;
  }
};

NIRVANA_API extern const OpInfo kOpInfos[kOpCount];
NIRVANA_API extern const IndexInfo kIndexInfos[kIndexCount];
NIRVANA_API extern const IntrinsicInfo kIntrinsicInfos[kIntrinsicCount];

inline const OpInfo& info_of(Op op) { return kOpInfos[static_cast<unsigned>(op)]; }
inline const IndexInfo& info_of(Index index) { return kIndexInfos[static_cast<unsigned>(index)]; }
inline const IntrinsicInfo& info_of(IntrinsicOp op) {
  return kIntrinsicInfos[static_cast<unsigned>(op)];
}

/// The intrinsic without sources that reads a system value, where there is one of its name.
NIRVANA_API std::optional<IntrinsicOp> intrinsic_of(BuiltIn system_value);

/// mov for one component, and vec2 to vec16 for the other sizes that a value can have.
NIRVANA_API Op vec_op(unsigned components);
NIRVANA_API bool is_vec(Op op);

/// The operation that converts between two sized types: mov if the bits stay as they are. Nothing
/// converts a number to a boolean; compare it with zero. Rounding applies to f2f16 alone.
NIRVANA_API Op conversion_op(AluType from, AluType to,
                             RoundingMode rounding = RoundingMode::undefined);

}  // namespace nirvana
