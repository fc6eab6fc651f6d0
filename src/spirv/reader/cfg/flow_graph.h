// A function's control-flow graph. Nothing in this folder reads SPIR-V words or knows the
// translator: it gets this graph, an arena and a BlockEmitter. docs/control-flow.md is the guide.
#pragma once

#include <cstdint>
#include <span>

#include "nirvana/arena.h"
#include "nirvana/dominator_tree.h"
#include "nirvana/enums.h"

namespace nirvana::spirv {

struct BasicBlock;
struct FlowNode;

/// One literal of a switch, in a list of those that lead to the same block.
struct CaseValue {
  uint64_t value;
  const CaseValue* next;
};

struct Edge {
  FlowNode* source = nullptr;
  /// Where the edge leads in the graph: to its destination, or to a dispatcher in front of that.
  FlowNode* target = nullptr;
  /// The block that the branch instruction names.
  FlowNode* destination = nullptr;
  /// The selector's values for which a switch or a dispatcher takes this edge.
  const CaseValue* cases = nullptr;
  /// The edge's index in its destination's `phi_edges`.
  uint32_t phi_slot = 0;

  /// Whether it leads back to the header of a loop that it is in.
  inline bool is_back_edge() const;
};

/// How a block chooses among its edges.
enum class Terminator : uint8_t {
  exit,         ///< It has no edge: it returns, ends the invocation, or is never reached.
  branch,       ///< It has one edge.
  conditional,  ///< It takes the first edge if its condition is true, and else the second.
  switch_,      ///< It takes the edge that has its selector among the cases, and else the first.
  dispatch,     ///< It is a dispatcher: a switch without code, made by add_dispatchers().
};

struct FlowNode {
  static constexpr uint32_t kUnreached = UINT32_MAX;

  bool is_reached() const { return order != kUnreached; }
  bool is_dispatcher() const { return terminator == Terminator::dispatch; }

  // What the module says.

  /// The code that the node stands for. Only the BlockEmitter looks into it.
  const BasicBlock* block = nullptr;
  /// There is one edge to each distinct destination.
  std::span<Edge> edges;
  /// The blocks that OpSelectionMerge or OpLoopMerge names, if the block has one that counts.
  const FlowNode* declared_merge = nullptr;
  const FlowNode* declared_continue = nullptr;
  Terminator terminator = Terminator::exit;
  bool has_phis = false;
  /// The hints of those two instructions: Flatten or DontFlatten, and Unroll or DontUnroll.
  Control selection_control = Control::none;
  Control loop_control = Control::none;

  // What FlowGraph finds.

  /// Whether a back edge leads to it. A block with OpLoopMerge that none leads to is no header.
  bool is_loop_header = false;
  /// Its place in reverse post-order, which is its index in all side tables.
  uint32_t order = kUnreached;
  /// The edges from reached blocks that have it as their target, in the order of their sources.
  std::span<Edge*> incoming;
  /// The edges from reached blocks that have it as their destination. Its phis choose among these.
  std::span<Edge*> phi_edges;
  /// The edge to it from a dispatcher, if it is one of several entries to a loop.
  const Edge* dispatch_edge = nullptr;
};

inline bool Edge::is_back_edge() const { return target->order <= source->order; }

/// The blocks that a function's entry reaches, with their order and their dominators.
class FlowGraph {
 public:
  /// Analyses the nodes, of which the first is the entry. No edge may lead to that one.
  FlowGraph(Arena& arena, std::span<FlowNode> nodes);

  /// The reached nodes in reverse post-order: each comes after all that dominate it.
  std::span<FlowNode* const> nodes() const { return nodes_; }
  const FlowNode& entry() const { return *nodes_[0]; }

  /// Whether each loop has only one entry. The queries below, and all other code in this folder,
  /// need a reducible graph.
  bool is_reducible() const { return is_reducible_; }
  /// Gives each loop that has several entries a dispatcher.
  void make_reducible();

  /// The node must not be the entry.
  const FlowNode& immediate_dominator(const FlowNode& node) const {
    return *nodes_[dominators_.immediate_dominator(node.order)];
  }
  bool dominates(const FlowNode& a, const FlowNode& b) const {
    return dominators_.dominates(a.order, b.order);
  }
  DominatedRange dominated_by(const FlowNode& node) const {
    return dominators_.dominated_by(node.order);
  }
  /// The child of `ancestor` in the dominator tree that dominates `node`.
  const FlowNode& child_towards(const FlowNode& ancestor, const FlowNode& node) const {
    const uint32_t depth = dominators_.depth(ancestor.order) + 1;
    return *nodes_[dominators_.dominator_at_depth(node.order, depth)];
  }

 private:
  void analyse(FlowNode& entry, size_t most_nodes);
  void order_nodes(FlowNode& entry, size_t most_nodes);
  void list_incoming_edges();

  Arena& arena_;
  std::span<FlowNode*> nodes_;
  DominatorTree dominators_;
  bool is_reducible_ = true;
};

}  // namespace nirvana::spirv
