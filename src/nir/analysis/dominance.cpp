#include "nirvana/dominance.h"

#include <array>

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

// Structured control flow is reducible, and in the order of the text only back edges go backwards.
Dominance::Dominance(const Function& function)
    : ControlFlowGraph(function),
      storage_(std::make_shared<DominatorTree::Node[]>(blocks().size())),
      tree_({storage_.get(), blocks().size()}, [this](uint32_t at, auto visit) {
        for (const Block* source : predecessors(*blocks()[at])) visit(position(*source));
      }) {}

const Block* Dominance::common_dominator(const Block& a, const Block& b) const {
  if (dominates(a, b)) return &a;
  if (dominates(b, a)) return &b;
  return blocks()[tree_.common_dominator(position(a), position(b))];
}

}  // namespace nirvana
