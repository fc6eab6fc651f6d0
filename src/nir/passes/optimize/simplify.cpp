// The walk that applies the rules. It meets each value before its uses, so one walk finishes all
// that does not depend on a loop's back edge.
#include "nir/passes/bookmark.h"
#include "nir/passes/optimize/opt_copy_prop_vars.h"
#include "nir/passes/optimize/opt_cse.h"
#include "nir/passes/optimize/opt_dead_write_vars.h"
#include "nir/passes/optimize/optimize.h"
#include "nir/passes/optimize/rules.h"
#include "nir/passes/scratch.h"

namespace nirvana {
namespace {

class Simplifier {
 public:
  Simplifier(Function& function, Rules rules)
      : rules_(rules), b_(Cursor::start_of(function.body())), values_(function, scratch_) {}

  Progress run() {
    enter(*b_.function().start_block());
    while (block_) {
      while (next_) visit_next();
      stores_.end_block();
      if (CfNode* node = block_->next()) {
        enter_node(*node);
      } else {
        leave_list(*block_->list());
      }
    }
    return progress_;
  }

 private:
  bool uses(Rules rule) const { return has(rules_, rule); }

  /// Returns whether the instruction is gone.
  bool apply(Rewrite rewrite, Instr& instr) {
    progress_.changed |= rewrite.apply(instr);
    return !instr.block();
  }

  void visit_next() {
    Instr& instr = *next_;
    const Instr* previous = instr.prev();
    b_.set_cursor(Cursor::before(instr));
    b_.set_source_location(instr.source_location());
    if (replace(instr) || (uses(Rules::cse) && apply(values_.find_or_add(instr), instr))) {
      next_ = previous ? previous->next() : block_->instrs().first();
    } else {
      next_ = instr.next();
    }
  }

  bool replace(Instr& instr) {
    switch (instr.kind()) {
      case InstrKind::alu: return replace_alu(*instr.as<Alu>());
      case InstrKind::deref:
        return uses(Rules::deref) && apply(simplify_deref(b_, *instr.as<Deref>()), instr);
      case InstrKind::intrinsic: return replace_intrinsic(*instr.as<Intrinsic>());
      case InstrKind::call: return replace_access(instr);
      case InstrKind::phi:
        return (uses(Rules::remove_phis) && apply(only_value_of(*instr.as<Phi>()), instr)) ||
               (uses(Rules::if_) && apply(condition_for(*instr.as<Phi>()), instr));
      default: return false;
    }
  }

  bool replace_alu(Alu& alu) {
    bool is_constant = true;
    for (Src& source : alu.srcs()) {
      if (source.def()->bits() == 1 && uses(Rules::if_)) {
        progress_.changed |= use_known_condition(source);
      }
      is_constant &= source.def()->instr()->is<LoadConst>();
    }
    if (is_constant && uses(Rules::constant_folding)) return apply(fold_constants(b_, alu), alu);
    if (alu.op() == Op::mov || is_vec(alu.op())) {
      return uses(Rules::copy_prop) && apply(propagate_copy(b_, alu), alu);
    }
    return uses(Rules::algebraic) && apply(apply_algebraic_rules(b_, alu), alu);
  }

  bool replace_intrinsic(Intrinsic& intrinsic) {
    if (uses(Rules::deref) && intrinsic.op() == IntrinsicOp::deref_mode_is) {
      return apply(fold_mode_test(b_, intrinsic), intrinsic);
    }
    if (uses(Rules::constant_folding) && apply(fold_constants(b_, intrinsic), intrinsic))
      return true;
    return !intrinsic.can_reorder() && replace_access(intrinsic);
  }

  bool replace_access(Instr& instr) {
    if (!uses(Rules::copy_prop_vars | Rules::dead_write_vars)) return false;
    const MemoryAccess access(instr);
    const auto depth = static_cast<uint32_t>(marks_.size());
    if (uses(Rules::copy_prop_vars) && apply(memory_.visit(b_, access, depth), instr)) return true;
    if (uses(Rules::dead_write_vars)) progress_.changed |= stores_.visit(instr, access);
    return false;
  }

  void enter(Block& block) {
    block_ = &block;
    next_ = block.instrs().first();
  }

  /// Goes on with the code that has taken the place of an if or a loop.
  void resume(const Bookmark& place) {
    const Cursor cursor = place.cursor();
    block_ = cursor.block();
    next_ = cursor.next();
    progress_.changed = true;
  }

  void enter_list(const CfList& list) {
    marks_.push_back(values_.mark());
    enter(*list.first_block());
  }

  void enter_node(CfNode& node) {
    const Bookmark place(Cursor::before(node));
    if (If* branch = node.as<If>()) {
      if (uses(Rules::if_)) {
        progress_.changed |= drop_negation(*branch);
        progress_.changed |= use_known_condition(branch->condition());
      }
      if (uses(Rules::dead_cf) && inline_constant_if(*branch)) return resume(place);
      return enter_list(branch->then_list());
    }
    Loop& loop = *node.as<Loop>();
    if (uses(Rules::dead_cf) && runs_once(loop)) {
      inline_loop_body(loop);
      return resume(place);
    }
    memory_.enter(loop);
    enter_list(loop.body());
  }

  void leave_list(const CfList& list) {
    block_ = nullptr;
    if (!list.owner()) return;
    memory_.leave(static_cast<uint32_t>(marks_.size()));
    values_.forget_since(marks_.pop_back());
    if (If* branch = list.owner()->as<If>()) {
      return &list == &branch->then_list() ? enter_list(branch->else_list()) : leave_if(*branch);
    }
    const Loop& loop = *list.owner()->as<Loop>();
    if (&list == &loop.body() && loop.has_continue_list()) return enter_list(loop.continue_list());
    leave_loop(loop);
  }

  void leave_if(If& branch) {
    const Bookmark place(Cursor::before(branch));
    if (uses(Rules::peephole_select) && flatten_if(branch)) return resume(place);
    if (uses(Rules::dead_cf)) progress_.changed |= erase_unreachable_after(branch);
    enter(*branch.block_after());
  }

  /// Only now is it known what comes back to the loop's header.
  void leave_loop(const Loop& loop) {
    if (uses(Rules::remove_phis)) {
      for (Phi& phi : loop.header()->phis())
        progress_.invites_more |= apply(only_value_of(phi), phi);
    }
    progress_.invites_more |= uses(Rules::dead_cf) && runs_once(loop);
    enter(*loop.block_after());
  }

  Rules rules_;
  Scratch scratch_;
  Builder b_;
  AvailableValues values_;
  KnownMemory memory_;
  UnreadStores stores_;
  /// For each list that the walk is in: the values that were available before it.
  ArenaVector<uint32_t> marks_{scratch_};
  Block* block_ = nullptr;
  Instr* next_ = nullptr;
  Progress progress_;
};

}  // namespace

Progress simplify(Function& function, Rules rules) { return Simplifier(function, rules).run(); }

}  // namespace nirvana
