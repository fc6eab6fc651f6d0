// Walks the blocks in the order of the output, as place_blocks() has arranged them, and opens and
// closes ifs and loops around them. What is open around the current block is on a stack of frames,
// so deep nesting takes no room on the machine's stack. docs/control-flow.md has worked examples.
#include "spirv/reader/cfg/structurizer.h"

#include <optional>

#include "nir/ssa/ssa_repair.h"
#include "spirv/reader/cfg/branches.h"
#include "spirv/reader/cfg/linear_form.h"
#include "spirv/reader/cfg/nesting.h"
#include "spirv/reader/cfg/placement.h"
#include "spirv/reader/cfg/switch_arms.h"
#include "spirv/reader/size_limits.h"
#include "util/error.h"

namespace nirvana::spirv {
namespace {

/// A function with no more blocks than this can't be deep or tangled enough to matter. The bound is
/// higher for a shader, which is tangled only if it is invalid.
constexpr size_t kSmallKernelFunction = 64;
constexpr size_t kSmallShaderFunction = 384;

/// A stretch of code that is being emitted. Its kind says what to do when the code has ended.
struct Frame {
  enum class Kind : uint8_t {
    before_follower,  ///< Close `label`, and go on with its block.
    before_label,     ///< Close `label`, which the frame below deals with.
    loop_body,        ///< Go on with the continue construct, which starts at `label`.
    loop,             ///< Close the loop `node`, whose back edges lead to `label`.
    then_list,        ///< Go on with the else list of `node`, by taking `edge`.
    else_list,        ///< Close the if `node`.
    switch_arm,       ///< Close the if `node`, and go on with the next of `arms`.
  };

  Kind kind;
  /// The label that control reached by falling off the end, when the frame began.
  Label* outer_fall_through;
  /// The number of blocks whose scopes were open when the frame began.
  size_t open_scope_count;
  /// Tells the jumps inside the frame from those before it.
  size_t jump_mark;
  Label* label = nullptr;
  /// An if or a loop. For a frame that only has a label, the NIR block in which it began.
  CfNode* node = nullptr;
  /// For a switch's arm: the switch's edge to the case that the arm falls into, or null.
  const Edge* edge = nullptr;
  SwitchArms* arms = nullptr;
  /// The phis in a loop's header.
  std::span<Def* const> header_phis;
  /// For an else list: the end of the then list, unless that is a jump.
  std::optional<Arrival> then_end;
};

class Structurizer {
 public:
  Structurizer(const FlowContext& context, const Placement& placement, bool keep_continues)
      : context_(context),
        placement_(placement),
        emitter_(context.emitter),
        b_(context.builder),
        branches_(context),
        states_(context.arena.array<NodeState>(context.graph.nodes().size())),
        frames_(context.arena),
        open_scopes_(context.arena),
        loops_with_regions_(context.arena),
        keep_continues_(keep_continues) {}

  /// Returns whether dominance may be broken.
  bool run() {
    for (const FlowNode* next = &context_.graph.entry(); next || !frames_.empty();) {
      next = next ? emit_block(*next) : finish(frames_.pop_back());
    }
    close_scopes(0);

    bool may_be_broken = branches_.has_false_paths();
    if (!keep_continues_) {
      for (Loop* loop : loops_with_regions_) may_be_broken |= lower_continue_construct(*loop);
    }
    return may_be_broken;
  }

 private:
  struct NodeState {
    BlockScope scope;
    /// Where its forward edges lead, and where its back edges do.
    Label start;
    Label next_trip;
  };

  NodeState& state(const FlowNode& node) { return states_[node.order]; }

  // Each step returns the block to emit next, or null when the code of the top frame has ended.

  const FlowNode* emit_block(const FlowNode& node) {
    if (branches_.ends_in_jump())
      fail(ErrorKind::invalid, "a merge block is declared where its construct has not ended");
    if (node.is_loop_header) open_loop(node);
    BlockScope& scope = state(node).scope;
    scope = {&b_.function(), context_.graph.dominated_by(node), true};
    open_scopes_.push_back(&scope);
    if (!node.is_dispatcher()) emitter_.emit_instructions(node, scope, branches_.falling_values());
    open_followers(placement_[node].last_after_branch);

    switch (node.terminator) {
      case Terminator::exit: return emit_exit(node);
      case Terminator::branch: return take(node.edges[0]);
      case Terminator::conditional: return emit_conditional(node, emitter_.emit_condition(node));
      case Terminator::switch_: return open_switch(node, emitter_.emit_selector(node));
      case Terminator::dispatch: break;
    }
    return open_switch(node, b_.load(dispatch_variable()));
  }

