#include "spirv/reader/cfg/flow_graph.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace nirvana::spirv {
namespace {

/// Reads the edges from blocks' terminators.
class EdgeReader {
 public:
  EdgeReader(Translator& t, const SpirvFunction& function) : t_(t), function_(function) {}

  void read(BasicBlock& block) {
    const Instruction in = t_.read(block.terminator);
    switch (in.opcode()) {
      case spv::Op::Branch:
        reserve(block, 1);
        edge_to(block, in[0]);
        break;
      case spv::Op::BranchConditional:
        reserve(block, 2);
        edge_to(block, in[1]);
        edge_to(block, in[2]);
        break;
      case spv::Op::Switch: read_switch(block, in); break;
      default: break;
    }
  }

 private:
  void reserve(BasicBlock& block, size_t count) {
    block.edges = {t_.scratch.uninitialized<Edge>(count), 0};
  }

  Edge& edge_to(BasicBlock& block, Id label) {
    BasicBlock& target = block_of(t_, label);
    require(&target != function_.entry, "nothing may branch to a function's first block");
    if (!target.marked_edge || target.marked_edge->source != &block) {
      block.edges = {block.edges.data(), block.edges.size() + 1};
      target.marked_edge = new (&block.edges.back()) Edge{
          .source = &block, .target = &target, .destination = &target, .slot = target.slot_count++};
    }
    return *target.marked_edge;
  }

  void read_switch(BasicBlock& block, const Instruction& in) {
    const bool is_wide = has_64_bits(in[0]);
    reserve(block, in.size() / 2);
    edge_to(block, in[1]);
    for (OperandReader cases(in.from(2)); !cases.at_end();) {
      uint64_t value = cases.next();
      if (is_wide) value |= uint64_t{cases.next()} << 32;
      Edge& edge = edge_to(block, cases.next());
      edge.cases = t_.scratch.make<CaseValue>(value, edge.cases);
    }
  }

  /// A switch's literals are as wide as its selector, which is not yet translated.
  bool has_64_bits(Id selector) {
    if (!t_.module.has_64_bit_integers) return false;
    if (const Definition* known = t_.ids.find(selector)) {
      if (known->is_value()) return static_cast<const Value*>(known)->type->shape.bits == 64;
    }
    if (!wide_results_) find_wide_results();
    return std::ranges::binary_search(*wide_results_, selector);
  }

  void find_wide_results() {
    std::vector<Id>& found = wide_results_.emplace();
    for (const uint32_t* at = function_.begin; opcode_at(at) != spv::Op::FunctionEnd;
         at += length_at(at)) {
      if (handling_of(opcode_at(at)).result_words != 2) continue;
      const Instruction in(at);
      const Definition* definition = t_.ids.find(in.result_type());
      const SpirvType* type = definition ? definition->as<SpirvType>() : nullptr;
      if (type && type->shape.bits == 64) found.push_back(in.result());
    }
    std::ranges::sort(found);
  }

  Translator& t_;
  const SpirvFunction& function_;
  std::optional<std::vector<Id>> wide_results_;
};

/// `discover` is called for each block when it is first reached.
template <typename Discover>
BlockOrder reverse_post_order(Arena& scratch, const SpirvFunction& function, Discover discover) {
  struct Visit {
    BasicBlock* block;
    size_t edges_left;
  };
  Visit* stack = scratch.uninitialized<Visit>(function.block_count);
  BasicBlock** end =
      scratch.uninitialized<BasicBlock*>(function.block_count) + function.block_count;
  BasicBlock** first = end;
  size_t depth = 0;
  const auto reach = [&](BasicBlock& block) {
    block.order = 0;
    discover(block);
    stack[depth++] = {&block, block.edges.size()};
  };

  // The last edge is followed first, so that targets come out in the order of their edges.
  for (reach(*function.entry); depth != 0;) {
    Visit& visit = stack[depth - 1];
    if (visit.edges_left == 0) {
      *--first = visit.block;
      --depth;
    } else if (BasicBlock& target = *visit.block->edges[--visit.edges_left].target;
               !target.is_reached()) {
      reach(target);
    }
  }

  for (BasicBlock** block = first; block != end; ++block) {
    (*block)->order = static_cast<uint32_t>(block - first);
    for (Edge& edge : (*block)->edges) {
      edge.next_in = edge.target->first_in;
      edge.target->first_in = &edge;
    }
  }
  return {first, end};
}

BasicBlock* common_dominator(BasicBlock* a, BasicBlock* b) {
  while (a != b) {
    BasicBlock*& later = a->order > b->order ? a : b;
    later = later->dominator;
  }
  return a;
}

/// One pass over the forward edges, which is right if the graph is reducible. Returns whether it
/// is.
bool find_dominators(BlockOrder blocks) {
  for (BasicBlock* block : blocks) {
    block->dominator = nullptr;
    block->subtree_size = 1;
    block->is_loop_header = false;
    for (const Edge* edge = block->first_in; edge; edge = edge->next_in) {
      if (goes_back(*edge)) {
        block->is_loop_header = true;
      } else {
        block->dominator =
            block->dominator ? common_dominator(block->dominator, edge->source) : edge->source;
      }
    }
  }
  for (size_t i = blocks.size(); --i != 0;) {
    BasicBlock& block = *blocks[i];
    block.preorder = block.dominator->subtree_size;
    block.dominator->subtree_size += block.subtree_size;
  }
  bool is_reducible = true;
  for (BasicBlock* block : blocks.subspan(1)) {
    block->preorder += block->dominator->preorder;
    for (const Edge& edge : block->edges)
      is_reducible &= !goes_back(edge) || edge.target->dominates(*block);
  }
  return is_reducible;
}

}  // namespace

BasicBlock& block_of(Translator& t, Id label) {
  const Definition* found = t.ids.find(label);
  const BasicBlock* block = found ? found->as<BasicBlock>() : nullptr;
  if (!block || block->function != t.function.source)
    IdTable::refuse(label, "is not a label of this function");
  return const_cast<BasicBlock&>(*block);
}

BlockOrder build_flow_graph(Translator& t, SpirvFunction& function) {
  EdgeReader reader(t, function);
  BlockOrder blocks =
      reverse_post_order(t.scratch, function, [&](BasicBlock& block) { reader.read(block); });
  if (find_dominators(blocks)) return blocks;

  t.point_errors_at(function.begin);
  require(t.module.is_kernel, "a loop has more than one entry, which only a kernel's may have");
  add_dispatchers(t, function, blocks);
  for (BasicBlock* block : blocks) {
    block->order = BasicBlock::kUnreached;
    block->first_in = nullptr;
  }
  blocks = reverse_post_order(t.scratch, function, [](BasicBlock& /*block*/) {});
  [[maybe_unused]] const bool is_reducible = find_dominators(blocks);
  assert(is_reducible);
  return blocks;
}

}  // namespace nirvana::spirv
