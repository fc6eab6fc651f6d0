// The walk that applies the rules. It meets each value before its uses, so one walk finishes all
// that does not depend on a loop's back edge.
#include <optional>

#include "nir/passes/bookmark.h"
#include "nir/passes/optimize/algebraic.h"
#include "nir/passes/optimize/constant_tables.h"
#include "nir/passes/optimize/known_memory.h"
#include "nir/passes/optimize/opt_cse.h"
#include "nir/passes/optimize/optimize.h"
#include "nir/passes/optimize/rules.h"
#include "nir/scratch.h"

namespace nirvana {
namespace {

/// Whether an equal intrinsic that dominates this one gives the same result. That holds for a
/// derivative too, since the dominating one has at least the same invocations.
bool can_share(const Intrinsic& intrinsic) {
  if (intrinsic.can_reorder() || intrinsic.info().kind == IntrinsicKind::derivative) return true;
  if (intrinsic.op() != IntrinsicOp::load_deref || !intrinsic.can_eliminate()) return false;
  return intrinsic.deref()->modes() == Mode::shader_temp &&
         is_in_constant_table(*intrinsic.deref());
}

class Simplifier {
 public:
  Simplifier(Function& function, Rules rules, const OptimizeOptions& options)
      : rules_(rules),
        assumed_flags_(options.exact ? MathFlags::exact : MathFlags::none),
        flatten_limits_{options.select_limit, uses(Rules::conditional_discard)},
        b_(Cursor::start_of(function.body())),
        values_(uses(Rules::cse) ? function.instr_count() : 0, scratch_),
        memory_(function, rules, scratch_),
        speculation_(function.shader(), options) {}

