// The walk that applies the rules. It meets each value before its uses, so one walk finishes all
// that does not depend on a loop's back edge.
#include "nir/passes/bookmark.h"
#include "nir/passes/optimize/opt_copy_prop_vars.h"
#include "nir/passes/optimize/opt_cse.h"
#include "nir/passes/optimize/opt_dead_write_vars.h"
#include "nir/passes/optimize/optimize.h"
#include "nir/passes/optimize/rules.h"
#include "nir/scratch.h"

namespace nirvana {
namespace {

/// A derivative that dominates another has at least the same lanes, so it can stand for it.
bool is_derivative(const Intrinsic& intrinsic) {
  return intrinsic.info().kind == IntrinsicKind::derivative;
}

class Simplifier {
 public:
  Simplifier(Function& function, Rules rules)
      : rules_(rules),
        b_(Cursor::start_of(function.body())),
        values_(uses(Rules::cse) ? function.instr_count() : 0, scratch_) {}

  Progress run() {
    enter(*b_.function().start_block());
    while (block_) {
      while (next_) visit_next();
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
    if (!rewrite.apply(instr)) return false;
    progress_.changed = true;
    return !instr.block();
  }

  /// Goes back over what the rules emit in the instruction's place.
  void visit_next() {
    Instr& instr = *next_;
    Instr* previous = instr.prev();
    b_.set_cursor(Cursor::before(instr));
    b_.set_source_location(instr.source_location());
    if (replace(instr)) {
      next_ = previous ? previous->next() : block_->instrs().first();
    } else {
      next_ = instr.next();
    }
  }

  bool replace(Instr& instr) {
    switch (instr.kind()) {
      case InstrKind::alu: return replace_alu(*instr.as<Alu>()) || share(*instr.as<Alu>());
      case InstrKind::deref: return replace_deref(*instr.as<Deref>()) || share(*instr.as<Deref>());
      case InstrKind::intrinsic: return replace_intrinsic(*instr.as<Intrinsic>());
      case InstrKind::tex:
        if (uses(Rules::constant_folding)) progress_.changed |= fold_constants(*instr.as<Tex>());
        return share(*instr.as<Tex>());
      case InstrKind::call: return replace_access(instr);
      case InstrKind::phi: return replace_phi(*instr.as<Phi>()) || share(*instr.as<Phi>());
      case InstrKind::load_const: return share(*instr.as<LoadConst>());
      case InstrKind::undef: return share(*instr.as<Undef>());
      default: return false;
    }
  }

  template <typename T>
  bool share(T& instr) {
    return uses(Rules::cse) && apply(values_.find_or_add(instr), instr);
  }

  bool replace_alu(Alu& alu) {
    bool is_constant = true;
    for (unsigned i = 0; i < alu.srcs().size(); ++i) {
      if (is_copy(*alu.src(i)->instr()) && uses(Rules::copy_prop)) {
        progress_.changed |= read_through_copy(alu, i);
      }
      if (alu.src(i)->bits() == 1 && !marks_.empty() && uses(Rules::if_)) {
        progress_.changed |= use_known_condition(alu.srcs()[i]);
      }
      is_constant &= alu.src(i)->instr()->is<LoadConst>();
    }
    if (is_constant && uses(Rules::constant_folding)) return apply(fold_constants(b_, alu), alu);
    if (is_copy(alu)) return uses(Rules::copy_prop) && apply(simplify_copy(b_, alu), alu);
    return uses(Rules::algebraic) && apply(apply_algebraic_rules(b_, alu), alu);
  }

  bool replace_deref(Deref& deref) {
    return !deref.variable() && uses(Rules::deref) && apply(simplify_deref(b_, deref), deref);
  }

  bool replace_phi(Phi& phi) {
    return (uses(Rules::remove_phis) && apply(only_value_of(phi), phi)) ||
           (uses(Rules::if_) && apply(condition_for(phi), phi));
  }

  bool replace_intrinsic(Intrinsic& intrinsic) {
    if (uses(Rules::deref) && intrinsic.op() == IntrinsicOp::deref_mode_is &&
        apply(fold_mode_test(b_, intrinsic), intrinsic)) {
      return true;
    }
    if (uses(Rules::constant_folding) && apply(fold_constants(b_, intrinsic), intrinsic)) {
      return true;
    }
    const bool is_pure = intrinsic.def() && (intrinsic.can_reorder() || is_derivative(intrinsic));
    return is_pure ? share(intrinsic) : replace_access(intrinsic);
  }

  bool replace_access(Instr& instr) {
    if (!uses(Rules::copy_prop_vars | Rules::dead_write_vars)) return false;
    const MemoryAccess access(instr);
    if (uses(Rules::combine_stores) && access.is_plain && !access.is_whole() &&
        apply(stores_.combine(b_, *instr.as<Intrinsic>(), access), instr)) {
      return true;
    }
    const auto depth = static_cast<uint32_t>(marks_.size());
    if (uses(Rules::copy_prop_vars) && apply(memory_.visit(b_, access, depth), instr)) return true;
    if (uses(Rules::dead_write_vars)) progress_.changed |= stores_.visit(instr, access);
    return false;
  }

  void enter(Block& block) {
    stores_.end_block();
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

  void enter_list(CfList& list) {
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

  void leave_list(CfList& list) {
    block_ = nullptr;
    if (!list.owner()) return;
    memory_.leave(static_cast<uint32_t>(marks_.size()));
    values_.forget_since(marks_.pop_back());
    if (If* branch = list.owner()->as<If>()) {
      return &list == &branch->then_list() ? enter_list(branch->else_list()) : leave_if(*branch);
    }
    Loop& loop = *list.owner()->as<Loop>();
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
  void leave_loop(Loop& loop) {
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
