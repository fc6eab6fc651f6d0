// Treats each value that misses a use as a variable with one store, and asks the SsaBuilder what
// that variable holds at the use.
#include "nir/scratch.h"
#include "nir/ssa/ssa_builder.h"
#include "nir/ssa/ssa_repair.h"
#include "nir/value_table.h"
#include "nirvana/builder.h"

namespace nirvana {
namespace {

class Repair {
 public:
  explicit Repair(Function& function)
      : function_(function), ssa_(function, scratch_), dominance_(ssa_.dominance()) {}

  bool run() {
    for (const Block* analyzed : dominance_.blocks()) {
      Block* block = function_.edit(analyzed);
      for (Instr& instr : block->instrs()) check_sources(instr, *block);
      if (If* branch = block->next() ? block->next()->as<If>() : nullptr) {
        check(branch->condition(), *block);
      }
    }
    if (broken_.empty()) return false;
    while (!broken_.empty()) mend(*broken_.pop_back());
    ssa_.complete_phis();
    return true;
  }

 private:
  void check_sources(Instr& instr, Block& block) {
    for (Src& use : instr.srcs()) check(use, instr.is<Phi>() ? *use.predecessor() : block);
  }

  void check(Src& use, const Block& block) {
    const Block& home = *use.def()->block();
    if (&home == &block) return;
    // Everything dominates unreachable code, but even there a value must be made before its use.
    const bool reaches =
        dominance_.dominates(home, block) && dominance_.position(home) < dominance_.position(block);
    if (!reaches) broken_.push_back(&use);
  }

  /// A constant or a deref is cheaper to make again than to merge. A deref's own sources may then
  /// need mending in turn.
  void mend(Src& use) {
    Def* def = use.def();
    Instr& source = *def->instr();
    if (source.is<Deref>() || source.is<LoadConst>() || source.is<Undef>()) {
      Instr* copy = Builder(Cursor::before(use)).copy(source);
      use.set(copy->def());
      check_sources(*copy, *copy->block());
      return;
    }
    SsaBuilder::Value*& value = values_[*def];
    if (!value) {
      value = scratch_.make<SsaBuilder::Value>(def->shape());
      ssa_.define(*value, *def->block(), def);
    }
    use.set(ssa_.at_end(*value, *use.use_block()));
  }

  Function& function_;
  Scratch scratch_;
  SsaBuilder ssa_;
  const Dominance& dominance_;
  /// The uses that their definitions do not dominate.
  ArenaVector<Src*> broken_{scratch_};
  ValueTable<SsaBuilder::Value*> values_{function_, scratch_};
};

}  // namespace

bool repair_ssa(Function& function) {
  return !function.body().is_one_block() && Repair(function).run();
}

}  // namespace nirvana
