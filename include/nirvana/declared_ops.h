// ALU operations and intrinsics of a back end's own.
//
// A back end declares each in the shader that is to use it, and gets an Op or an IntrinsicOp that
// holds in that shader and its clones. The declaration is part of the shader's text and binary
// forms, so whoever loads them needs to know nothing of the back end. Declaring the same again
// gives the same number, which is how a back end finds its operations in a shader that it has
// loaded.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "nirvana/opcode_info.h"

namespace nirvana {

/// A pure function of its sources. It is never folded, since only the back end knows its meaning.
struct AluDeclaration {
  /// Two identifiers with a dot between them, such as "gpu.mad". No built-in name has a dot.
  std::string_view name;
  std::vector<OpInfo::Port> inputs;
  OpInfo::Port output{};
  /// Whether the first two sources may change places.
  bool commutative = false;

  bool operator==(const AluDeclaration&) const = default;
};

struct IntrinsicDeclaration {
  struct Source {
    std::string_view name;
    /// A number, IntrinsicInfo::kVariable or IntrinsicInfo::kAny.
    int8_t components = 1;
    bool is_deref = false;

    bool operator==(const Source&) const = default;
  };
  struct Result {
    /// A number, or IntrinsicInfo::kVariable.
    uint8_t components = 1;
    /// Zero allows any width.
    uint8_t bits = 0;

    bool operator==(const Result&) const = default;
  };

  /// It has the same form as the name of an ALU operation.
  std::string_view name;
  std::vector<Source> sources;
  std::optional<Result> result;
  /// The names of its constant indices, each of which holds 32 bits.
  std::vector<std::string_view> indices;
  /// It has no effect but its result, so dead code removal takes it. Without this, passes assume
  /// that it reads and writes all memory that it could reach.
  bool can_eliminate = false;
  /// Its result also depends on its sources and indices alone, so CSE shares it.
  bool can_reorder = false;
  /// Its result depends on which other invocations run it, so it stays in its control flow.
  bool cross_lane = false;

  bool operator==(const IntrinsicDeclaration&) const = default;
};

/// What was declared. The names last as long as the shader.
NIRVANA_API AluDeclaration declaration_of(const OpInfo& declared);
NIRVANA_API IntrinsicDeclaration declaration_of(const IntrinsicInfo& declared);

}  // namespace nirvana
