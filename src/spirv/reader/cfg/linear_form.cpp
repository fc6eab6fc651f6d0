// The blocks stand in a row, each in an if of its own, and a variable holds the number of the block
// that is to run next:
//
//   next = 1 or 2
//   loop {
//     if (next == 1) { B1; next = 2 or 3 }
//     if (next == 2) { B2; next = 1 or 3 }
//     if (next is not in 1..2) break
//   }
//   if (next == 3) { B3 }
//
// The row is in topological order and keeps each loop together, so invocations that part meet again
// at the first block that they share.
#include "spirv/reader/cfg/linear_form.h"

#include "spirv/reader/cfg/natural_loops.h"
#include "spirv/reader/cfg/nesting.h"
#include "spirv/reader/size_limits.h"

namespace nirvana::spirv {
namespace {

class LinearForm {
 public:
  explicit LinearForm(const FlowContext& context)
      : context_(context),
        b_(context.builder),
        slots_(context.arena.array<Slot>(context.graph.nodes().size())),
        row_(context.arena.array<const FlowNode*>(slots_.size())),
        open_loops_(context.arena),
        next_(b_.function().add_local(Type::scalar(BaseType::uint32), "next_block")) {}

  void run() {
    number_blocks();
    context_.emitter.keep_phis_in_variables();
    for (uint32_t number = 0; number < row_.size(); ++number) {
      const FlowNode& node = *row_[number];
      if (node.is_loop_header) open_loop(node);
      // An edge names its destination directly, so a dispatcher is nothing but its loop.
      if (!node.is_dispatcher()) emit_block(node);
      while (!open_loops_.empty() && open_loops_.back().slot->end() == number + 1)
        close_loop(open_loops_.pop_back());
    }
  }

 private:
  /// The part of the row that a block takes, with all of its loop if it is a header.
  struct Slot {
    uint32_t number = 0;
    uint32_t size = 1;

    uint32_t end() const { return number + size; }
  };
  struct OpenLoop {
    Loop* loop;
    const Slot* slot;
  };

  /// Keeps the reverse post-order among the members of each loop. The entry stands for a loop
  /// around the whole function.
  void number_blocks() {
    const NaturalLoops loops(context_.arena, context_.graph);
    const auto slot_around = [&](const FlowNode& node) -> Slot& {
      const FlowNode* header = loops.header_around(node);
      return slots_[header ? header->order : 0];
    };
    // Each block first learns how far before the end of its loop it starts, plus one.
    const std::span<FlowNode* const> nodes = context_.graph.nodes();
    for (size_t i = nodes.size(); i-- > 1;)
      slots_[i].number = slot_around(*nodes[i]).size += slots_[i].size;
    row_[0] = nodes[0];
    for (const FlowNode* node : nodes.subspan(1)) {
      Slot& slot = slots_[node->order];
      slot.number = slot_around(*node).end() + 1 - slot.number;
      row_[slot.number] = node;
    }
  }

  Def* number_of(const FlowNode& node) { return b_.imm(slots_[node.order].number); }
  Def* load_next() { return b_.load(b_.deref_var(next_)); }

  void open_loop(const FlowNode& header) {
    if (open_loops_.size() == kMaxNesting) refuse_nesting();
    Loop* loop = b_.push_loop();
    loop->set_control(header.loop_control);
    open_loops_.push_back({loop, &slots_[header.order]});
  }

  void close_loop(const OpenLoop& open) {
    Def* place_in_loop = b_.iadd_imm(load_next(), 0 - uint64_t{open.slot->number});
    b_.jump_if(b_.uge(place_in_loop, b_.imm(open.slot->size)), JumpKind::break_);
    b_.pop(open.loop);
  }

  void emit_block(const FlowNode& node) {
    If* guard = nullptr;
    if (node.order != 0) {
      Def* next = load_next();
      guard = b_.push_if(b_.ieq(next, number_of(node)));
    }
    auto& scope = *context_.arena.make<BlockScope>(
        BlockScope{&b_.function(), context_.graph.dominated_by(node), true});
    context_.emitter.emit_instructions(node, scope, nullptr);
    if (node.terminator != Terminator::exit) {
      Def* chosen = emit_choice(node);
      b_.store(b_.deref_var(next_), chosen);
      // A phi's variable is read only after its own edge has written it, so all edges can write.
      for (const Edge& edge : node.edges) {
        if (edge.destination->has_phis) context_.emitter.emit_edge(edge, scope);
      }
    } else if (context_.emitter.emit_exit(node) == BlockExit::halt) {
      // A return needs no jump: it is in no loop, and no later block has its number.
      b_.jump(JumpKind::halt);
    }
    scope.is_open = false;
    if (guard) b_.pop(guard);
  }

  /// The number of the block that the terminator chooses.
  Def* emit_choice(const FlowNode& node) {
    Def* chosen = number_of(*node.edges[0].destination);
    if (node.terminator == Terminator::conditional) {
      Def* condition = context_.emitter.emit_condition(node);
      return b_.bcsel(condition, chosen, number_of(*node.edges.back().destination));
    }
    if (node.terminator != Terminator::switch_) return chosen;
    const Operand selector = context_.emitter.emit_selector(node);
    for (const Edge& edge : node.edges.subspan(1)) {
      for (const CaseValue* literal = edge.cases; literal; literal = literal->next) {
        Def* matches = b_.ieq(selector, b_.imm(literal->value, selector.bits()));
        chosen = b_.bcsel(matches, number_of(*edge.destination), chosen);
      }
    }
    return chosen;
  }

  const FlowContext& context_;
  Builder& b_;
  /// By a node's order.
  std::span<Slot> slots_;
  std::span<const FlowNode*> row_;
  ArenaVector<OpenLoop> open_loops_;
  Variable* next_;
};

}  // namespace

void emit_linear_form(const FlowContext& context) { LinearForm(context).run(); }

}  // namespace nirvana::spirv
