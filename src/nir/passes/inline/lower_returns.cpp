// A function can be inlined only if control leaves it at its end. Where it can, this pass moves the
// code after an early return into the other branch of the return's if:
//
//   if (c) { A; return } B   =>   if (c) { A } else { B }
//
// Any other return becomes a break from a loop of one trip around the whole body, with a flag to
// carry it out of the loops between.
#include "nir/jumps.h"
#include "nir/passes/inline/inline.h"
#include "nir/scratch.h"
#include "nir/ssa/ssa_repair.h"
#include "nirvana/builder.h"

namespace nirvana {
namespace {

/// Each return that is handled by ifs nests the rest of the function one level deeper.
constexpr size_t kMostReturnsByIfs = 16;

/// Whether nothing more runs once the list ends.
bool ends_function(const CfList& list) {
  for (const CfNode* owner = list.owner(); owner; owner = owner->parent()) {
    const Block* after = owner->block_after();
    if (owner->kind() == CfKind::loop || !after->empty() || after->next()) return false;
  }
  return true;
}

/// Returns false, and changes nothing, if the return is in a loop, or if code follows more than
/// one of the ifs around it.
bool lower_by_ifs(Jump& jump) {
  CfList& list = *jump.block()->list();
  if (!ends_function(list)) {
    If* branch = list.owner()->as<If>();
    if (!branch || !ends_function(*branch->list())) return false;
    CfList& other = &list == &branch->then_list() ? branch->else_list() : branch->then_list();
    if (other.last_block()->jump()) return false;
    for (Phi& phi : branch->block_after()->phis()) phi.replace_with(phi.src(0));
    move_range(Cursor::after(*branch), Cursor::end_of(*branch->list()), Cursor::end_of(other));
  }
  jump.remove();
  return true;
}

/// Puts the function's body in a loop of one trip, the wrapper, so that a return can be a break.
class LoweringByLoop {
 public:
  explicit LoweringByLoop(Function& function) : b_(Cursor::start_of(function.body())) {
    wrapper_ = b_.push_loop();
    move_range(Cursor::after(*wrapper_), Cursor::end_of(function.body()), b_.cursor());
    if (!wrapper_->body().last_block()->jump()) emit_break(Cursor::end_of(wrapper_->body()));
  }

  void lower(Jump& jump) {
    Block& block = *jump.block();
    Loop* loop = block.enclosing_loop();
    jump.remove();
    if (loop != wrapper_) {
      if (!flag_) add_flag();
      b_.set_cursor(Cursor::end_of(block));
      set_flag(true);
    }
    emit_break(Cursor::end_of(block));
    for (; loop != wrapper_ && !is_tested(*loop); loop = loop->enclosing_loop()) test_after(*loop);
  }

 private:
  void add_flag() {
    flag_ = b_.function().add_local(Type::scalar(BaseType::bool_), "returned");
    b_.set_cursor(Cursor::before(*wrapper_));
    set_flag(false);
  }

  void set_flag(bool value) {
    Def* constant = b_.imm_bool(value);
    b_.store(b_.deref_var(flag_), constant);
  }

  /// Whether test_after() has already run for the loop, and so for all loops around it.
  bool is_tested(Loop& loop) const {
    Instr* first = Cursor::after(loop).next();
    return first && first->is<Deref>() && first->as<Deref>()->variable() == flag_;
  }

  /// Leaves the next loop out as well, if this one was left by a return.
  void test_after(Loop& loop) {
    b_.set_cursor(Cursor::after(loop));
    emit_break(Cursor::end_of(b_.push_if(b_.load(b_.deref_var(flag_)))->then_list()));
  }

  /// The phis after the loop get an undefined value, since no code runs that could use it.
  void emit_break(Cursor at) {
    b_.set_cursor(at);
    Jump* jump = b_.jump(JumpKind::break_);
    b_.set_cursor(Cursor::before(*jump));
    for (Phi& phi : jump->block()->successors()[0]->phis()) {
      phi.add_src(jump->block(), b_.undef(phi.def()->shape()));
    }
  }

  Builder b_;
  Loop* wrapper_;
  Variable* flag_ = nullptr;
};

}  // namespace

bool lower_returns(Function& function) {
  Scratch scratch;
  ArenaVector<Jump*> returns(scratch);
  for (Block& block : function.blocks()) {
    if (ends_in(block, JumpKind::return_)) returns.push_back(block.jump());
  }
  if (returns.empty()) return false;

  // The last return goes first, so that each earlier one finds the code after it free of returns.
  if (returns.size() <= kMostReturnsByIfs) {
    while (!returns.empty() && lower_by_ifs(*returns.back())) returns.pop_back();
  }
  if (returns.empty()) return true;

  LoweringByLoop lowering(function);
  for (Jump* jump : returns) lowering.lower(*jump);
  repair_ssa(function);
  return true;
}

}  // namespace nirvana
