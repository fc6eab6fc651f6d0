// Walks the blocks in the order of the output, as place_blocks() has arranged them. What is open
// around the current block is on a stack of frames, so nesting takes no room on the machine's.
#include "spirv/reader/cfg/structurizer.h"

#include "nir/passes/ssa_repair.h"
#include "spirv/reader/cfg/branches.h"
#include "spirv/reader/cfg/flow_graph.h"
#include "spirv/reader/cfg/switch_arms.h"
#include "spirv/reader/size_limits.h"

namespace nirvana::spirv {
namespace {

/// Past this depth, a row of early exits becomes a row of breaks, and not ifs within ifs.
constexpr unsigned kComfortableNesting = 64;

struct Frame {
  enum class Kind : uint8_t {
    join,       ///< The code before `label`, whose block comes next.
    tail,       ///< The code before `label`, at the end of what the frame below holds.
    loop_body,  ///< The code before the continue target `label`.
    loop,       ///< `node`, whose header is `label`'s block.
    then_list,  ///< Of `node`. `edge` is the other branch.
    else_list,
    arm,  ///< Of `arms`, in the if `node`.
  };

  Kind kind;
  /// What was natural, what was open, and which jumps were pending when the frame began.
  Label* outer_natural;
  size_t open_count;
  size_t jump_mark;
  Label* label = nullptr;
  CfNode* node = nullptr;
  const Edge* edge = nullptr;
  SwitchArms* arms = nullptr;
  /// A loop's phis, or what a finished then list brings.
  std::span<Def* const> phis;
  std::optional<Arrival> arrival;
};

Control control_of(const BasicBlock& header, spv::Op merge_opcode) {
  if (!header.merge_instruction || opcode_at(header.merge_instruction) != merge_opcode)
    return Control::none;
  // Unroll and DontUnroll have the bits of Flatten and DontFlatten.
  const uint32_t mask =
      Instruction(header.merge_instruction)[merge_opcode == spv::Op::LoopMerge ? 2 : 1];
  if (has_bit(mask, spv::SelectionControl::Flatten)) return Control::expand;
  return has_bit(mask, spv::SelectionControl::DontFlatten) ? Control::keep : Control::none;
}

[[gnu::noinline]] void translate_instructions(Translator& t, const BasicBlock& block) {
  Builder& b = t.builder();
  for (const uint32_t *at = block.begin, *end = block.terminator; at != end;) {
    const Instruction in = t.read(at);
    at += length_at(at);
    if (in.handling().place < Place::anywhere) Translator::refuse_place(in);
    in.handling().handler(t, in);
    b.set_math_flags(MathFlags::none);
  }
}

class Structurizer {
 public:
  explicit Structurizer(Translator& t)
      : t_(t),
        b_(t.builder()),
        branches_(t),
        frames_(t.scratch),
        open_blocks_(t.scratch),
        regions_(t.scratch) {}

  void run(BasicBlock& entry) {
    for (BasicBlock* next = &entry; next || !frames_.empty();) {
      next = next ? emit_block(*next) : resume(frames_.pop_back());
    }
    close_blocks(0);

    bool may_be_broken = branches_.has_false_paths();
    if (!t_.options.keep_continues) {
      for (Loop* loop : regions_) may_be_broken |= lower_continue_construct(*loop);
    }
    // A value that is used only while its block is open dominates its uses whatever the paths.
    if (t_.ids.take_far_uses() && may_be_broken) repair_ssa(b_.function());
  }

 private:
  // Each step returns the block to emit next, or null when the current list is at its end.

  BasicBlock* emit_block(BasicBlock& block) {
    require(!branches_.has_jumped(), "a merge block is declared where its construct has not ended");
    if (block.is_loop_header) open_loop(block);
    block.is_open = true;
    open_blocks_.push_back(&block);
    t_.ids.set_block(&block);
    t_.leave_source_location();
    bind_phis(t_, block, branches_.values());
    if (!block.is_dispatcher()) translate_instructions(t_, block);
    open_joins(block.after_branch);

    if (block.is_dispatcher()) return open_switch(block, load_dispatch_case(t_));
    const Instruction in = t_.read(block.terminator);
    if (block.edges.empty()) return emit_exit(in);
    if (in.opcode() == spv::Op::Switch)
      return open_switch(block, t_.operand(in[0], Number::integer, 1));
    if (in.opcode() == spv::Op::Branch) return take(block.edges[0]);
    return emit_conditional(block, t_.condition(in[0]));
  }

