// From NIR's tree of ifs and loops to SPIR-V's blocks (the specification's 2.11 "Structured Control
// Flow"). What is open around the current block is on a stack of frames.
//
//   if (c) { A } else { B }     a selection, without a block for a branch that has no code
//   if (c) { break } B          one conditional branch, which needs no merge block
//   loop { A; break }           a switch with only a default, since it runs once
//   loop { A } continue { B }   a loop, whose continue construct is B or else A's last block
//
// Code that nothing reaches is not written. So a phi is made from the edges that were written,
// each of which brings its values already converted to the phi's type.
#include "nir/jumps.h"
#include "spirv/writer/memory.h"

namespace nirvana::spirv::writer {

/// What a phi gets along one edge.
struct Incoming {
  Id value;
  Id parent;
  const Incoming* next;
};

/// The edges to a phi that have been written so far.
struct Edges {
  Number number = Number::none;
  const Incoming* last = nullptr;
};

namespace {

/// The specification's 2.17 "Universal Limits".
constexpr unsigned kDeepestNesting = 1023;

/// A block that branches may lead to, and whether one does.
struct Target {
  Id label = 0;
  bool is_reached = false;
};

struct Construct {
  enum class Part : uint8_t {
    then_list,
    else_list,
    inlined_list,  ///< The branch of an if whose other branch only breaks or continues.
    single_trip,
    loop_body,
    continue_region,
  };

  Part part;
  const CfNode* node;
  Construct* outer;
  /// The innermost loop that it is, or is in.
  Construct* loop;
  Region outer_region;
  Target merge;
  Id else_label = 0;

  // Of a loop:
  Target next_trip;
  Id header = 0;
  size_t first_phi_position = 0;
  size_t continue_target_position = 0;
};

bool is_zero(const Def& value) {
  const LoadConst* constant = value.as<LoadConst>();
  return constant && std::ranges::count(constant->values(), 0) == value.components();
}

class BodyWriter {
 public:
  explicit BodyWriter(Writer& w) : w_(w), values_(w.values), blocks_(w.blocks) {}

  void run() {
    for (const Block* block = w_.function.start_block(); block;) {
      write_instructions(*block);
      const CfNode* next = blocks_.is_reachable() ? block->next() : nullptr;
      if (!next) {
        block = end_list(*block);
      } else {
        block = next->as<If>() ? open_if(*next->as<If>()) : open_loop(*next->as<Loop>());
      }
    }
  }

 private:
  using Part = Construct::Part;

  void write_instructions(const Block& block) {
    for (const Instr& instr : block.instrs()) {
      const Value& value = w_.plan.values[instr.index()];
      if (!value.is_live) continue;
      if (!blocks_.is_reachable()) return;
      switch (instr.kind()) {
        case InstrKind::alu:
          if (!value.fusion && instr.as<Alu>()->info().kind == AluKind::move) {
            values_.define_channels(*instr.as<Alu>());
            break;
          }
          blocks_.locate(instr.source_location());
          write_alu(w_, *instr.as<Alu>());
          break;
        case InstrKind::deref:
          if (instr.as<Deref>()->modes() == Mode::global) write_physical(w_, *instr.as<Deref>());
          break;
        case InstrKind::intrinsic:
          blocks_.locate(instr.source_location());
          write_intrinsic(w_, *instr.as<Intrinsic>());
          break;
        case InstrKind::tex:
          blocks_.locate(instr.source_location());
          write_tex(w_, *instr.as<Tex>());
          break;
        case InstrKind::call:
          blocks_.locate(instr.source_location());
          write_matrix_call(w_, *instr.as<Call>());
          break;
        default: break;
      }
    }
  }

  // Phis

  /// The reading that costs the fewest bitcasts, as far as can be told from the first edge.
  Number number_for(const Phi& phi, const Def& first_source) {
    Number cheapest = values_.natural(&first_source);
    for (const Src& source : phi.srcs()) {
      if (cheapest != Number::any) break;
      const Alu* maker = source.def()->as<Alu>();
      cheapest = maker && unsized(maker->info().output.type) == AluType::float_
                     ? Number::real
                     : values_.natural(source.def());
    }
    const Number number = values_.choose(*phi.def(), Number::any, cheapest);
    const bool is_double_vector = phi.def()->bits() == 64 && phi.def()->components() > 1;
    return is_double_vector && !w_.types.has_int64() ? Number::real : number;
  }