  const FlowNode* finish(const Frame& frame) {
    switch (frame.kind) {
      case Frame::Kind::before_follower:
        close_label(frame);
        --follower_depth_;
        return frame.label->node;
      case Frame::Kind::before_label: close_label(frame); return nullptr;
      case Frame::Kind::loop_body: return open_continue_construct(frame);
      case Frame::Kind::loop: close_loop(frame); return nullptr;
      case Frame::Kind::then_list: return open_else(frame);
      case Frame::Kind::else_list: close_if(frame); return nullptr;
      case Frame::Kind::switch_arm: break;
    }
    close_arm(frame);
    return open_arm(*frame.arms);
  }

  Frame& push_frame(Frame::Kind kind) {
    return frames_.emplace_back(kind, branches_.fall_through_label(), open_scopes_.size(),
                                branches_.jump_mark());
  }

  static void deepen(unsigned& depth) {
    if (++depth > kMaxNesting) refuse_nesting();
  }

  void close_scopes(size_t remaining) {
    while (open_scopes_.size() > remaining) open_scopes_.pop_back()->is_open = false;
  }

  // Edges and exits

  Label& label_of(const Edge& edge) {
    return edge.is_back_edge() ? state(*edge.target).next_trip : state(*edge.target).start;
  }

  /// The variable that tells a dispatcher which of its cases to take.
  Deref* dispatch_variable() {
    if (!dispatch_variable_)
      dispatch_variable_ = b_.function().add_local(Type::scalar(BaseType::uint32), "entry");
    return b_.deref_var(dispatch_variable_);
  }

  /// Emits what must happen on the edge, and returns the values for its target's phis.
  PhiValues emit_edge(const Edge& edge) {
    if (edge.source->is_dispatcher()) return nullptr;
    if (edge.target->is_dispatcher()) {
      Def* destination = b_.imm(edge.destination->dispatch_edge->cases->value);
      b_.store(dispatch_variable(), destination);
    }
    if (!edge.destination->has_phis) return nullptr;
    return emitter_.emit_edge(edge, state(*edge.source).scope);
  }

  const FlowNode* take(const Edge& edge) {
    const PhiValues values = emit_edge(edge);
    if (placement_.holds_target(edge)) {
      branches_.fall_through(values);
      return edge.target;
    }
    branches_.branch(label_of(edge), values);
    return nullptr;
  }

  const FlowNode* emit_exit(const FlowNode& node) {
    switch (emitter_.emit_exit(node)) {
      case BlockExit::return_: branches_.leave_function(JumpKind::return_); break;
      case BlockExit::halt: branches_.leave_function(JumpKind::halt); break;
      case BlockExit::unreachable:
        // No invocation goes on from here, so the cheapest way on will do.
        branches_.fall_through(nullptr);
        branches_.note_false_paths();
        break;
      case BlockExit::demoted:
        leave_innermost_loop();
        branches_.note_false_paths();
        break;
    }
    return nullptr;
  }

  /// A helper invocation must not stay in a loop that counts on it to have ended.
  void leave_innermost_loop() {
    for (size_t i = frames_.size(); i-- != 0;) {
      if (frames_[i].kind != Frame::Kind::loop) continue;
      Label* after_loop = frames_[i].outer_fall_through;
      if (!after_loop) return branches_.leave_function(JumpKind::return_);
      return branches_.jump(*after_loop, nullptr);
    }
    branches_.fall_through(nullptr);
  }

  // Labels

  /// Lets the code that follows branch to the label, and fall through to it.
  void open_label(Frame::Kind kind, Label& label, const FlowNode& node) {
    Frame& frame = push_frame(kind);
    frame.label = &label;
    frame.node = b_.block();
    label = {.node = &node, .is_open = true};
    branches_.set_fall_through_label(&label);
  }