  BasicBlock* resume(const Frame& frame) {
    switch (frame.kind) {
      case Frame::Kind::join: close_label(frame); return frame.label->block;
      case Frame::Kind::tail: close_label(frame); return nullptr;
      case Frame::Kind::loop_body: return open_continue_construct(frame);
      case Frame::Kind::loop: close_loop(frame); return nullptr;
      case Frame::Kind::then_list: return open_else(frame);
      case Frame::Kind::else_list: close_if(frame); return nullptr;
      case Frame::Kind::arm: break;
    }
    close_arm(frame);
    return open_arm(*frame.arms);
  }

  Frame& push(Frame::Kind kind) {
    return frames_.emplace_back(kind, branches_.natural(), open_blocks_.size(), branches_.mark());
  }

  void nest() {
    if (++depth_ > kMaxNesting)
      fail(ErrorKind::limit, "control flow is nested more than {} deep", kMaxNesting);
  }

  void close_blocks(size_t open_count) {
    while (open_blocks_.size() > open_count) open_blocks_.pop_back()->is_open = false;
  }

  // Edges and exits

  static bool leads_to_code(const Edge& edge) {
    return edge.target->placement == Placement::at_edge && !goes_back(edge);
  }
  static Label& label_of(const Edge& edge) {
    return goes_back(edge) ? edge.target->back : edge.target->entry;
  }

  BasicBlock* take(const Edge& edge) {
    const PhiValues values = values_along(t_, edge);
    if (leads_to_code(edge)) {
      branches_.fall(values);
      return edge.target;
    }
    branches_.branch(label_of(edge), values);
    return nullptr;
  }

  BasicBlock* emit_exit(const Instruction& in) {
    in.handling().handler(t_, in);
    switch (in.opcode()) {
      case spv::Op::Return:
        require(t_.function.result == nullptr, "the function must return a value");
        [[fallthrough]];
      case spv::Op::ReturnValue: branches_.leave(JumpKind::return_); break;
      case spv::Op::Kill:
      case spv::Op::TerminateInvocation:
      case spv::Op::Unreachable:
        // No invocation goes on from here, so the cheapest way on will do.
        branches_.fall(nullptr);
        branches_.note_false_paths();
        break;
      default: branches_.leave(JumpKind::halt); break;
    }
    return nullptr;
  }

  // Labels

  void open_label(Frame::Kind kind, Label& label) {
    Frame& frame = push(kind);
    frame.label = &label;
    frame.node = b_.block();
    label.is_open = true;
    branches_.set_natural(&label);
  }

  void open_joins(BasicBlock* list) {
    for (BasicBlock* block = list; block; block = block->next_placed)
      open_label(Frame::Kind::join, block->entry);
  }

  void close_label(const Frame& frame) {
    if (frame.label->jump_count != 0) {
      close_blocks(frame.open_count);
      branches_.wrap_in_loop(*frame.node->as<Block>(), frame.jump_mark);
    }
    frame.label->is_open = false;
    branches_.set_natural(frame.outer_natural);
  }

  // Ifs

  /// Whether the edge is best made a guarded jump, after which the other goes on at this depth.
  bool is_early_exit(const Edge& edge) const {
    return !leads_to_code(edge) &&
           (&label_of(edge) != branches_.natural() || depth_ > kComfortableNesting);
  }

  BasicBlock* emit_conditional(const BasicBlock& block, Def* condition) {
    if (block.edges.size() == 1) return take(block.edges[0]);
    const Edge& on_true = block.edges[0];
    const Edge& on_false = block.edges[1];
    If* node = b_.push_if(condition);
    node->set_control(control_of(block, spv::Op::SelectionMerge));

    const bool true_exits = is_early_exit(on_true);
    if (true_exits || is_early_exit(on_false)) {
      const Edge& exit = true_exits ? on_true : on_false;
      if (!true_exits) b_.push_else(node);
      branches_.jump(label_of(exit), values_along(t_, exit));
      b_.pop(node);
      return take(true_exits ? on_false : on_true);
    }
    nest();
    Frame& frame = push(Frame::Kind::then_list);
    frame.node = node;
    frame.edge = &on_false;
    return take(on_true);
  }

  BasicBlock* open_else(Frame frame) {
    close_blocks(frame.open_count);
    if (!branches_.has_jumped()) frame.arrival = {b_.block(), branches_.values()};
    frame.kind = Frame::Kind::else_list;
    frames_.push_back(frame);
    b_.push_else(frame.node->as<If>());
    return take(*frame.edge);
  }

  void close_if(const Frame& frame) {
    close_blocks(frame.open_count);
    if (frame.arrival) branches_.add(*frame.arrival);
    branches_.add_fall();
    branches_.fall(branches_.join(*frame.node->block_after(), branches_.natural()));
    b_.pop(frame.node);
    --depth_;
  }

  // Switches: a row of ifs, each of which runs if its case matches or the one before falls into it.

