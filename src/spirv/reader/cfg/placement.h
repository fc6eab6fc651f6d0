// Decides where each block's code goes in NIR's tree of ifs and loops.
#pragma once

#include <cstdint>
#include <span>

#include "spirv/reader/cfg/flow_graph.h"

namespace nirvana::spirv {

/// Each block's code goes inside the code of a block that dominates it, which is its owner.
enum class Position : uint8_t {
  at_edge,          ///< Only one forward edge leads to it, and its code stands in for that edge.
  after_owner,      ///< It follows its owner's if, switch or loop.
  continue_target,  ///< It ends its owner's loop.
  fallen_into,  ///< It is a case of its owner's switch, and follows the case that falls into it.
};

struct NodePlacement {
  Position position = Position::at_edge;
  /// Whether a merge instruction of its owner names it.
  bool is_declared_merge = false;

  /// The blocks that follow this block's if or switch, and those that follow its loop. Each list is
  /// linked through `previous_follower`, and starts with the block whose code comes last.
  const FlowNode* last_after_branch = nullptr;
  const FlowNode* last_after_loop = nullptr;
  const FlowNode* previous_follower = nullptr;
  /// For a loop header: the block at which its continue construct starts, or null.
  const FlowNode* continue_target = nullptr;
  /// For a case of a switch: the switch's edge to the case that this one falls into, or null.
  const Edge* falls_into = nullptr;
};

struct Placement {
  const NodePlacement& operator[](const FlowNode& node) const { return nodes[node.order]; }
  NodePlacement& operator[](const FlowNode& node) { return nodes[node.order]; }
  /// Whether the target's code stands in for the edge, so that the edge needs no jump.
  bool holds_target(const Edge& edge) const {
    return (*this)[*edge.target].position == Position::at_edge && !edge.is_back_edge();
  }
  /// Adds a block to the end of a list of followers, but before a declared merge block.
  void place_after(const FlowNode*& last_follower, const FlowNode& node);

  /// By a node's order.
  std::span<NodePlacement> nodes;
};

/// Merge instructions decide where they can, since they say where invocations meet again (SPIR-V
/// 2.11, "Structured Control Flow"). The shape of the graph decides the rest.
Placement place_blocks(Arena& arena, const FlowGraph& graph);

}  // namespace nirvana::spirv
