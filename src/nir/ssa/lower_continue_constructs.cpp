#include "nir/jumps.h"
#include "nir/scratch.h"
#include "nir/ssa/merge_jumps.h"
#include "nir/ssa/ssa_repair.h"
#include "nirvana/builder.h"

namespace nirvana {
namespace {

class ContinueLowering {
 public:
  explicit ContinueLowering(Loop& loop) : loop_(loop), region_(loop.continue_list()) {}

  bool run() {
    const Block* body_end = loop_.body().last_block();
    for_each_block_outside_loops(loop_.body(), [&](Block& block) {
      if (block.jump() ? ends_in(block, JumpKind::continue_) : &block == body_end) {
        entries_.push_back(&block);
      }
    });

    if (entries_.empty()) {
      drop_unreachable();
    } else if (region_.is_one_block() && !Cursor::start_of(region_).next()) {
      drop_empty();
    } else if (entries_.size() == 1) {
      move_to_only_entry();
    } else {
      move_to_head();
      return true;
    }
    return false;
  }

 private:
  struct BackEdge {
    Phi* phi;
    Def* value;
  };

  /// Takes from the header's phis what they get from the region.
  void cut_back_edge() {
    for (Phi& phi : loop_.header()->phis()) {
      Src* source = phi.src_from(region_.last_block());
      back_edges_.push_back({&phi, source ? source->def() : nullptr});
      phi.remove_src(region_.last_block());
    }
  }

  void drop_unreachable() {
    cut_back_edge();
    erase_range(Cursor::start_of(region_), Cursor::end_of(region_));
    drop_region();
  }

  /// The region holds at most phis, which only the header's phis can use.
  void drop_empty() {
    cut_back_edge();
    for (const auto& [phi, value] : back_edges_) {
      if (value->block() == region_.first_block()) {
        for (Src& source : value->instr()->srcs()) {
          phi->add_src(source.predecessor(), source.def());
        }
      } else {
        for (Block* entry : entries_) phi->add_src(entry, value);
      }
    }
    drop_region();
  }

  void drop_region() {
    Builder b(Cursor::before(loop_));
    for (Phi& phi : region_.first_block()->phis()) {
      // Unreachable code after the loop may still name it.
      if (phi.def()->is_used()) phi.def()->replace_uses(b.undef(phi.def()->shape()));
      phi.remove();
    }
    loop_.remove_continue_list();
  }

  void move_to_only_entry() {
    for (Phi& phi : region_.first_block()->phis()) phi.replace_with(phi.src(0));
    cut_back_edge();
    CfList& list = *entries_[0]->list();
    move_region(Cursor::before_jump(*entries_[0]));
    for (const auto& [phi, value] : back_edges_) {
      if (value) phi->add_src(list.last_block(), value);
    }
  }

  //   loop {                        loop {
  //     i = phi(first, next)          again = phi(false, true)
  //     BODY                          if (again) { REGION }
  //   } continue {           =>       i = phi(next, first)
  //     REGION                        BODY
  //   }                             }
  void move_to_head() {
    Builder b(Cursor::before(loop_));
    Def* no = b.imm_bool(false);
    Def* yes = b.imm_bool(true);
    for (Phi& phi : loop_.header()->phis()) old_phis_.push_back(&phi);

    Phi* again = b.phi(*loop_.header(), yes->shape());
    b.set_cursor(Cursor::start_of(loop_.body()));
    If* guard = b.push_if(again->def());
    again->add_src(loop_.block_before(), no);
    for (Block* entry : entries_) again->add_src(entry, yes);

    for (Phi* phi : old_phis_) move_header_phi(*phi, *guard);
    for (Phi& phi : region_.first_block()->phis()) move_region_phi(phi);
    move_region(Cursor::end_of(guard->then_list()));
  }

  void move_header_phi(Phi& phi, If& guard) {
    Phi* moved = Builder(*loop_.function()).phi(*guard.block_after(), phi.def()->shape());
    for (Src& source : phi.srcs()) {
      const bool is_first_trip = source.predecessor() == loop_.block_before();
      CfList& branch = is_first_trip ? guard.else_list() : guard.then_list();
      moved->add_src(branch.last_block(), source.def());
    }
    phi.replace_with(moved->def());
  }

  void move_region_phi(Phi& phi) {
    Builder b(Cursor::before(loop_));
    Phi* moved = b.phi(*loop_.header(), phi.def()->shape());
    moved->add_src(loop_.block_before(), b.undef(phi.def()->shape()));
    for (Src& source : phi.srcs()) moved->add_src(source.predecessor(), source.def());
    phi.replace_with(moved->def());
  }

  void move_region(Cursor to) {
    move_range(Cursor::start_of(region_), Cursor::end_of(region_), to);
    loop_.remove_continue_list();
  }

  Loop& loop_;
  CfList& region_;
  Scratch scratch_;
  /// The blocks that lead to the region. Each is the last of its list.
  ArenaVector<Block*> entries_{scratch_};
  ArenaVector<BackEdge> back_edges_{scratch_};
  ArenaVector<Phi*> old_phis_{scratch_};
};

}  // namespace

bool lower_continue_construct(Loop& loop) {
  if (!loop.has_continue_list()) return false;
  // With one way in, the region needs no flag.
  CfList& region = loop.continue_list();
  const bool has_code = !region.is_one_block() || Cursor::start_of(region).next();
  const bool needs_repair = has_code && merge_nested_continues(loop);
  return ContinueLowering(loop).run() || needs_repair;
}

bool lower_continue_constructs(Function& function) {
  Scratch scratch;
  ArenaVector<Loop*> loops(scratch);
  for (Block& block : function.blocks()) {
    Loop* loop = block.next() ? block.next()->as<Loop>() : nullptr;
    if (loop && loop->has_continue_list()) loops.push_back(loop);
  }
  // Inner loops come first, because an unreachable region is erased with the loops in it.
  bool needs_repair = false;
  for (size_t i = loops.size(); i-- > 0;) needs_repair |= lower_continue_construct(*loops[i]);
  if (needs_repair) repair_ssa(function);
  return !loops.empty();
}

}  // namespace nirvana
