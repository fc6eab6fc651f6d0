// The signatures of ALU operations and intrinsics.
#pragma once

#include <cassert>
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

/// The math flags that permit something, where the others forbid. They are promises about one whole
/// operation, so the steps that replace it do not inherit them.
inline constexpr MathFlags kMathPermissions =
    MathFlags::no_signed_wrap | MathFlags::no_unsigned_wrap | MathFlags::relaxed_precision;

enum class AluKind : uint8_t {
  arithmetic,
  move,               ///< mov, and vec2 to vec16: the result is made of the sources' components.
  select,             ///< The first source chooses between the other two.
  conversion,         ///< The same number in another type.
  comparison,         ///< A boolean for each component.
  vector_comparison,  ///< One boolean for two whole vectors.
  dot_product,        ///< Of two vectors of floats. A third source is added to it.
};

struct OpInfo {
  struct Port {
    /// All ports whose type has no width share one width.
    AluType type;
    /// Zero: as many as the result has.
    uint8_t components;

    bool operator==(const Port&) const = default;
  };

  std::string_view name;
  Port output;
  uint8_t input_count;
  bool commutative;  ///< In its first two inputs.
  bool associative;
  bool bitwise;  ///< Each bit of the result comes from the same bit of the sources.
  bool bfloat;   ///< Its 16-bit integer operands hold bfloat16 numbers.
  AluKind kind;
  /// The operation that takes its place when booleans have 32 bits. That is itself if it has none.
  Op bool32_form;
  /// A vector comparison or a dot product applies `each` to each pair of components, and `join` to
  /// the results.
  Op each;
  Op join;
  Port inputs[kMaxComponents];
};

struct IndexInfo {
  std::string_view name;  ///< In NIR text.
  ValueType type;
};

enum class IntrinsicKind : uint8_t {
  other,
  load,           ///< It reads a value from memory, an image or an input.
  store,          ///< It writes its source `value` there.
  atomic,         ///< It reads and writes one place in one step.
  copy,           ///< It writes its first source's memory from its second's.
  interpolation,  ///< It reads a fragment input at a chosen position.
  system_value,   ///< It reads a value that the hardware provides.
  derivative,
  subgroup,     ///< Its result depends on the other active invocations of the subgroup.
  discard,      ///< It demotes or terminates a fragment.
  shader_call,  ///< It runs other ray-tracing shaders, which may regroup the invocations.
};

struct IntrinsicInfo {
  /// Any number of components.
  static constexpr int kAny = -1;
  /// The number of components that all such operands of one instruction share.
  static constexpr int kVariable = 0;
  static constexpr unsigned kMaxDeclaredIndices = 16;

  struct Source {
    std::string_view name;
    int8_t components;
    SourceRole role;
    bool is_deref;
    /// Whether it says which memory is meant: a deref, a buffer, an image, an address or a scene.
    bool is_place;
    /// What the intrinsic does to that memory. A query of its size does neither.
    bool is_read;
    bool is_written;
  };

  std::string_view name;
  std::span<const Source> sources;
  std::span<const Index> indices;
  bool has_result;
  uint8_t result_components;
  uint8_t result_bits;  ///< The allowed widths, joined. Zero allows all.
  bool can_eliminate;   ///< It has no effect but its result.
  bool can_reorder;     ///< Its result depends on its operands alone.
  bool cross_lane;      ///< Its result depends on which other invocations run it.
  /// Its result depends on where in the hardware the invocation runs, which a shader call changes.
  bool reads_lane;
  IntrinsicKind kind;
  BuiltIn system_value;  ///< The one that it reads, or none.
  Mode modes;  ///< The memory that a load, a store or an atomic touches, unless its deref says.
  int8_t slot_of[kIndexCount];  ///< Each index's place in `indices`, or -1.
  /// The indices of an intrinsic that a back end has declared, which has none of the others.
  std::span<const std::string_view> declared_indices;

  /// The place of the source with that role, or -1.
  int find_source(SourceRole role) const {
    for (size_t i = 0; i < sources.size(); ++i) {
      if (sources[i].role == role) return static_cast<int>(i);
    }
    return -1;
  }
};

NIRVANA_API extern const OpInfo kOpInfos[kOpCount];
NIRVANA_API extern const IndexInfo kIndexInfos[kIndexCount];
NIRVANA_API extern const IntrinsicInfo kIntrinsicInfos[kIntrinsicCount];

/// Whether a back end has declared the operation in some shader. See declared_ops.h.
constexpr bool is_declared(Op op) { return static_cast<unsigned>(op) >= kOpCount; }
constexpr bool is_declared(IntrinsicOp op) { return static_cast<unsigned>(op) >= kIntrinsicCount; }

/// These describe the built-in operations. An instruction's info() and Shader::info_of() know the
/// declared ones too.
inline const OpInfo& info_of(Op op) {
  assert(!is_declared(op));
  return kOpInfos[static_cast<unsigned>(op)];
}
inline const IndexInfo& info_of(Index index) { return kIndexInfos[static_cast<unsigned>(index)]; }
inline const IntrinsicInfo& info_of(IntrinsicOp op) {
  assert(!is_declared(op));
  return kIntrinsicInfos[static_cast<unsigned>(op)];
}

/// The intrinsic without sources that reads a system value, where there is one of its name.
NIRVANA_API std::optional<IntrinsicOp> intrinsic_of(BuiltIn system_value);

/// How an image intrinsic names its image.
enum class ImageForm : uint8_t { deref, index, heap_offset };
/// The same image operation in that form. Empty if `op` is no image intrinsic.
NIRVANA_API std::optional<IntrinsicOp> image_op_in_form(IntrinsicOp op, ImageForm form);

/// The ALU operation that gives an atomic's new value. The exchanges have none.
NIRVANA_API std::optional<Op> arithmetic_of(AtomicOp op);

/// Whether a texture instruction's source says which texture, or which sampler, is meant.
NIRVANA_API bool names_texture(TexSrc role);
NIRVANA_API bool names_sampler(TexSrc role);

/// mov for one component, and vec2 to vec16 for the other sizes that a value can have.
NIRVANA_API Op vec_op(unsigned components);
inline bool is_vec(Op op) {
  return !is_declared(op) && info_of(op).kind == AluKind::move && op != Op::mov;
}

/// The operation that converts between two sized types: mov if the bits stay as they are. Nothing
/// converts a number to a boolean; compare it with zero. Rounding applies to f2f16 alone.
NIRVANA_API Op conversion_op(AluType from, AluType to,
                             RoundingMode rounding = RoundingMode::undefined);

}  // namespace nirvana