  /// The last follower's label is opened first, and so is the outermost.
  void open_followers(const FlowNode* last) {
    for (const FlowNode* node = last; node; node = placement_[*node].previous_follower) {
      deepen(follower_depth_);
      open_label(Frame::Kind::before_follower, state(*node).start, *node);
    }
  }

  void close_label(const Frame& frame) {
    if (frame.label->jump_count != 0) {
      close_scopes(frame.open_scope_count);
      branches_.wrap_in_loop(*frame.node->as<Block>(), frame.jump_mark);
    }
    frame.label->is_open = false;
    branches_.set_fall_through_label(frame.outer_fall_through);
  }

  // Ifs

  bool needs_jump(const Edge& edge) {
    return !placement_.holds_target(edge) && &label_of(edge) != branches_.fall_through_label();
  }

  const FlowNode* emit_conditional(const FlowNode& node, Def* condition) {
    if (node.edges.size() == 1) return take(node.edges[0]);
    const Edge& on_true = node.edges[0];
    const Edge& on_false = node.edges[1];
    If* branch = b_.push_if(condition);
    branch->set_control(node.selection_control);

    // If one side is only a jump, the other can follow the if, and need not be nested in it.
    const bool true_jumps = needs_jump(on_true);
    if (true_jumps || needs_jump(on_false)) {
      const Edge& exit = true_jumps ? on_true : on_false;
      if (!true_jumps) b_.push_else(branch);
      branches_.jump(label_of(exit), emit_edge(exit));
      b_.pop(branch);
      return take(true_jumps ? on_false : on_true);
    }
    deepen(construct_depth_);
    Frame& frame = push_frame(Frame::Kind::then_list);
    frame.node = branch;
    frame.edge = &on_false;
    return take(on_true);
  }

  const FlowNode* open_else(Frame frame) {
    close_scopes(frame.open_scope_count);
    if (!branches_.ends_in_jump()) frame.then_end = {b_.block(), branches_.falling_values()};
    frame.kind = Frame::Kind::else_list;
    frames_.push_back(frame);
    b_.push_else(frame.node->as<If>());
    return take(*frame.edge);
  }

  void close_if(const Frame& frame) {
    close_scopes(frame.open_scope_count);
    if (frame.then_end) branches_.add_arrival(*frame.then_end);
    branches_.add_fall_through();
    branches_.fall_through(
        branches_.join_arrivals(*frame.node->block_after(), branches_.fall_through_label()));
    b_.pop(frame.node);
    --construct_depth_;
  }

  // Switches: a row of ifs, each of which runs if its case matches or the one before falls into it.

  const FlowNode* open_switch(const FlowNode& node, const Operand& selector) {
    if (node.edges.size() == 1) return take(node.edges[0]);
    // NIR can't tell that exactly one arm is picked.
    branches_.note_false_paths();
    const Edge* armless = nullptr;
    for (const Edge& edge : node.edges) {
      if (!armless && !placement_.holds_target(edge) && !needs_jump(edge)) armless = &edge;
    }
    auto& arms = *context_.arena.make<SwitchArms>(context_, placement_, node, selector, armless);
    if (armless) arms.merge_values = emit_edge(*armless);
    deepen(construct_depth_);
    return open_arm(arms);
  }

  const FlowNode* open_arm(SwitchArms& arms) {
    const Edge* edge = arms.next();
    if (!edge) {
      --construct_depth_;
      branches_.fall_through(arms.merge_values);
      return nullptr;
    }
    const PhiValues case_values = arms.next_case_values;
    const bool has_code = arms.is_fallen_into() || placement_.holds_target(*edge);
    const Edge* falls_into = has_code ? placement_[*edge->target].falls_into : nullptr;
    // If this arm is skipped, the next case gets its values from the switch's own edge.
    if (falls_into) arms.next_case_values = emit_edge(*falls_into);

    Frame& frame = push_frame(Frame::Kind::switch_arm);
    frame.arms = &arms;
    frame.edge = falls_into;
    frame.node = b_.push_if(arms.emit_condition());
    if (falls_into)
      open_label(Frame::Kind::before_label, label_of(*falls_into), *falls_into->target);
    if (!arms.is_fallen_into()) return take(*edge);
    branches_.fall_through(case_values);
    return edge->target;
  }

