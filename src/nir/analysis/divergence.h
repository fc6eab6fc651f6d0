#pragma once

#include <vector>

#include "nirvana/dominance.h"

namespace nirvana {

/// Finds the values that may differ between the invocations of a subgroup or of a workgroup that
/// make them together, and the blocks that only some of them may reach. It errs toward divergent.
/// It is a snapshot, and takes any value that is made later for divergent.
class Divergence {
 public:
  Divergence(const Function& function, Scope scope);

  bool is_divergent(const Def& value) const {
    return value.index() >= values_.size() || values_[value.index()];
  }
  /// A uniform value is divergent after a loop that invocations leave on different trips.
  bool is_divergent(const Src& use) const;
  bool is_divergent(const Block& block) const { return blocks_[block.index()]; }

 private:
  /// What is known of an if or a loop.
  struct NodeState {
    /// An if's jumps have been taken for divergent.
    bool is_scanned = false;
    bool is_split = false;
    bool has_divergent_break = false;
    bool has_divergent_continue = false;
  };

  NodeState& state(const CfNode& node) { return nodes_[node.block_before()->index()]; }
  const NodeState& state(const CfNode& node) const { return nodes_[node.block_before()->index()]; }
  bool contains(const Loop& loop, const Block& block) const;
  void mark(const Def& value);
  void mark_phis(const Block& block);
  void mark_use(const Src& use);
  void mark_if(const If& branch);
  void mark_jump(const Block& block);
  void mark_break(const Loop& loop);
  void find_loops();
  void find_divergent_blocks(bool starts_divergent);

  Scope scope_;
  ControlFlowGraph graph_;
  std::vector<bool> values_;
  std::vector<bool> blocks_;
  /// By block: the innermost loop around it.
  std::vector<const Loop*> loops_;
  std::vector<NodeState> nodes_;
  std::vector<const Src*> pending_;
};

}  // namespace nirvana
