#pragma once

#include <memory>
#include <vector>

#include "nirvana/dominance.h"

namespace nirvana {

/// Finds the values that may differ between the invocations of a subgroup or a workgroup that
/// compute them together, and the blocks that only some of those invocations may reach. It errs
/// toward divergent.
///
/// It assumes that invocations which part at an if or in a loop meet again right after it. In a
/// ray-tracing stage, a shader call may put an invocation into another subgroup.
///
/// It is a snapshot, and takes any value that is made later for divergent.
class NIRVANA_API Divergence {
 public:
  /// The scope is `subgroup`, `workgroup`, or `device` for all invocations of a dispatch.
  Divergence(const Function& function, Scope scope);
  ~Divergence();

  /// Whether the value may differ where it is made.
  bool is_divergent(const Def& value) const {
    return value.index() >= values_.size() || values_[value.index()];
  }
  /// Whether it may differ where it is used. A uniform value does so after a loop that invocations
  /// leave on different trips, and after a shader call if it is not the same in all subgroups.
  bool is_divergent(const Src& use) const;
  bool is_divergent(const Block& block) const { return blocks_[block.index()]; }

 private:
  /// What is known of an if or a loop.
  struct NodeState {
    /// The jumps inside this if have been marked as divergent.
    bool is_scanned = false;
    /// Invocations may take different sides of this if.
    bool is_split = false;
    bool has_divergent_break = false;
    bool has_divergent_continue = false;
  };
  class ShaderCalls;

  NodeState& state(const CfNode& node) { return nodes_[node.block_before()->index()]; }
  const NodeState& state(const CfNode& node) const { return nodes_[node.block_before()->index()]; }
  bool contains(const Loop& loop, const Block& block) const;
  bool differs_after_regrouping(const Src& use) const;
  void find_loops();
  void mark_regrouping(const Function& function);
  void mark(const Def& value);
  void mark_phis(const Block& block);
  void mark_use(const Src& use);
  void mark_if(const If& branch);
  void mark_jump(const Block& block);
  void mark_break(const Loop& loop);
  void find_divergent_blocks(const Function& function);

  Scope scope_;
  ControlFlowGraph graph_;
  std::vector<bool> values_;
  std::vector<bool> blocks_;
  /// By block: the innermost loop around it.
  std::vector<const Loop*> loops_;
  std::vector<NodeState> nodes_;
  /// The uses that are known to be divergent, and whose users are not marked yet.
  std::vector<const Src*> pending_;
  /// These two are null unless the function may make a shader call.
  std::unique_ptr<ShaderCalls> shader_calls_;
  std::unique_ptr<Divergence> between_subgroups_;
};

}  // namespace nirvana
