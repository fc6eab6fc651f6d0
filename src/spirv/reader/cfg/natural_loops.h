#pragma once

#include <span>

#include "spirv/reader/cfg/flow_graph.h"

namespace nirvana::spirv {

/// The loops that the shape of a reducible graph gives, whatever its merge instructions say. A loop
/// is its header, and the nodes that reach one of the header's back edges without passing the
/// header.
class NaturalLoops {
 public:
  NaturalLoops(Arena& arena, const FlowGraph& graph);

  /// The header of the innermost loop that holds the node. A header's own loop does not count. Null
  /// outside all loops.
  const FlowNode* header_around(const FlowNode& node) const { return of(node).header_around; }
  /// The header of the outermost loop that holds the node's immediate dominator but not the node,
  /// or null. The node's code belongs after that loop.
  const FlowNode* loop_left_by(const FlowNode& node) const { return of(node).loop_left; }

 private:
  struct Entry {
    const FlowNode* header_around = nullptr;
    const FlowNode* loop_left = nullptr;
    /// A link of a union-find forest, towards the outermost loop found so far that holds the node.
    const FlowNode* outer = nullptr;
  };

  Entry& of(const FlowNode& node) const { return entries_[node.order]; }
  const FlowNode& outermost_known(const FlowNode& node);
  void collect_loop(const FlowNode& header);
  void note_loop_left(const FlowNode& node);

  const FlowGraph& graph_;
  std::span<Entry> entries_;
  /// The nodes and the headers of the inner loops that lie directly in the loop being collected.
  ArenaVector<const FlowNode*> members_;
};

}  // namespace nirvana::spirv