  /// Gives the phis after the block their values, on an edge from the current block of the output.
  void feed_phis(const Block& from) {
    for (const PhiFeed* feed = w_.plan.blocks[from.index()].feeds; feed; feed = feed->next) {
      const Phi& phi = *feed->source->user()->as<Phi>();
      const Def* source = feed->source->def();
      Edges& edges = edges_of(phi);
      if (edges.number == Number::none) edges.number = number_for(phi, *source);
      const Id id = is_widened(phi, edges.number) ? values_.widened(source, edges.number)
                                                  : values_.id(source, edges.number);
      edges.last = w_.output.arena.make<Incoming>(Incoming{id, blocks_.label(), edges.last});
    }
  }

  Edges& edges_of(const Phi& phi) {
    Edges*& edges = values_[*phi.def()].edges;
    return edges ? *edges : *(edges = w_.output.arena.make<Edges>());
  }

  /// Numbers that the module may only store go through a phi as 32-bit ones.
  bool is_widened(const Phi& phi, Number number) const {
    return !w_.types.has_arithmetic(number, phi.def()->bits());
  }

  Id type_of(const Phi& phi) {
    const Number number = edges_of(phi).number;
    const unsigned bits = is_widened(phi, number) ? 32 : phi.def()->bits();
    return w_.types.of(number, {phi.def()->components(), bits});
  }

  /// A phi needs no more precision than all its sources have.
  Id with_precision(const Phi& phi, Id id) {
    bool is_relaxed = false;
    for (const Src& source : phi.srcs()) {
      const Def& value = *source.def();
      const Alu* maker = value.as<Alu>();
      if (values_[value].is_relaxed ||
          (maker && has(maker->math_flags(), MathFlags::relaxed_precision))) {
        is_relaxed = true;
      } else if (!value.as<Undef>() && !is_zero(value)) {
        return id;
      }
    }
    if (is_relaxed) w_.relax(*phi.def(), id);
    return id;
  }

  /// The value of the edges so far, at the start of the block that they lead to.
  Id join(const Phi& phi) {
    const Incoming* last = std::exchange(edges_of(phi).last, nullptr);
    if (!last) return w_.types.undef(type_of(phi));
    if (!last->next) return last->value;
    w_.indices.clear();
    for (const Incoming* edge = last; edge; edge = edge->next) {
      w_.indices.push_back(edge->value);
      w_.indices.push_back(edge->parent);
    }
    const Words edges(w_.indices.data(), w_.indices.size());
    return with_precision(phi, values_.emit_list(spv::Op::Phi, type_of(phi), edges));
  }

  template <typename Visit>
  void for_each_live_phi(const Block& block, Visit visit) {
    for (const Phi& phi : block.phis()) {
      if (values_[*phi.def()].is_live) visit(phi);
    }
  }

  /// `make(phi)` gives the id of each.
  template <typename Make>
  void define_phis(const Block& block, Make make) {
    for_each_live_phi(block, [&](const Phi& phi) {
      values_.define(*phi.def(), {make(phi), edges_of(phi).number});
    });
    // No other instruction may stand between two phis.
    for_each_live_phi(block, [&](const Phi& phi) {
      Value& value = values_[*phi.def()];
      if (!is_widened(phi, value.number)) return;
      value.id = values_.narrow({value.id, value.number}, value.shape);
    });
  }

  const Block* enter(const Block& block) {
    define_phis(block, [&](const Phi& phi) { return join(phi); });
    return &block;
  }

  // Constructs

  Construct& push(Part part, const CfNode& node) {
    if (part != Part::inlined_list && ++depth_ > kDeepestNesting) {
      fail(ErrorKind::limit, "SPIR-V's control flow can't be nested more than {} deep",
           kDeepestNesting);
    }
    top_ = w_.output.arena.make<Construct>(
        Construct{part, &node, top_, top_ ? top_->loop : nullptr, values_.region()});
    if (node.as<Loop>()) top_->loop = top_;
    if (part == Part::inlined_list) return *top_;
    top_->merge.label = w_.module.new_id();
    values_.set_region(values_.open_region());
    return *top_;
  }

  void next_region() {
    values_.close_region(values_.region());
    values_.set_region(values_.open_region());
  }