  BasicBlock* open_switch(const BasicBlock& block, const Operand& selector) {
    if (block.edges.size() == 1) return take(block.edges[0]);
    branches_.note_false_paths();
    const Edge* skipped = nullptr;
    for (const Edge& edge : block.edges) {
      if (!skipped && !leads_to_code(edge) && &label_of(edge) == branches_.natural())
        skipped = &edge;
    }
    auto& arms = *t_.scratch.make<SwitchArms>(t_, block, selector, skipped);
    if (skipped) arms.result = values_along(t_, *skipped);
    nest();
    return open_arm(arms);
  }

  BasicBlock* open_arm(SwitchArms& arms) {
    const Edge* edge = arms.next();
    if (!edge) {
      --depth_;
      branches_.fall(arms.result);
      return nullptr;
    }
    const bool is_fallen_into = arms.last_falls();
    const PhiValues entry_values = arms.entry_values;
    const Edge* falls_into =
        is_fallen_into || leads_to_code(*edge) ? edge->target->falls_into : nullptr;
    if (falls_into) arms.entry_values = values_along(t_, *falls_into);

    Frame& frame = push(Frame::Kind::arm);
    frame.arms = &arms;
    frame.edge = falls_into;
    frame.node = b_.push_if(arms.condition());
    if (falls_into) open_label(Frame::Kind::tail, falls_into->target->entry);
    if (!is_fallen_into) return take(*edge);
    branches_.fall(entry_values);
    return edge->target;
  }

  void close_arm(const Frame& frame) {
    close_blocks(frame.open_count);
    PhiValues& carried = frame.edge ? frame.arms->entry_values : frame.arms->result;
    If& node = *frame.node->as<If>();
    branches_.add_fall();
    branches_.add({node.else_list().last_block(), carried});
    carried = branches_.join(*node.block_after(),
                             frame.edge ? &frame.edge->target->entry : branches_.natural());
    b_.pop(frame.node);
  }

  // Loops

  void open_loop(BasicBlock& header) {
    open_joins(header.after_loop);
    nest();
    Loop* loop = b_.push_loop();
    loop->set_control(control_of(header, spv::Op::LoopMerge));
    const std::span<const Shape> shapes = phi_shapes(t_, header);
    const std::span<Def*> phis = t_.scratch.array<Def*>(shapes.size());
    for (size_t i = 0; i < shapes.size(); ++i) phis[i] = b_.phi(*loop->header(), shapes[i])->def();
    branches_.add({loop->block_before(), branches_.values()});
    branches_.join(phis);
    branches_.fall(phis.empty() ? nullptr : phis.data());

    Frame& frame = push(Frame::Kind::loop);
    frame.label = &header.back;
    frame.node = loop;
    frame.phis = phis;
    if (header.continue_target) {
      open_label(Frame::Kind::loop_body, header.continue_target->entry);
    } else {
      header.back.is_open = true;
      branches_.set_natural(&header.back);
    }
  }

  BasicBlock* open_continue_construct(const Frame& body) {
    Label& target = *body.label;
    Label& back = *frames_.back().label;
    // Where only the body's end leads to it, it needs no region: it is the rest of the body.
    if (target.jump_count != 0 || t_.options.keep_continues) {
      Loop* loop = frames_.back().node->as<Loop>();
      close_blocks(body.open_count);
      branches_.add_continues(target, body.jump_mark);
      branches_.add_fall();
      b_.push_continue(loop);
      branches_.fall(branches_.join(*b_.block(), &target));
      regions_.push_back(loop);
    }
    target.is_open = false;
    open_label(Frame::Kind::tail, back);
    return target.block;
  }

  void close_loop(const Frame& frame) {
    close_blocks(frame.open_count);
    frame.label->is_open = false;
    branches_.add_continues(*frame.label, frame.jump_mark);
    branches_.add_fall();
    branches_.join(frame.phis);
    branches_.set_natural(frame.outer_natural);
    branches_.leave_loop(*frame.node->as<Loop>(), frame.jump_mark);
    --depth_;
  }

  Translator& t_;
  Builder& b_;
  Branches branches_;
  ArenaVector<Frame> frames_;
  ArenaVector<BasicBlock*> open_blocks_;
  /// The loops that have a continue region, the inner ones first.
  ArenaVector<Loop*> regions_;
  unsigned depth_ = 0;
};

}  // namespace

void emit_body(Translator& t, SpirvFunction& function) {
  const bool is_one_block = handling_of(opcode_at(function.entry->terminator)).place == Place::exit;
  if (!is_one_block) place_blocks(t, build_flow_graph(t, function));
  Structurizer(t).run(*function.entry);
}

}  // namespace nirvana::spirv
