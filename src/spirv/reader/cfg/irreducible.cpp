// An edge that is no back edge leads either from a node to its child in the dominator tree, or from
// below one child to another child of the same node. The second kind makes a graph among siblings,
// and the loops with several entries are just the cycles of that graph (Sreedhar, Gao and Lee,
// "Identifying loops using DJ graphs", 1996). So one search for strongly connected components finds
// them all, however they are nested.
#include "spirv/reader/cfg/irreducible.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace nirvana::spirv {
namespace {

using Nodes = std::span<FlowNode* const>;
constexpr uint32_t kNoNumber = UINT32_MAX;

/// The dominators of a graph that is not reducible, which DominatorTree can't find from the edges
/// as they are. A node's immediate dominator is the nearest common dominator of its parent in a
/// depth-first search and its semidominator (Lengauer and Tarjan, 1979; Georgiadis, 2005), and
/// those two make a graph without cycles. Nodes are numbered here in the preorder of that search.
class IrreducibleDominators {
 public:
  explicit IrreducibleDominators(Nodes nodes)
      : number_(nodes.size(), kNoNumber), storage_(nodes.size()) {
    search(*nodes[0]);
    find_semidominators();
    tree_ = {storage_, [&](uint32_t number, auto visit) {
               visit(visits_[number].parent);
               visit(visits_[number].semidominator);
             }};
  }

  /// The sibling of the edge's target that dominates its source. That is the target itself for a
  /// back edge. Null if the source is the target's immediate dominator.
  const FlowNode* sibling_of(const Edge& edge) const {
    const uint32_t depth = tree_.depth(number_[edge.destination->order]);
    const uint32_t source = number_[edge.source->order];
    if (tree_.depth(source) < depth) return nullptr;
    return visits_[tree_.dominator_at_depth(source, depth)].node;
  }

 private:
  struct Visit {
    const FlowNode* node;
    uint32_t parent;
    uint32_t semidominator;
    /// An ancestor in the search, and the least semidominator on the path from here to below it.
    uint32_t ancestor;
    uint32_t least;
  };

  void search(const FlowNode& entry) {
    std::vector<std::pair<const FlowNode*, uint32_t>> pending = {{&entry, 0}};
    while (!pending.empty()) {
      const auto [node, parent] = pending.back();
      pending.pop_back();
      if (number_[node->order] != kNoNumber) continue;
      const auto number = number_[node->order] = static_cast<uint32_t>(visits_.size());
      visits_.push_back({node, parent, parent, parent, number});
      for (const Edge& edge : node->edges) pending.emplace_back(edge.target, number);
    }
  }

  void find_semidominators() {
    for (auto number = static_cast<uint32_t>(visits_.size()); number-- > 1;) {
      Visit& visit = visits_[number];
      for (const Edge* edge : visit.node->incoming) {
        const uint32_t candidate = least_above(number_[edge->source->order], number);
        visit.semidominator = std::min(visit.semidominator, candidate);
      }
      visit.least = visit.semidominator;
    }
  }

  /// The least semidominator of `start` and its ancestors that are numbered after `current`, or
  /// `start` itself if it is not. The path is compressed for the next call.
  uint32_t least_above(uint32_t start, uint32_t current) {
    for (uint32_t at = start; visits_[at].ancestor > current; at = visits_[at].ancestor)
      path_.push_back(at);
    for (; !path_.empty(); path_.pop_back()) {
      Visit& visit = visits_[path_.back()];
      visit.least = std::min(visit.least, visits_[visit.ancestor].least);
      visit.ancestor = visits_[visit.ancestor].ancestor;
    }
    return visits_[start].least;
  }

  /// By a node's order.
  std::vector<uint32_t> number_;
  std::vector<Visit> visits_;
  std::vector<uint32_t> path_;
  std::vector<DominatorTree::Node> storage_;
  DominatorTree tree_;
};

class DispatcherInsertion {
 public:
  DispatcherInsertion(Arena& arena, Nodes nodes)
      : arena_(arena), nodes_(nodes), dominators_(nodes), component_of_(nodes.size()) {}

  /// Going backwards along the edges from each node in reverse post-order meets one strongly
  /// connected component at a time (Kosaraju's algorithm).
  size_t run() {
    size_t count = 0;
    for (const FlowNode* first : nodes_) {
      if (component_of_[first->order]) continue;
      collect_component(*first);
      if (members_.size() == 1) continue;
      std::erase_if(members_, [&](uint32_t member) { return !is_entry(*nodes_[member]); });
      std::ranges::sort(members_);
      add_dispatcher(members_);
      ++count;
    }
    return count;
  }

 private:
  void collect_component(const FlowNode& first) {
    component_of_[first.order] = &first;
    members_.assign(1, first.order);
    for (size_t i = 0; i < members_.size(); ++i) {
      for (const Edge* edge : nodes_[members_[i]]->incoming) {
        const FlowNode* sibling = dominators_.sibling_of(*edge);
        if (!sibling || component_of_[sibling->order]) continue;
        component_of_[sibling->order] = &first;
        members_.push_back(sibling->order);
      }
    }
  }

  /// Whether control comes to a member of a cycle from outside it, or from a later member. Without
  /// the edges to such members, no cycle is left among the siblings.
  bool is_entry(const FlowNode& member) const {
    return std::ranges::any_of(member.incoming, [&](const Edge* edge) {
      const FlowNode* sibling = dominators_.sibling_of(*edge);
      return !sibling || component_of_[sibling->order] != component_of_[member.order] ||
             sibling->order > member.order;
    });
  }

  void add_dispatcher(std::span<const uint32_t> entries) {
    auto* dispatcher = arena_.make<FlowNode>();
    dispatcher->terminator = Terminator::dispatch;
    dispatcher->edges = arena_.array<Edge>(entries.size());
    for (uint32_t i = 0; i < entries.size(); ++i) {
      FlowNode* entry = nodes_[entries[i]];
      // An entry stays the header of the loop that its own back edges make.
      for (Edge* edge : entry->incoming) {
        if (dominators_.sibling_of(*edge) != entry) edge->target = dispatcher;
      }
      dispatcher->edges[i] = {dispatcher, entry, entry, arena_.make<CaseValue>(i, nullptr)};
      entry->dispatch_edge = &dispatcher->edges[i];
    }
  }

  Arena& arena_;
  Nodes nodes_;
  IrreducibleDominators dominators_;
  /// By a node's order: the first member of its component, once that is known.
  std::vector<const FlowNode*> component_of_;
  std::vector<uint32_t> members_;
};

}  // namespace

size_t add_dispatchers(Arena& arena, std::span<FlowNode* const> nodes) {
  return DispatcherInsertion(arena, nodes).run();
}

}  // namespace nirvana::spirv
