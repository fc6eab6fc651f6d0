// Joins the translator to the control-flow code in cfg/. That decides the order of the blocks and
// the ifs and loops around them, and calls back here for what is inside each block.
#include "spirv/reader/module/function_body.h"

#include "nir/ssa/ssa_repair.h"
#include "spirv/reader/cfg/structurizer.h"
#include "spirv/reader/module/phis.h"
#include "spirv/reader/module/terminators.h"

namespace nirvana::spirv {
namespace {

void translate_instructions(Translator& t, const BasicBlock& block) {
  Builder& b = t.builder();
  for (const uint32_t *at = block.begin, *end = block.terminator; at != end; at += length_at(at)) {
    const Handling& handling = handling_of(opcode_at(at));
    if (handling.place < Place::anywhere) t.refuse_place(at);
    t.translate(at, handling);
    b.set_math_flags(MathFlags::none);
  }
}

BlockExit translate_exit(Translator& t, const BasicBlock& block) {
  const spv::Op opcode = opcode_at(block.terminator);
  t.translate(block.terminator, handling_of(opcode));
  switch (opcode) {
    // OpReturn in a function that has a result is invalid. As in C, the result is then undefined.
    case spv::Op::Return:
    case spv::Op::ReturnValue: return BlockExit::return_;
    case spv::Op::Kill:
    case spv::Op::TerminateInvocation:
      return exit_demotes(t, opcode) ? BlockExit::demoted : BlockExit::unreachable;
    case spv::Op::Unreachable: return BlockExit::unreachable;
    default: return BlockExit::halt;
  }
}

class BlockTranslator final : public BlockEmitter {
 public:
  BlockTranslator(Translator& t, const SpirvFunction& function) : t_(t), phis_(t, function) {}

  void keep_phis_in_variables() override { phis_.keep_in_variables(); }
  std::span<const Shape> phi_shapes(const FlowNode& node) override { return phis_.shapes(node); }

  PhiValues emit_edge(const Edge& edge, const BlockScope& source) override {
    const PhiValues values = phis_.emit_edge(edge, source);
    t_.point_errors_at(edge.source->block->terminator);
    return values;
  }

  void emit_instructions(const FlowNode& node, const BlockScope& scope, PhiValues phis) override {
    t_.ids().set_block(&scope);
    t_.leave_source_location();
    if (node.has_phis) phis_.define_results(node, phis);
    translate_instructions(t_, *node.block);
  }

  Def* emit_condition(const FlowNode& node) override {
    return t_.condition(t_.read<op::BranchConditional>(node.block->terminator).condition);
  }
  Operand emit_selector(const FlowNode& node) override {
    return t_.operand(t_.read<op::Switch>(node.block->terminator).selector, Number::integer, 1);
  }
  BlockExit emit_exit(const FlowNode& node) override { return translate_exit(t_, *node.block); }

 private:
  Translator& t_;
  FunctionPhis phis_;
};

}  // namespace

void emit_body(Translator& t, const SpirvFunction& function) {
  const BasicBlock& entry = *function.entry;
  // Many functions are a single block, and need no graph.
  if (handling_of(opcode_at(entry.terminator)).place == Place::exit && entry.phi_count == 0) {
    translate_instructions(t, entry);
    if (translate_exit(t, entry) == BlockExit::halt) t.builder().jump(JumpKind::halt);
    return;
  }

  FlowGraph graph(t.scratch(), read_terminators(t, function));
  if (!graph.is_reducible()) {
    t.point_errors_at(function.begin);
    require(t.is_kernel(), "a loop has more than one entry, which only a kernel's may have");
    graph.make_reducible();
  }

  BlockTranslator blocks(t, function);
  t.ids().take_uses_out_of_scope();
  const bool has_new_paths = emit_control_flow(
      {t.scratch(), graph, t.builder(), blocks},
      {.keep_continues = t.options().keep_continues, .is_unstructured = t.is_kernel()});
  const IdTable::UsesOutOfScope uses = t.ids().take_uses_out_of_scope();
  if (uses.any_undominated || (uses.any && has_new_paths)) repair_ssa(*function.nir);
}

}  // namespace nirvana::spirv
