// Keeps the tree of a large function shallow, and tells when no tree suits it.
#pragma once

#include <cstdint>

#include "spirv/reader/cfg/placement.h"

namespace nirvana::spirv {

struct NestingReport {
  /// Whether so many branches cross each other that the flags and the loops of one trip that they
  /// need would grow faster than the function. Structured control flow is never tangled.
  bool is_tangled = false;
  /// Whether the tree may be nested more than kMaxNesting deep.
  bool may_be_too_deep = false;
};

/// Changes the placement so that a long row of early exits becomes a row of ifs, and not ifs within
/// ifs. Reports on the tree that results.
NestingReport reduce_nesting(Arena& arena, const FlowGraph& graph, Placement& placement);

/// Throws the error for control flow that is nested more than kMaxNesting deep.
[[noreturn]] void refuse_nesting();

}  // namespace nirvana::spirv
