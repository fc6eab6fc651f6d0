// Leaves each loop one back edge, at the end of its body. The code that a continue skips moves to
// the other side of its if, where it can:
//
//   if (c) { A; continue } B   =>   if (c) { A } else { B }
//
// Where only some paths through an if continue, a flag guards the code after it.
#include <ranges>
#include <unordered_set>

#include "nir/jumps.h"
#include "nir/scratch.h"
#include "nir/ssa/ssa_repair.h"
#include "nirvana/pass.h"
#include "nirvana/passes/lower.h"

namespace nirvana {
namespace {

class ContinueRemoval {
 public:
  explicit ContinueRemoval(Loop& loop) : loop_(loop), b_(Cursor::start_of(loop.body())) {}

  bool run() {
    for_each_block_outside_loops(loop_.body(), [&](Block& block) {
      if (ends_in(block, JumpKind::continue_)) jumps_.push_back(block.jump());
    });
    if (jumps_.empty()) return false;

    store_phi_sources();
    flag_ = b_.function().add_local(Type::scalar(BaseType::bool_), "continued");
    store(Cursor::start_of(loop_.body()), flag_, false);
    // From the last to the first, so that no code moves twice.
    for (Jump* jump : jumps_ | std::views::reverse) remove(*jump);
    load_phi_sources();
    return true;
  }

 private:
  struct CarriedValue {
    Phi* phi;
    Variable* variable;
  };

  void store(Cursor at, Variable* variable, bool value) {
    b_.set_cursor(at);
    Def* constant = b_.imm_bool(value);
    b_.store(b_.deref_var(variable), constant);
  }

  /// What the continues give to the phis at their target travels in variables.
  void store_phi_sources() {
    for (Phi& phi : loop_.continue_target()->phis()) {
      Variable* variable = b_.function().add_local(Type::of_shape(phi.def()->shape()));
      carried_.push_back({&phi, variable});
      for (Src& source : phi.srcs()) {
        if (source.predecessor() == loop_.block_before()) continue;
        b_.set_cursor(Cursor::before_jump(*source.predecessor()));
        b_.store(b_.deref_var(variable), source.def());
      }
      if (phi.src_from(loop_.body().last_block())) phi.remove_src(loop_.body().last_block());
    }
  }

  void load_phi_sources() {
    b_.set_cursor(Cursor::end_of(loop_.body()));
    for (const auto& [phi, variable] : carried_) {
      phi->add_src(loop_.body().last_block(), b_.load(b_.deref_var(variable)));
    }
  }

  void remove(Jump& jump) {
    CfList* list = jump.block()->list();
    store(Cursor::before(jump), flag_, true);
    jump.remove();
    bool all_continue = true;
    while (If* branch = list->owner()->as<If>()) {
      give_phis_a_source(*branch, *list->last_block());
      if (!handled_.insert(branch).second) return;
      CfList& other = list == &branch->then_list() ? branch->else_list() : branch->then_list();
      all_continue = skip_what_follows(*branch, other, all_continue);
      list = branch->list();
    }
  }

  /// The block may have ended with a jump until now.
  void give_phis_a_source(If& branch, Block& from) {
    b_.set_cursor(Cursor::end_of(from));
    for (Phi& phi : branch.block_after()->phis()) {
      if (!phi.src_from(&from)) phi.add_src(&from, b_.undef(phi.def()->shape()));
    }
  }

  /// `all_continue` says whether each path that leaves one side of the if has continued. Returns
  /// the same for the list that holds the if.
  bool skip_what_follows(If& branch, CfList& other, bool all_continue) {
    CfList& outer = *branch.list();
    const bool other_jumps = other.last_block()->jump() != nullptr;
    if (!Cursor::after(branch).next() && !branch.block_after()->next()) {
      return all_continue && other_jumps;
    }
    const bool rest_jumps = outer.last_block()->jump() != nullptr;
    if (all_continue && !other_jumps) {
      for (Phi& phi : branch.block_after()->phis()) {
        phi.replace_with(phi.src_from(other.last_block())->def());
      }
      move_range(Cursor::after(branch), Cursor::end_of(outer), Cursor::end_of(other));
    } else {
      b_.set_cursor(Cursor::after(branch));
      If* guard = b_.push_if(b_.load(b_.deref_var(flag_)));
      move_range(Cursor::after(*guard), Cursor::end_of(outer), Cursor::end_of(guard->else_list()));
    }
    return rest_jumps;
  }

  Loop& loop_;
  Builder b_;
  Variable* flag_ = nullptr;
  Scratch scratch_;
  ArenaVector<Jump*> jumps_{scratch_};
  ArenaVector<CarriedValue> carried_{scratch_};
  /// The ifs after which an invocation that has continued runs nothing more of the body.
  std::unordered_set<const If*> handled_;
};

bool remove_continues(Function& function) {
  Scratch scratch;
  ArenaVector<Loop*> loops(scratch);
  for (Block& block : function.blocks()) {
    if (Loop* loop = block.next() ? block.next()->as<Loop>() : nullptr) loops.push_back(loop);
  }
  bool has_moved_code = false;
  for (Loop* loop : loops) has_moved_code |= ContinueRemoval(*loop).run();
  if (has_moved_code) repair_ssa(function);
  return lower_continue_constructs(function) || has_moved_code;
}

}  // namespace

bool lower_continues(Shader& shader) { return for_each_body(shader, remove_continues); }

}  // namespace nirvana
