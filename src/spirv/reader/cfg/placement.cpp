#include "spirv/reader/cfg/placement.h"

#include <optional>
#include <utility>

#include "spirv/reader/cfg/natural_loops.h"

namespace nirvana::spirv {
namespace {

/// Whether several forward edges lead to the node.
bool is_join(const FlowNode& node) {
  // Back edges have the latest sources, and so come last.
  return node.incoming.size() > 1 && !node.incoming[1]->is_back_edge();
}

class Placer {
 public:
  Placer(Arena& arena, const FlowGraph& graph)
      : arena_(arena),
        graph_(graph),
        placement_{arena.array<NodePlacement>(graph.nodes().size())} {}

  Placement run() {
    for (const FlowNode* node : graph_.nodes()) {
      if (node->declared_merge) place_declared_blocks(*node);
      if (node->is_loop_header && !node->declared_continue && !loops_)
        loops_.emplace(arena_, graph_);
    }
    for (const FlowNode* node : graph_.nodes().subspan(1)) {
      if (placement_[*node].position == Position::at_edge) place_by_shape(*node);
    }
    return placement_;
  }

 private:
  /// Whether a block that a merge instruction names can go where that says. Nothing need reach such
  /// a block, a loop may be its own continue target, and old compilers declare one block twice.
  bool can_own(const FlowNode& header, const FlowNode& named) const {
    return named.is_reached() && &named != &header && graph_.dominates(header, named) &&
           placement_[named].position == Position::at_edge;
  }

  void place_declared_blocks(const FlowNode& header) {
    NodePlacement& owner = placement_[header];
    if (const FlowNode& merge = *header.declared_merge; can_own(header, merge)) {
      placement_.place_after(
          header.is_loop_header ? owner.last_after_loop : owner.last_after_branch, merge);
      placement_[merge].is_declared_merge = true;
    }
    const FlowNode* target = header.declared_continue;
    if (target && header.is_loop_header && can_own(header, *target)) {
      placement_[*target].position = Position::continue_target;
      owner.continue_target = target;
    }
  }

  void place_by_shape(const FlowNode& node) {
    // A declared loop holds all that comes before its merge block, even code that never loops.
    const FlowNode* left = loops_ ? loops_->loop_left_by(node) : nullptr;
    if (left && !left->declared_continue) {
      placement_.place_after(placement_[*left].last_after_loop, node);
    } else if (is_join(node) && !place_as_fallen_into(node)) {
      placement_.place_after(placement_[graph_.immediate_dominator(node)].last_after_branch, node);
    }
  }

  /// Places a join that only a switch and one of its cases lead to. Returns whether it is one.
  bool place_as_fallen_into(const FlowNode& node) {
    // The switch's edge to such a case is prepared whichever case runs. For a dispatcher, that
    // would overwrite the destination that an earlier case has chosen.
    const FlowNode& header = graph_.immediate_dominator(node);
    if (node.is_dispatcher() || header.terminator != Terminator::switch_) return false;

    const Edge* from_switch = nullptr;
    const FlowNode* earlier_case = nullptr;
    for (const Edge* edge : node.incoming) {
      if (edge->is_back_edge()) continue;
      if (edge->source == &header) {
        from_switch = edge;
        continue;
      }
      const FlowNode* source_case = &graph_.child_towards(header, *edge->source);
      if (earlier_case && earlier_case != source_case) return false;
      earlier_case = source_case;
    }
    if (!from_switch || !earlier_case) return false;

    NodePlacement& earlier = placement_[*earlier_case];
    const bool is_case =
        earlier.position == Position::at_edge || earlier.position == Position::fallen_into;
    if (!is_case || earlier.falls_into) return false;
    earlier.falls_into = from_switch;
    placement_[node].position = Position::fallen_into;
    return true;
  }

  Arena& arena_;
  const FlowGraph& graph_;
  Placement placement_;
  /// Only a function with a loop that it does not declare needs them.
  std::optional<NaturalLoops> loops_;
};

}  // namespace

void Placement::place_after(const FlowNode*& last_follower, const FlowNode& node) {
  const bool ends_in_merge = last_follower && (*this)[*last_follower].is_declared_merge;
  const FlowNode*& link = ends_in_merge ? (*this)[*last_follower].previous_follower : last_follower;
  (*this)[node].position = Position::after_owner;
  (*this)[node].previous_follower = std::exchange(link, &node);
}

Placement place_blocks(Arena& arena, const FlowGraph& graph) { return Placer(arena, graph).run(); }

}  // namespace nirvana::spirv
