#pragma once

#include <span>

#include "spirv/reader/cfg/block_emitter.h"
#include "spirv/reader/translator.h"

namespace nirvana::spirv {

/// The OpPhi instructions of one function. A block's phis are flattened into one row of scalars and
/// vectors, which the control-flow code carries along each edge without knowing their types.
class FunctionPhis {
 public:
  FunctionPhis(Translator& t, const SpirvFunction& function) : t_(t), function_(function) {}

  // BlockEmitter explains these three.
  void keep_in_variables() { all_in_variables_ = true; }
  std::span<const Shape> shapes(const FlowNode& node) { return phis_of(node).shapes; }
  PhiValues emit_edge(const Edge& edge, const BlockScope& source);

  /// Defines the results of the block's phis, at its start.
  void define_results(const FlowNode& node, PhiValues values);

 private:
  struct OnePhi {
    const uint32_t* instruction;
    const SpirvType* type;
    /// The variable that carries the value, or null if the row does.
    const Pointer* variable;
    /// The value for each edge, by Edge::phi_slot. Zero where the instruction gives none.
    Id* incoming;
  };
  struct BlockPhis {
    std::span<OnePhi> phis;
    std::span<const Shape> shapes;
  };
  struct BlockEntry {
    /// Null until the block's phis are read.
    const BlockPhis* phis = nullptr;
    /// The edge from this block to the one whose phis were read last, if it has one.
    const Edge* edge_to_phis = nullptr;
  };

  const BlockPhis& phis_of(const FlowNode& node);
  OnePhi read_phi(const FlowNode& node, const uint32_t* at);

  Translator& t_;
  const SpirvFunction& function_;
  /// By BasicBlock::index. It stays empty in a function without phis.
  std::span<BlockEntry> blocks_;
  bool all_in_variables_ = false;
};

}  // namespace nirvana::spirv
