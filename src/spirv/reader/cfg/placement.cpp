// Each block goes inside the code of a block that dominates it. Merge instructions decide where
// they can, since they say where invocations meet again. The shape of the graph decides the rest.
#include <optional>
#include <utility>
#include <vector>

#include "spirv/reader/cfg/flow_graph.h"

namespace nirvana::spirv {
namespace {

/// The loops of a function that does not declare them.
class NaturalLoops {
 public:
  explicit NaturalLoops(BlockOrder blocks)
      : loop_around_(blocks.size()), outermost_(blocks.size()) {
    for (size_t i = blocks.size(); i-- != 0;) {
      if (blocks[i]->is_loop_header) collect(*blocks[i]);
    }
  }

  /// The header of the outermost loop that the block's dominator is in and the block is not.
  BasicBlock* loop_left_by(const BasicBlock& block) const {
    BasicBlock* left = nullptr;
    BasicBlock* loop =
        block.dominator->is_loop_header ? block.dominator : loop_around_[block.dominator->order];
    for (; loop != loop_around_[block.order]; loop = loop_around_[loop->order]) left = loop;
    return left;
  }

 private:
  BasicBlock* outermost_known(BasicBlock* block) {
    BasicBlock* top = block;
    while (outermost_[top->order]) top = outermost_[top->order];
    while (block != top) block = std::exchange(outermost_[block->order], top);
    return top;
  }

  void collect(BasicBlock& header) {
    std::vector<BasicBlock*> work;
    for (const Edge* edge = header.first_in; edge; edge = edge->next_in) {
      if (goes_back(*edge)) work.push_back(edge->source);
    }
    while (!work.empty()) {
      BasicBlock* block = outermost_known(work.back());
      work.pop_back();
      if (block == &header) continue;
      loop_around_[block->order] = outermost_[block->order] = &header;
      for (const Edge* edge = block->first_in; edge; edge = edge->next_in)
        work.push_back(edge->source);
    }
  }

  /// By order: the header of the innermost loop that holds the block, but for its own.
  std::vector<BasicBlock*> loop_around_;
  std::vector<BasicBlock*> outermost_;
};

bool declares_loop(const BasicBlock& block) {
  return block.merge_instruction && opcode_at(block.merge_instruction) == spv::Op::LoopMerge;
}

/// Blocks are placed in order, and one that is placed later comes later, but before a merge block.
void place_after(BasicBlock*& list, BasicBlock& block) {
  BasicBlock*& link = list && list->is_merge_block ? list->next_placed : list;
  block.placement = Placement::after_owner;
  block.next_placed = link;
  link = &block;
}

void place_declared_blocks(Translator& t, BasicBlock& header) {
  const Instruction in = t.read(header.merge_instruction);
  // Nothing need reach a declared block, and old compilers declare one block twice.
  const auto free_block = [&](Id label) -> BasicBlock* {
    BasicBlock& block = block_of(t, label);
    const bool is_inside = block.is_reached() && &block != &header && header.dominates(block);
    return is_inside && block.placement == Placement::at_edge ? &block : nullptr;
  };
  if (BasicBlock* merge = free_block(in[0])) {
    place_after(header.is_loop_header ? header.after_loop : header.after_branch, *merge);
    merge->is_merge_block = true;
  }
  if (!declares_loop(header)) return;
  if (BasicBlock* target = free_block(in[1]); target && header.is_loop_header) {
    target->placement = Placement::continue_target;
    header.continue_target = target;
  }
}

bool is_join(const BasicBlock& block) {
  unsigned count = 0;
  for (const Edge* edge = block.first_in; edge && count < 2; edge = edge->next_in)
    count += !goes_back(*edge);
  return count == 2;
}

/// Places a join that only a switch and one of its cases lead to.
bool place_as_fallen_into(BasicBlock& block) {
  // The edge from the switch is prepared whichever case runs, and dispatchers share a variable.
  if (block.is_dispatcher()) return false;
  const BasicBlock* header = block.dominator;
  if (header->is_dispatcher() || opcode_at(header->terminator) != spv::Op::Switch) return false;
  Edge* from_switch = nullptr;
  BasicBlock* earlier_case = nullptr;
  for (Edge* edge = block.first_in; edge; edge = edge->next_in) {
    if (goes_back(*edge)) continue;
    if (edge->source == header) {
      if (std::exchange(from_switch, edge)) return false;
      continue;
    }
    BasicBlock* top = edge->source;
    while (top->dominator != header) top = top->dominator;
    if (earlier_case && earlier_case != top) return false;
    earlier_case = top;
  }
  if (!from_switch || !earlier_case || earlier_case->falls_into) return false;
  if (earlier_case->placement != Placement::at_edge &&
      earlier_case->placement != Placement::fallen_into) {
    return false;
  }
  earlier_case->falls_into = from_switch;
  block.placement = Placement::fallen_into;
  return true;
}

}  // namespace

void place_blocks(Translator& t, BlockOrder blocks) {
  // A kernel's merge instructions are only hints, and need follow no rule.
  const bool is_structured = !t.module.is_kernel;
  std::optional<NaturalLoops> loops;
  for (BasicBlock* block : blocks) {
    if (is_structured && block->merge_instruction) place_declared_blocks(t, *block);
    if (block->is_loop_header && !loops && !(is_structured && declares_loop(*block)))
      loops.emplace(blocks);
  }
  for (BasicBlock* block : blocks.subspan(1)) {
    if (block->placement != Placement::at_edge) continue;
    BasicBlock* left = loops ? loops->loop_left_by(*block) : nullptr;
    if (left && !(is_structured && declares_loop(*left))) {
      place_after(left->after_loop, *block);
    } else if (is_join(*block) && !place_as_fallen_into(*block)) {
      place_after(block->dominator->after_branch, *block);
    }
  }
}

}  // namespace nirvana::spirv