  Progress run() {
    enter(*b_.function().start_block());
    while (block_) {
      visit_rest_of_block();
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

  // Instructions. Each visit returns whether the instruction is gone.

  /// What the rules emit takes the place of an instruction, and is visited in its turn.
  void visit_rest_of_block() {
    for (Instr* instr = next_; instr;) {
      Instr* previous = instr->prev();
      if (!visit(*instr)) {
        instr = instr->next();
        continue;
      }
      progress_.changed = true;
      instr = previous ? previous->next() : block_->instrs().first();
    }
  }

  bool visit(Instr& instr) {
    switch (instr.kind()) {
      case InstrKind::alu: return visit(*instr.as<Alu>());
      case InstrKind::deref: return visit(*instr.as<Deref>());
      case InstrKind::intrinsic: return visit(*instr.as<Intrinsic>());
      case InstrKind::tex: return visit(*instr.as<Tex>());
      case InstrKind::call: return visit_access(instr);
      case InstrKind::phi: return visit(*instr.as<Phi>());
      case InstrKind::load_const: return share(*instr.as<LoadConst>());
      case InstrKind::undef: return share(*instr.as<Undef>());
      default: return false;
    }
  }

  Builder& builder_at(Instr& instr) {
    b_.set_cursor(Cursor::before(instr));
    b_.set_source_location(instr.source_location());
    return b_;
  }

  static bool replace(Instr& instr, Def* value) {
    if (value) instr.replace_with(value);
    return value != nullptr;
  }

  bool apply(Instr& instr, Rewrite rewrite) {
    if (!rewrite.apply(instr)) return false;
    progress_.changed = true;
    return !instr.block();
  }

  template <typename T>
  bool share(T& instr) {
    return uses(Rules::cse) && replace(instr, values_.find_or_add(instr));
  }

  bool visit(Alu& alu) {
    SourceSummary summary;
    for (Src& source : alu.srcs()) {
      if (is_copy(*source.def()->instr()) && uses(Rules::copy_prop)) {
        progress_.changed |=
            read_through_copy(alu, static_cast<unsigned>(&source - alu.srcs().data()));
      }
      if (source.def()->bits() == 1 && !marks_.empty() && uses(Rules::if_)) {
        progress_.changed |= use_known_condition(source);
      }
      summary.add(source);
    }
    return replace(alu, simplified(alu, summary)) || share(alu);
  }

  Def* simplified(Alu& alu, SourceSummary summary) {
    if (summary.is_all_constant() && uses(Rules::constant_folding) && may_fold(alu)) {
      return fold_constants(builder_at(alu), alu);
    }
    if (is_copy(alu)) return uses(Rules::copy_prop) ? simplify_copy(builder_at(alu), alu) : nullptr;
    if (uses(Rules::algebraic) && summary.may_match(alu, b_.shader())) {
      if (Def* simpler = apply_algebraic_rules(builder_at(alu), alu, assumed_flags_))
        return simpler;
    }
    const bool may_divide = summary.has_constant() && uses(Rules::idiv_const);
    return may_divide && is_integer_division(alu.op()) ? divide_by_constant(builder_at(alu), alu)
                                                       : nullptr;
  }

  /// The operands of an invariant operation may be known in this shader and not in another, where
  /// the hardware then computes it. So it is folded only if the hardware must give the same result.
  bool may_fold(const Alu& alu) {
    if (!has_only(MathFlags::exact, alu.math_flags()) || !is_approximated(alu.op())) return true;
    if (!has_invariant_output_) has_invariant_output_ = has_invariant_output(b_.shader());
    return !*has_invariant_output_;
  }

  bool visit(Deref& deref) {
    const bool may_change = uses(Rules::deref) && may_simplify(deref);
    return (may_change && apply(deref, simplify_deref(builder_at(deref), deref))) || share(deref);
  }

  bool visit(Tex& tex) {
    if (uses(Rules::constant_folding)) progress_.changed |= fold_constants(tex);
    return share(tex);
  }

  bool visit(Phi& phi) {
    return (uses(Rules::remove_phis) && replace(phi, only_value_of(phi))) ||
           (uses(Rules::if_) && replace(phi, condition_for(phi))) || share(phi);
  }

  bool visit(Intrinsic& intrinsic) {
    Builder& b = builder_at(intrinsic);
    if (intrinsic.op() == IntrinsicOp::deref_mode_is && uses(Rules::deref) &&
        replace(intrinsic, fold_mode_test(b, intrinsic))) {
      return true;
    }
    if (uses(Rules::constant_folding) && apply(intrinsic, fold_constants(b, intrinsic)))
      return true;
    if (!intrinsic.def()) return visit_access(intrinsic);
    if (can_share(intrinsic)) return share(intrinsic);
    if (!uses(Rules::access) || !mark_if_unchanging(intrinsic)) return visit_access(intrinsic);
    progress_.changed = true;
    return share(intrinsic);
  }

  bool visit_access(Instr& instr) {
    return uses(Rules::copy_prop_vars | Rules::dead_write_vars) &&
           apply(instr, memory_.visit(builder_at(instr), instr));
  }

  // Control flow

  void enter(Block& block) {
    memory_.enter_block();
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
    memory_.enter_list(list.owner()->as<Loop>());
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
    enter_list(loop.body());
  }

  void leave_list(CfList& list) {
    block_ = nullptr;
    if (!list.owner()) return;
    memory_.leave_list();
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
    if (uses(Rules::peephole_select) && flatten_if(branch, speculation_, flatten_limits_)) {
      return resume(place);
    }
    if (uses(Rules::dead_cf)) progress_.changed |= erase_unreachable_after(branch);
    enter(*branch.block_after());
  }

  /// Only now is it known what comes back to the loop's header, and which of its jumps remain.
  void leave_loop(Loop& loop) {
    bool has_changed = uses(Rules::loop) && simplify_jumps(loop);
    if (uses(Rules::remove_phis)) {
      for (Phi& phi : loop.header()->phis()) has_changed |= replace(phi, only_value_of(phi));
    }
    progress_.changed |= has_changed;
    progress_.invites_more |= has_changed;
    if (uses(Rules::dead_cf)) {
      progress_.invites_more |= runs_once(loop);
      progress_.changed |= erase_unreachable_after(loop);
    }
    enter(*loop.block_after());
  }

  Rules rules_;
  /// Every instruction counts as having these.
  MathFlags assumed_flags_;
  FlattenLimits flatten_limits_;
  Scratch scratch_;
  Builder b_;
  AvailableValues values_;
  KnownMemory memory_;
  Speculation speculation_;
  /// For each list that the walk is in: the values that were available before it.
  ArenaVector<uint32_t> marks_{scratch_};
  std::optional<bool> has_invariant_output_;
  Block* block_ = nullptr;
  Instr* next_ = nullptr;
  Progress progress_;
};

}  // namespace

Progress simplify(Function& function, Rules rules, const OptimizeOptions& options) {
  return Simplifier(function, rules, options).run();
}

}  // namespace nirvana
