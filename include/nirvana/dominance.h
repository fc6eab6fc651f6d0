// Analyses of control flow. Each is a snapshot, which holds until blocks or jumps change.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "nirvana/dominator_tree.h"
#include "nirvana/shader.h"

namespace nirvana {

/// The edges of a function, backwards.
class NIRVANA_API ControlFlowGraph {
 public:
  explicit ControlFlowGraph(const Function& function);

  /// In the order of the text, in which only the edges back to a loop's header go backwards.
  std::span<const Block* const> blocks() const { return blocks_; }
  /// A block's place in blocks().
  uint32_t position(const Block& block) const { return positions_[block.index()]; }
  /// In the order of the text. Those that nothing reaches count too.
  std::span<const Block* const> predecessors(const Block& block) const {
    const uint32_t at = position(block);
    return {edges_.data() + first_edge_[at], edges_.data() + first_edge_[at + 1]};
  }

 private:
  std::vector<const Block*> blocks_;
  std::vector<uint32_t> positions_;
  std::vector<uint32_t> first_edge_;
  std::vector<const Block*> edges_;
};

/// A block dominates another if each path from the function's start to the other goes through it.
class NIRVANA_API Dominance : public ControlFlowGraph {
 public:
  explicit Dominance(const Function& function);

  bool is_reachable(const Block& block) const { return tree_.is_reachable(position(block)); }
  /// Null for the start block, and for one that nothing reaches.
  const Block* immediate_dominator(const Block& block) const {
    const uint32_t parent = tree_.immediate_dominator(position(block));
    return parent == DominatorTree::kNone ? nullptr : blocks()[parent];
  }
  /// A block dominates itself, and every block dominates those that nothing reaches.
  bool dominates(const Block& a, const Block& b) const {
    return !is_reachable(b) || tree_.dominates(position(a), position(b));
  }
  /// The blocks that one dominates are numbered from its preorder, subtree_size of them.
  uint32_t preorder(const Block& block) const { return tree_.dominated_by(position(block)).first; }
  uint32_t subtree_size(const Block& block) const {
    return tree_.dominated_by(position(block)).size;
  }
  /// The nearest block that dominates both.
  const Block* common_dominator(const Block& a, const Block& b) const;

 private:
  /// Copies of the analysis share the tree's storage, which never changes.
  std::shared_ptr<DominatorTree::Node[]> storage_;
  DominatorTree tree_;
};

}  // namespace nirvana
