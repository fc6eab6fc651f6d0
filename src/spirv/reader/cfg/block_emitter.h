// What the control-flow code needs from the rest of the translator.
#pragma once

#include <cstdint>
#include <span>

#include "nirvana/builder.h"
#include "spirv/reader/cfg/block_scope.h"
#include "spirv/reader/cfg/flow_graph.h"

namespace nirvana::spirv {

/// The values that an edge brings to a block's phis: one for each of the block's phi_shapes(). It
/// is null if there are none, or if all are undefined.
using PhiValues = Def* const*;

/// How a block without edges ends.
enum class BlockExit : uint8_t {
  return_,
  halt,         ///< It ends the shader, from whichever function.
  unreachable,  ///< No invocation gets past its last instruction.
  demoted,      ///< The invocation goes on as a helper, though SPIR-V does not say where.
};

/// Emits what is inside the blocks, at the builder's cursor. It is never given a dispatcher.
class BlockEmitter {
 public:
  /// From now on, phis get their values through variables, and so no block has any phi_shapes().
  /// The phis of a block that has a dispatcher in front of it always do.
  virtual void keep_phis_in_variables() = 0;
  /// The shapes of the SSA values that carry the phis of a block that has some.
  virtual std::span<const Shape> phi_shapes(const FlowNode& node) = 0;
  /// Emits what is needed on an edge to a block with phis. `source` is the scope of its source.
  virtual PhiValues emit_edge(const Edge& edge, const BlockScope& source) = 0;

  /// Gives the block's phis those values, and emits all instructions up to its terminator.
  virtual void emit_instructions(const FlowNode& node, const BlockScope& scope, PhiValues phis) = 0;
  // One of these three follows, unless the block ends in a plain branch.
  virtual Def* emit_condition(const FlowNode& node) = 0;
  virtual Operand emit_selector(const FlowNode& node) = 0;
  virtual BlockExit emit_exit(const FlowNode& node) = 0;

 protected:
  ~BlockEmitter() = default;
};

/// All that emitting a function's control flow works with.
struct FlowContext {
  /// For all side tables. The scopes in it stay in use until the translation ends.
  Arena& arena;
  const FlowGraph& graph;
  Builder& builder;
  BlockEmitter& emitter;
};

}  // namespace nirvana::spirv
