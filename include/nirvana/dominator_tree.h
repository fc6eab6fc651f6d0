// The dominator tree of any graph whose nodes are numbered. It serves NIR and SPIR-V alike.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace nirvana {

/// The nodes that one node dominates, as an interval of the dominator tree's preorder.
struct DominatedRange {
  /// The node's own place in the preorder.
  uint32_t first = 0;
  /// Zero for a node that the entry does not reach.
  uint32_t size = 0;

  bool contains(const DominatedRange& other) const { return other.first - first < size; }
};

/// In a graph without cycles, a node's immediate dominator is the nearest common dominator of its
/// predecessors, so one pass in topological order builds the tree. The back edges of a reducible
/// graph change no dominator, and are left out.
///
/// Each node keeps a shortcut to a distant ancestor, spaced as the digits of a skew-binary number
/// (Myers, "An applicative random-access stack", 1983). A climb therefore takes logarithmic time,
/// and the whole tree takes O(E log N) for E edges and N nodes.
class DominatorTree {
 public:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Node {
    uint32_t parent = kNone;
    uint32_t shortcut = 0;
    uint32_t depth = 0;
    DominatedRange dominated;
  };

  DominatorTree() = default;
  /// `storage` has a fresh Node for each node of the graph, and must outlive the tree. Node 0 is
  /// the entry, and only back edges may lead to a node that has no higher number than their source.
  /// `for_each_predecessor(node, visit)` calls `visit(predecessor)` for each edge to the node.
  template <typename ForEachPredecessor>
  DominatorTree(std::span<Node> storage, ForEachPredecessor for_each_predecessor)
      : nodes_(storage) {
    if (nodes_.empty()) return;
    nodes_[0].dominated.size = 1;
    for (uint32_t node = 1; node < nodes_.size(); ++node) {
      uint32_t parent = kNone;
      for_each_predecessor(node, [&](uint32_t predecessor) {
        // The source of a back edge is not in the tree yet, and so counts as unreachable.
        if (!is_reachable(predecessor)) return;
        parent = parent == kNone ? predecessor : common_dominator(parent, predecessor);
      });
      if (parent != kNone) attach(node, parent);
    }
    number_in_preorder();
  }

  bool is_reachable(uint32_t node) const { return nodes_[node].dominated.size != 0; }
  /// kNone for the entry, and for a node that the entry does not reach.
  uint32_t immediate_dominator(uint32_t node) const { return nodes_[node].parent; }
  DominatedRange dominated_by(uint32_t node) const { return nodes_[node].dominated; }

  // The queries below take reachable nodes.

  bool dominates(uint32_t a, uint32_t b) const { return dominated_by(a).contains(dominated_by(b)); }
  /// The number of nodes that strictly dominate this one.
  uint32_t depth(uint32_t node) const { return nodes_[node].depth; }

  /// The node's dominator at that depth, or the node itself if it lies no deeper.
  uint32_t dominator_at_depth(uint32_t node, uint32_t wanted) const {
    while (depth(node) > wanted) {
      const Node& here = nodes_[node];
      node = depth(here.shortcut) >= wanted ? here.shortcut : here.parent;
    }
    return node;
  }

  /// The nearest node that dominates both.
  uint32_t common_dominator(uint32_t a, uint32_t b) const {
    a = dominator_at_depth(a, depth(b));
    b = dominator_at_depth(b, depth(a));
    // Nodes of equal depth have shortcuts of equal length.
    while (a != b) {
      const bool is_above_shortcuts = nodes_[a].shortcut != nodes_[b].shortcut;
      a = is_above_shortcuts ? nodes_[a].shortcut : nodes_[a].parent;
      b = is_above_shortcuts ? nodes_[b].shortcut : nodes_[b].parent;
    }
    return a;
  }

 private:
  void attach(uint32_t node, uint32_t parent) {
    // Two shortcuts of equal length in a row are joined into one.
    const uint32_t middle = nodes_[parent].shortcut;
    const uint32_t top = nodes_[middle].shortcut;
    const bool are_equal = depth(parent) - depth(middle) == depth(middle) - depth(top);
    nodes_[node] = {parent, are_equal ? top : parent, depth(parent) + 1, {.size = 1}};
  }

  /// Each node first learns its place among its parent's descendants, and then in the whole tree.
  void number_in_preorder() {
    for (size_t i = nodes_.size(); i-- > 1;) {
      Node& node = nodes_[i];
      if (node.parent == kNone) continue;
      DominatedRange& around = nodes_[node.parent].dominated;
      node.dominated.first = around.size;
      around.size += node.dominated.size;
    }
    for (Node& node : nodes_) {
      if (node.parent != kNone) node.dominated.first += nodes_[node.parent].dominated.first;
    }
  }

  std::span<Node> nodes_;
};

}  // namespace nirvana
