#include "nirvana/dominance.h"

#include <algorithm>

namespace nirvana {

ControlFlowGraph::ControlFlowGraph(const Function& function) : positions_(function.block_count()) {
  std::vector<std::array<const Block*, 2>> successors;
  blocks_.reserve(function.block_count());
  successors.reserve(function.block_count());
  for (const Block& block : function.blocks()) {
    positions_[block.index()] = static_cast<uint32_t>(blocks_.size());
    blocks_.push_back(&block);
    successors.push_back(block.successors());
  }

  // A counting sort of the edges by target, filled from the back.
  first_edge_.resize(blocks_.size() + 1);
  for (const auto& pair : successors) {
    for (const Block* target : pair) {
      if (target) ++first_edge_[position(*target)];
    }
  }
  for (size_t i = 1; i < first_edge_.size(); ++i) first_edge_[i] += first_edge_[i - 1];
  edges_.resize(first_edge_.back());
  for (size_t i = blocks_.size(); i-- > 0;) {
    for (const Block* target : successors[i]) {
      if (target) edges_[--first_edge_[position(*target)]] = blocks_[i];
    }
  }
}

// Structured control flow is reducible, so one pass over the forward edges is enough.
Dominance::Dominance(const Function& function)
    : ControlFlowGraph(function), nodes_(blocks().size()) {
  if (nodes_.empty()) return;
  const auto count = static_cast<uint32_t>(nodes_.size());
  nodes_[0].size = 1;
  for (uint32_t at = 1; at < count; ++at) {
    const std::span<const Block* const> sources = predecessors(*blocks()[at]);
    uint32_t parent = kNone;
    // From the last, so that the climb over a long row of exits is made only once.
    for (size_t i = sources.size(); i-- > 0;) {
      const uint32_t source = position(*sources[i]);
      if (source >= at || nodes_[source].size == 0) continue;
      parent = parent == kNone ? source : meet(parent, source);
    }
    nodes_[at] = {.parent = parent, .size = parent == kNone ? 0U : 1U};
  }

  // Each node first learns its place among its parent's descendants, and then in the whole tree.
  for (uint32_t at = count; at-- > 1;) {
    Node& node = nodes_[at];
    if (node.parent == kNone) continue;
    node.preorder = nodes_[node.parent].size;
    nodes_[node.parent].size += node.size;
  }
  for (Node& node : nodes_) {
    if (node.parent != kNone) node.preorder += nodes_[node.parent].preorder;
  }
}

uint32_t Dominance::meet(uint32_t a, uint32_t b) const {
  while (a != b) {
    uint32_t& later = a > b ? a : b;
    later = nodes_[later].parent;
  }
  return a;
}

const Block* Dominance::common_dominator(const Block& a, const Block& b) const {
  if (dominates(a, b)) return &a;
  if (dominates(b, a)) return &b;
  return blocks()[meet(position(a), position(b))];
}

}  // namespace nirvana