  /// Ends the construct, and returns the block after it.
  const Block* pop() {
    const Construct& done = *std::exchange(top_, top_->outer);
    const Block& after = *done.node->block_after();
    if (done.part != Part::inlined_list) {
      --depth_;
      values_.close_region(values_.region());
      values_.set_region(done.outer_region);
      if (done.merge.is_reached) {
        blocks_.begin(done.merge.label);
      } else {
        blocks_.add_unreachable(done.merge.label);
      }
    }
    return blocks_.is_reachable() ? enter(after) : &after;
  }

  /// Notes an edge from the current block, and returns the label that it leads to.
  Id edge(const Block& from, Target& to) {
    feed_phis(from);
    to.is_reached = true;
    return to.label;
  }

  Target& target_of(const Jump& jump) {
    return jump.jump_kind() == JumpKind::break_ ? top_->loop->merge : top_->loop->next_trip;
  }

  void write_return() {
    if (!w_.result_variable) return blocks_.exit(spv::Op::Return);
    const Id result = w_.emit(spv::Op::Load, w_.types.of(*w_.result_type), w_.result_variable);
    blocks_.exit(spv::Op::ReturnValue, {&result, 1});
  }

  /// `last` is the list's last block, unless the output's current block is unreachable.
  const Block* end_list(const Block& last) {
    if (const Jump* jump = blocks_.is_reachable() ? last.jump() : nullptr) {
      const JumpKind kind = jump->jump_kind();
      if (kind == JumpKind::halt && w_.result_variable) refuse("a halt outside the entry point");
      if (kind == JumpKind::return_ || kind == JumpKind::halt) {
        write_return();
      } else if (kind == JumpKind::break_ || top_->part != Part::loop_body) {
        blocks_.branch(spv::Op::Branch, edge(last, target_of(*jump)));
      }
    }
    if (!top_) {
      if (blocks_.is_reachable()) write_return();
      return nullptr;
    }
    switch (top_->part) {
      case Part::loop_body: return end_body(last);
      case Part::continue_region: feed_phis(last); return end_loop(0, false);
      case Part::inlined_list:
        if (blocks_.is_reachable()) feed_phis(last);
        return pop();
      default: break;
    }
    if (blocks_.is_reachable()) blocks_.branch(spv::Op::Branch, edge(last, top_->merge));
    if (top_->part != Part::then_list || !top_->else_label) return pop();
    top_->part = Part::else_list;
    next_region();
    blocks_.begin(top_->else_label);
    return top_->node->as<If>()->else_list().first_block();
  }

  // Ifs

  /// The list's only block, if none of its instructions is written where it stands.
  const Block* silent_block(const CfList& list) const {
    const Block* block = list.first_block();
    return list.is_one_block() && !w_.plan.blocks[block->index()].has_code ? block : nullptr;
  }

  const Block* bare_jump(const CfList& list) const {
    const Block* block = silent_block(list);
    const bool jumps =
        block && (ends_in(*block, JumpKind::break_) || ends_in(*block, JumpKind::continue_));
    return jumps ? block : nullptr;
  }

  const Block* open_if(const If& node) {
    const Id condition = w_.boolean(node.condition().def());
    const Block* exit = bare_jump(node.then_list());
    const bool exits_on_true = exit != nullptr;
    if (!exit) exit = bare_jump(node.else_list());
    if (!exit) return open_selection(node, condition);

    write_instructions(*exit);
    const Id away = edge(*exit, target_of(*exit->jump()));
    const Block& rest = *(exits_on_true ? node.else_list() : node.then_list()).first_block();
    if (top_->part == Part::continue_region) {
      feed_phis(*node.block_after());
      return end_loop(condition, exits_on_true);
    }
    plain_label_ = w_.module.new_id();
    blocks_.branch(spv::Op::BranchConditional, condition, exits_on_true ? away : plain_label_,
                   exits_on_true ? plain_label_ : away);
    blocks_.begin(plain_label_);
    push(Part::inlined_list, node);
    return &rest;
  }

