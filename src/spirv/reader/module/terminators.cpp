#include "spirv/reader/module/terminators.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace nirvana::spirv {
namespace {

class TerminatorReader {
 public:
  TerminatorReader(Translator& t, const SpirvFunction& function)
      : t_(t), function_(function), nodes_(t.scratch().array<FlowNode>(function.block_count)) {}

  std::span<FlowNode> run() {
    for (const BasicBlock* block = function_.entry; block; block = block->next) {
      FlowNode& node = nodes_[block->index];
      node.block = block;
      node.has_phis = block->phi_count != 0;
      if (block->merge_instruction) read_merge(node, block->merge_instruction);
      read_branch(node, block->terminator);
    }
    return nodes_;
  }

 private:
  FlowNode& node_of(Id label) { return nodes_[block_of(t_, label).index]; }

  void read_merge(FlowNode& node, const uint32_t* at) {
    // Only shaders must keep the rules of structured control flow (SPIR-V 2.16.2, "Validation Rules
    // for Shader Capabilities"), so the blocks that a kernel names here can't be relied on.
    const auto declared = [&](Id label) { return t_.is_kernel() ? nullptr : &node_of(label); };
    if (opcode_at(at) == spv::Op::LoopMerge) {
      const auto in = t_.read<op::LoopMerge>(at);
      node.loop_control = kLoopControls.first_in(in.control);
      node.declared_merge = declared(in.merge);
      node.declared_continue = declared(in.continue_target);
    } else {
      const auto in = t_.read<op::SelectionMerge>(at);
      node.selection_control = kSelectionControls.first_in(in.control);
      node.declared_merge = declared(in.merge);
    }
  }

  void read_branch(FlowNode& node, const uint32_t* at) {
    if (opcode_at(at) == spv::Op::Branch) {
      start_edges(node, Terminator::branch, 1);
      add_edge(node, node_of(t_.read<op::Branch>(at).target));
    } else if (opcode_at(at) == spv::Op::BranchConditional) {
      const auto in = t_.read<op::BranchConditional>(at);
      start_edges(node, Terminator::conditional, 2);
      add_edge(node, node_of(in.if_true));
      if (in.if_false != in.if_true) add_edge(node, node_of(in.if_false));
    } else if (opcode_at(at) == spv::Op::Switch) {
      read_switch(node, t_.read<op::Switch>(at));
    }
  }

  void start_edges(FlowNode& node, Terminator terminator, size_t most_edges) {
    node.terminator = terminator;
    node.edges = {t_.scratch().uninitialized<Edge>(most_edges), 0};
  }

  Edge& add_edge(FlowNode& node, FlowNode& target) {
    require(&target != nodes_.data(), "nothing may branch to a function's first block");
    node.edges = {node.edges.data(), node.edges.size() + 1};
    return *new (&node.edges.back()) Edge{&node, &target, &target};
  }

  void read_switch(FlowNode& node, const op::Switch& in) {
    const bool is_wide = has_64_bits(in.selector);
    start_edges(node, Terminator::switch_, 1 + in.cases.size() / 2);
    switch_edge_to(node, in.default_target);
    literals_.clear();
    for (OperandReader cases(in.cases); !cases.at_end();) {
      uint64_t value = cases.next();
      if (is_wide) value |= uint64_t{cases.next()} << 32;
      Edge& edge = switch_edge_to(node, cases.next());
      edge.cases = t_.scratch().make<CaseValue>(value, edge.cases);
      literals_.push_back({value, &edge});
    }
    refuse_ambiguous_cases();
  }

  /// Cases with the same target share an edge.
  Edge& switch_edge_to(FlowNode& node, Id label) {
    if (last_switch_edge_.empty()) last_switch_edge_ = t_.scratch().array<Edge*>(nodes_.size());
    const uint32_t index = block_of(t_, label).index;
    Edge*& edge = last_switch_edge_[index];
    if (!edge || edge->source != &node) edge = &add_edge(node, nodes_[index]);
    return *edge;
  }

  /// OpSwitch may not have a literal twice. That is harmless only if both lead to the same block.
  void refuse_ambiguous_cases() {
    std::ranges::sort(literals_, {}, &Literal::value);
    const auto clash = [](const Literal& a, const Literal& b) {
      return a.value == b.value && a.edge != b.edge;
    };
    require(std::ranges::adjacent_find(literals_, clash) == literals_.end(),
            "one value of a switch leads to two blocks");
  }

  /// A switch's literals are as wide as its selector, which may not be translated yet.
  bool has_64_bits(Id selector) {
    if (!t_.globals().has_64_bit_integers) return false;
    if (const Definition* known = t_.ids().find(selector)) {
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
      const op::Head in = head_of(at);
      const Definition* definition = t_.ids().find(in.result_type);
      const SpirvType* type = definition ? definition->as<SpirvType>() : nullptr;
      if (type && type->shape.bits == 64) found.push_back(in.result);
    }
    std::ranges::sort(found);
  }

  struct Literal {
    uint64_t value;
    const Edge* edge;
  };

  Translator& t_;
  const SpirvFunction& function_;
  std::span<FlowNode> nodes_;
  /// By block: the edge to it from the last switch that has one.
  std::span<Edge*> last_switch_edge_;
  /// The cases of the current switch.
  ArenaVector<Literal> literals_{t_.scratch()};
  /// The ids of the function's results that have 64 bits, sorted.
  std::optional<std::vector<Id>> wide_results_;
};

}  // namespace

std::span<FlowNode> read_terminators(Translator& t, const SpirvFunction& function) {
  return TerminatorReader(t, function).run();
}

const BasicBlock& block_of(Translator& t, Id label) {
  const Definition* found = t.ids().find(label);
  const BasicBlock* block = found ? found->as<BasicBlock>() : nullptr;
  if (!block || block->function != t.function().source)
    IdTable::refuse(label, "is not a label of this function");
  return *block;
}

}  // namespace nirvana::spirv
