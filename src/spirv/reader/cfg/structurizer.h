#pragma once

#include "spirv/reader/cfg/block_emitter.h"

namespace nirvana::spirv {

struct StructurizerOptions {
  /// Whether loops keep their continue constructs as continue regions.
  bool keep_continues = false;
  /// Whether the function is one whose control flow needs no structure, as a kernel's. Its depth is
  /// then only a result of the translation, and no reason to refuse it.
  bool is_unstructured = false;
};

/// Emits a reducible graph as NIR's tree of ifs and loops. Returns whether a value that dominates a
/// use in the graph may fail to do so in the tree, which repair_ssa mends.
bool emit_control_flow(const FlowContext& context, const StructurizerOptions& options);

}  // namespace nirvana::spirv