  const Block* open_selection(const If& node, Id condition) {
    blocks_.leave_header();
    const auto skipped = [&](const CfList& list) {
      const Block* block = silent_block(list);
      return block && !block->jump() ? block : nullptr;
    };
    const Block* empty_else = skipped(node.else_list());
    const Block* empty = empty_else ? empty_else : skipped(node.then_list());
    if (empty) {
      write_instructions(*empty);
      feed_phis(*empty);
    }
    const bool starts_with_else = empty && !empty_else;
    Construct& selection = push(starts_with_else ? Part::else_list : Part::then_list, node);
    selection.merge.is_reached = empty != nullptr;
    const Id first = w_.module.new_id();
    if (!empty) selection.else_label = w_.module.new_id();
    const Id second = empty ? selection.merge.label : selection.else_label;

    w_.code.add(spv::Op::SelectionMerge, selection.merge.label,
                kSelectionControls.to_spirv(node.control()).value_or(spv::SelectionControl::None));
    blocks_.branch(spv::Op::BranchConditional, condition, starts_with_else ? second : first,
                   starts_with_else ? first : second);
    blocks_.begin(first);
    return (starts_with_else ? node.else_list() : node.then_list()).first_block();
  }

  // Loops

  const Block* open_loop(const Loop& loop) {
    const Block& header = *loop.header();
    const bool repeats =
        !loop.body().last_block()->jump() || w_.plan.blocks[header.index()].is_continued;
    if (!repeats) blocks_.leave_header();
    feed_phis(*loop.block_before());
    const Id label = w_.module.new_id();
    Construct& construct = push(repeats ? Part::loop_body : Part::single_trip, loop);
    if (!repeats) {
      w_.code.add(spv::Op::SelectionMerge, construct.merge.label, spv::SelectionControl::None);
      blocks_.branch(spv::Op::Switch, w_.types.constant(0), label);
      blocks_.begin(label);
      return enter(header);
    }

    blocks_.branch(spv::Op::Branch, label);
    blocks_.begin(label);
    construct.header = label;
    construct.next_trip.label = w_.module.new_id();
    construct.first_phi_position = w_.code.size();
    // Each phi has room for the back edge, which end_loop() fills in.
    define_phis(header, [&](const Phi& phi) {
      const Incoming& entry = *std::exchange(edges_of(phi).last, nullptr);
      const Id id = w_.emit(spv::Op::Phi, type_of(phi), entry.value, entry.parent, 0, 0);
      return with_precision(phi, id);
    });
    blocks_.make_header(construct.merge.label, construct.next_trip.label,
                        kLoopControls.to_spirv(loop.control()).value_or(spv::LoopControl::None),
                        &construct.continue_target_position);
    return &header;
  }

  const Block* end_body(const Block& last) {
    Construct& construct = *top_;
    const Loop& loop = *construct.node->as<Loop>();
    Target& next_trip = construct.next_trip;
    if (blocks_.is_reachable() && !next_trip.is_reached && blocks_.label() == plain_label_) {
      // Nothing else leads to the continue target, so the body's last block can be it.
      w_.code.patch(construct.continue_target_position, blocks_.label());
      edge(last, next_trip);
    } else {
      if (blocks_.is_reachable()) blocks_.branch(spv::Op::Branch, edge(last, next_trip));
      blocks_.begin(next_trip.label);
      next_region();
    }
    if (!loop.has_continue_list() || !next_trip.is_reached) return end_loop(0, false);
    construct.part = Part::continue_region;
    return enter(*loop.continue_list().first_block());
  }

  /// Writes the back edge. With a condition, the same branch also leaves the loop.
  const Block* end_loop(Id condition, bool exits_on_true) {
    constexpr size_t kPhiWords = 7;
    const Construct& construct = *top_;
    size_t position = construct.first_phi_position;
    for_each_live_phi(*construct.node->as<Loop>()->header(), [&](const Phi& phi) {
      position += kPhiWords;
      w_.code.patch(position - 2, join(phi));
      w_.code.patch(position - 1, blocks_.label());
    });
    const Id away = construct.merge.label;
    if (condition) {
      blocks_.branch(spv::Op::BranchConditional, condition, exits_on_true ? away : construct.header,
                     exits_on_true ? construct.header : away);
    } else {
      blocks_.branch(spv::Op::Branch, construct.header);
    }
    return pop();
  }

  Writer& w_;
  Values& values_;
  Blocks& blocks_;
  Construct* top_ = nullptr;
  unsigned depth_ = 0;
  /// The latest block that is no construct's header or merge block, and has one way in.
  Id plain_label_ = 0;
};

}  // namespace

void write_body(Writer& w) {
  BodyWriter(w).run();
  w.code.add(spv::Op::FunctionEnd);
}

}  // namespace nirvana::spirv::writer
