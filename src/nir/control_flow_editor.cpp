#include "nir/control_flow_editor.h"

#include <utility>

#include "nirvana/builder.h"

namespace nirvana {
namespace {

/// Whether fewer instructions lie from `backwards` to its block's start than from `forwards` to its
/// block's end. It takes time for the shorter run alone.
bool first_run_is_shorter(const Instr* backwards, const Instr* forwards) {
  while (backwards && forwards) {
    backwards = backwards->prev();
    forwards = forwards->next();
  }
  return forwards != nullptr;
}

Def* undefined_like(const Def& value, Function& function) {
  return Builder(Cursor::start_of(function.body())).undef(value.shape());
}

bool same_place(Cursor a, Cursor b) { return a.next() == b.next() && a.block() == b.block(); }

/// Whether plain instructions can stand there: it is neither among phis nor after a jump.
bool is_in_straight_code(Cursor at) {
  return at.next() ? !at.next()->is<Phi>() : !at.block()->jump();
}

template <typename Visit>
void for_each_successor_phi(Block& block, Visit visit) {
  for (Block* successor : block.successors()) {
    if (!successor) continue;
    for (Phi& phi : successor->phis()) visit(phi);
  }
}

}  // namespace

Block* ControlFlowEditor::new_block(Function& function) {
  void* memory = function.shader().arena().allocate(sizeof(Block));
  return new (memory) Block(function, function.block_count_++);
}

void ControlFlowEditor::link(CfList& list, CfNode* position, CfNode* node) {
  node->list_ = &list;
  list.nodes_.insert(position, node);
}

void ControlFlowEditor::add_first_block(Function& function, CfList& list) {
  if (list.empty()) link(list, nullptr, new_block(function));
}

void ControlFlowEditor::remove_only_block(CfList& list) {
  Block* block = list.first_block();
  assert(list.is_one_block() && block->empty());
  list.nodes_.remove(block);
  block->list_ = nullptr;
}

If* ControlFlowEditor::insert_if(Cursor at, Def* condition) {
  Block* after = split(at);
  Function& function = *after->function();
  If* node = new (function.shader().arena().allocate(sizeof(If))) If(function, condition);
  link(*after->list(), after, node);
  node->loop_list_ = after->enclosing_loop_list();
  add_first_block(function, node->then_);
  add_first_block(function, node->else_);
  return node;
}

Loop* ControlFlowEditor::insert_loop(Cursor at) {
  Block* after = split(at);
  Function& function = *after->function();
  Loop* node = new (function.shader().arena().allocate(sizeof(Loop))) Loop(function);
  link(*after->list(), after, node);
  add_first_block(function, node->body_);
  return node;
}

void ControlFlowEditor::move_instrs(Block& from, Instr* first, Instr* last, Block& to,
                                    Instr* position) {
  if (!first || !last) return;
  from.instrs_.remove(first, last);
  for (Instr* instr = first; instr; instr = instr->next()) instr->block_ = &to;
  to.instrs_.insert(position, first, last);
}

/// Makes the phis that name `from` as a predecessor name `to`.
void ControlFlowEditor::hand_over_edges(Block& from, Block& to) {
  if (!from.may_feed_phis_) return;
  from.may_feed_phis_ = false;
  for_each_successor_phi(from, [&](Phi& phi) {
    if (Src* source = phi.src_from(&from)) Phi::set_predecessor(*source, &to);
  });
}

void ControlFlowEditor::drop_phi_sources_from(Block& block) {
  if (!block.may_feed_phis_) return;
  block.may_feed_phis_ = false;
  for_each_successor_phi(block, [&](Phi& phi) { phi.remove_src(&block); });
}

/// Splits a block after its phis, and returns the second part. The smaller part gets the new Block.
Block* ControlFlowEditor::split(Cursor at) {
  Block& block = *at.block();
  Instr* next = at.next();
  while (next && next->is<Phi>()) next = next->next();
  Block* added = new_block(*block.function());

  if (next && first_run_is_shorter(next->prev(), next)) {
    move_instrs(block, block.instrs_.first(), next->prev(), *added, nullptr);
    link(*block.list(), &block, added);
    return &block;
  }
  if (next || !block.jump()) hand_over_edges(block, *added);
  move_instrs(block, next, block.instrs_.last(), *added, nullptr);
  link(*block.list(), block.next(), added);
  return added;
}

/// Splits at each place, and returns the blocks that start there. Several places may share a block.
template <size_t N>
std::array<Block*, N> ControlFlowEditor::split_all(std::array<Cursor, N> places) {
  std::array<Block*, N> seams{};
  for (size_t i = 0; i < N; ++i) {
    Block* whole = places[i].block();
    seams[i] = split(places[i]);
    for (size_t earlier = 0; earlier < i; ++earlier) {
      if (seams[earlier] == whole) seams[earlier] = seams[i]->prev()->template as<Block>();
    }
    for (size_t later = i + 1; later < N; ++later) {
      if (same_place(places[later], Cursor::end_of(*whole))) {
        places[later] = Cursor::end_of(*seams[i]);
      }
    }
  }
  return seams;
}

/// Joins a block to the block right before it, and returns the place where they met.
Cursor ControlFlowEditor::join(Block& seam) {
  Block& first = *seam.prev()->as<Block>();
  CfList& list = *first.list();
  if (first.jump()) {
    destroy(seam, *list.last_block());
    return Cursor::end_of(first);
  }
  for (Phi& phi : seam.phis()) {
    assert(phi.srcs().size() <= 1);
    const bool has_value = !phi.srcs().empty() && phi.src(0) != phi.def();
    phi.replace_with(has_value ? phi.src(0) : undefined_like(*phi.def(), *first.function()));
  }

  Instr* next = seam.instrs_.first();
  const bool keep_second = first_run_is_shorter(first.instrs_.last(), next);
  Block& gone = keep_second ? first : seam;
  if (keep_second) {
    move_instrs(first, first.instrs_.first(), first.instrs_.last(), seam, next);
  } else {
    hand_over_edges(seam, first);
    move_instrs(seam, next, seam.instrs_.last(), first, nullptr);
  }
  list.nodes_.remove(&gone);
  gone.list_ = nullptr;
  return next ? Cursor::before(*next) : Cursor::end_of(first);
}

/// Takes out either one if or loop, or the nodes from one block to another. Uses are dropped first,
/// so that only values which are used outside the range need an undefined value in their place.
void ControlFlowEditor::destroy(CfNode& first, CfNode& last) {
  Function& function = *first.function();
  CfList& list = *first.list();
  const BlockRange blocks = first.kind() == CfKind::block
                                ? BlockRange(first.as<Block>(), last.as<Block>())
                                : blocks_in(first);
  if (If* branch = first.as<If>()) branch->condition().set(nullptr);
  for (Block& block : blocks) {
    drop_phi_sources_from(block);
    for (Instr& instr : block.instrs()) {
      for (Src& source : instr.srcs()) source.set(nullptr);
    }
    If* branch = &block != &last && block.next() ? block.next()->as<If>() : nullptr;
    if (branch) branch->condition().set(nullptr);
  }

  for (auto at = blocks.begin(); at != blocks.end();) {
    Block& block = *at;
    ++at;
    for (Instr& instr : block.instrs()) {
      if (instr.is_used()) instr.replace_uses(undefined_like(instr, function));
      instr.block_ = nullptr;
    }
    if (&block != &last && block.next()) block.next()->list_ = nullptr;
    block.list_ = nullptr;
  }
  first.list_ = nullptr;
  list.nodes_.remove(&first, &last);
}

/// Gives the blocks and their instructions to a function, with new indices.
void ControlFlowEditor::adopt(Block& first, Block& last, Function& function) {
  for (Block& block : BlockRange(&first, &last)) {
    block.function_ = &function;
    block.index_ = function.block_count_++;
    for (Instr& instr : block.instrs()) instr.index_ = function.instr_count_++;
    if (block.next()) block.next()->function_ = &function;
  }
}

/// What lies in a loop of the range keeps that loop, and is passed over.
void ControlFlowEditor::update_enclosing_loop(Block& first, Block& last) {
  const CfList* loop_list = first.enclosing_loop_list();
  for (Block* block = &first; block != &last;) {
    if (If* branch = block->following_if()) branch->loop_list_ = loop_list;
    Loop* inner = block->following_loop();
    block = inner ? inner->block_after() : block->next_block();
  }
}

void ControlFlowEditor::renumber(Function& function) {
  function.block_count_ = function.instr_count_ = 0;
  if (function.has_body()) adopt(*function.start_block(), *function.body().last_block(), function);
}

Block* ControlFlowEditor::cut_off(Cursor at) {
  Block* last = at.block();
  if (at.next() || last->next()) {
    Block* seam = split(at);
    last = seam->prev()->as<Block>();
    destroy(*seam, *seam->list()->last_block());
  }
  drop_phi_sources_from(*last);
  return last;
}

void ControlFlowEditor::move(Instr& instr, Cursor to) {
  if (to.next() == &instr) return;
  instr.block_->instrs_.remove(&instr);
  to.block()->insert(to.next(), &instr);
}

void ControlFlowEditor::move_straight_code(Cursor begin, Cursor end, Cursor to) {
  Block& from = *begin.block();
  Function& function = *to.block()->function();
  Instr* last = end.next() ? end.next()->prev() : from.instrs_.last();
  if (from.function() != &function) {
    for (Instr* instr = begin.next(); instr != end.next(); instr = instr->next()) {
      instr->index_ = function.instr_count_++;
    }
  }
  move_instrs(from, begin.next(), last, *to.block(), to.next());
}

Cursor ControlFlowEditor::move(Cursor begin, Cursor end, Cursor to) {
  if (same_place(begin, end)) return to;
  if (same_place(begin, to) || same_place(end, to)) return end;
  if (begin.block() == end.block() && is_in_straight_code(begin) && is_in_straight_code(end) &&
      is_in_straight_code(to)) {
    move_straight_code(begin, end, to);
    return to;
  }
  auto [first, hole, target] = split_all<3>({begin, end, to});

  Block* last = hole->prev()->as<Block>();
  const bool changes_loop = first->enclosing_loop_list() != target->enclosing_loop_list();
  first->list()->nodes_.remove(first, last);
  for (CfNode* node = first; node; node = node->next()) node->list_ = target->list();
  target->list()->nodes_.insert(target, first, last);
  if (changes_loop) update_enclosing_loop(*first, *last);
  if (first->function() != target->function()) adopt(*first, *last, *target->function());

  std::array<Block*, 3> seams = {hole, first, target};
  Cursor place;
  for (size_t i = 0; i < seams.size(); ++i) {
    if (!seams[i]->list()) continue;  // It came after a jump.
    const CfNode* left = seams[i]->prev();
    place = join(*seams[i]);
    for (size_t later = i + 1; later < seams.size(); ++later) {
      if (seams[later] == left) seams[later] = place.block();
    }
  }
  return place;
}

Cursor ControlFlowEditor::erase(Cursor begin, Cursor end) {
  if (same_place(begin, end)) return end;
  const auto [first, after] = split_all<2>({begin, end});
  destroy(*first, *after->prev());
  return join(*after);
}

Cursor ControlFlowEditor::erase(CfNode& node) {
  Block* after = node.block_after();
  destroy(node, node);
  return join(*after);
}

void ControlFlowEditor::swap_branches(If& node) {
  std::swap(node.then_.nodes_, node.else_.nodes_);
  for (CfList* list : {&node.then_, &node.else_}) {
    for (CfNode& child : *list) child.list_ = list;
  }
}

void Loop::add_continue_list() { ControlFlowEditor::add_first_block(*function(), continue_); }
void Loop::remove_continue_list() { ControlFlowEditor::remove_only_block(continue_); }

void move_instr(Instr& instr, Cursor to) { ControlFlowEditor::move(instr, to); }
Cursor move_range(Cursor begin, Cursor end, Cursor to) {
  return ControlFlowEditor::move(begin, end, to);
}
Cursor erase_range(Cursor begin, Cursor end) { return ControlFlowEditor::erase(begin, end); }
Cursor erase(CfNode& if_or_loop) { return ControlFlowEditor::erase(if_or_loop); }

}  // namespace nirvana