  void close_arm(const Frame& frame) {
    close_scopes(frame.open_scope_count);
    PhiValues& carried = frame.edge ? frame.arms->next_case_values : frame.arms->merge_values;
    const Label* label = frame.edge ? &label_of(*frame.edge) : branches_.fall_through_label();
    If& arm = *frame.node->as<If>();
    branches_.add_fall_through();
    branches_.add_arrival({arm.else_list().last_block(), carried});
    carried = branches_.join_arrivals(*arm.block_after(), label);
    b_.pop(frame.node);
  }

  // Loops

  void open_loop(const FlowNode& header) {
    open_followers(placement_[header].last_after_loop);
    deepen(construct_depth_);
    Loop* loop = b_.push_loop();
    loop->set_control(header.loop_control);
    Label& next_trip = state(header).next_trip;
    next_trip.node = &header;

    const std::span<const Shape> shapes = branches_.phi_shapes(&next_trip);
    const std::span<Def*> phis = context_.arena.array<Def*>(shapes.size());
    for (size_t i = 0; i < shapes.size(); ++i) phis[i] = b_.phi(*loop->header(), shapes[i])->def();
    branches_.add_arrival({loop->block_before(), branches_.falling_values()});
    branches_.join_arrivals_at_header(phis);
    branches_.fall_through(phis.empty() ? nullptr : phis.data());

    Frame& frame = push_frame(Frame::Kind::loop);
    frame.label = &next_trip;
    frame.node = loop;
    frame.header_phis = phis;
    if (const FlowNode* target = placement_[header].continue_target) {
      open_label(Frame::Kind::loop_body, state(*target).start, *target);
    } else {
      next_trip.is_open = true;
      branches_.set_fall_through_label(&next_trip);
    }
  }

  const FlowNode* open_continue_construct(const Frame& body) {
    Label& target = *body.label;
    Label& next_trip = *frames_.back().label;
    // If only the body's end leads to the construct, it needs no region: it is the rest of the
    // body.
    if (target.jump_count != 0 || keep_continues_) {
      Loop* loop = frames_.back().node->as<Loop>();
      close_scopes(body.open_scope_count);
      branches_.add_continues(target, body.jump_mark);
      branches_.add_fall_through();
      b_.push_continue(loop);
      branches_.fall_through(branches_.join_arrivals(*b_.block(), &target));
      loops_with_regions_.push_back(loop);
    }
    target.is_open = false;
    // A continue region may not continue, so a jump to the next trip goes to the region's end.
    open_label(Frame::Kind::before_label, next_trip, *next_trip.node);
    return target.node;
  }

  void close_loop(const Frame& frame) {
    close_scopes(frame.open_scope_count);
    frame.label->is_open = false;
    branches_.add_continues(*frame.label, frame.jump_mark);
    branches_.add_fall_through();
    branches_.join_arrivals_at_header(frame.header_phis);
    branches_.set_fall_through_label(frame.outer_fall_through);
    branches_.leave_loop(*frame.node->as<Loop>(), frame.jump_mark);
    --construct_depth_;
  }

  const FlowContext& context_;
  const Placement& placement_;
  BlockEmitter& emitter_;
  Builder& b_;
  Branches branches_;
  /// By a node's order.
  std::span<NodeState> states_;
  ArenaVector<Frame> frames_;
  ArenaVector<BlockScope*> open_scopes_;
  /// The inner ones come first.
  ArenaVector<Loop*> loops_with_regions_;
  Variable* dispatch_variable_ = nullptr;
  /// The open ifs, switches and loops.
  unsigned construct_depth_ = 0;
  /// The open labels of followers. Each may yet put a loop of one trip around the code.
  unsigned follower_depth_ = 0;
  bool keep_continues_;
};

}  // namespace

bool emit_control_flow(const FlowContext& context, const StructurizerOptions& options) {
  Placement placement = place_blocks(context.arena, context.graph);
  const size_t small_size = options.is_unstructured ? kSmallKernelFunction : kSmallShaderFunction;
  const NestingReport nesting = context.graph.nodes().size() <= small_size
                                    ? NestingReport{}
                                    : reduce_nesting(context.arena, context.graph, placement);
  if (nesting.is_tangled || (nesting.may_be_too_deep && options.is_unstructured)) {
    emit_linear_form(context);
    return true;
  }
  return Structurizer(context, placement, options.keep_continues).run();
}

}  // namespace nirvana::spirv
