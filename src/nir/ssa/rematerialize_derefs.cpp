#include "nir/scratch.h"
#include "nir/ssa/ssa_repair.h"
#include "nir/value_table.h"
#include "nirvana/builder.h"

namespace nirvana {
namespace {

class Rematerializer {
 public:
  explicit Rematerializer(const Function& function) : copies_(function, scratch_) {}

  /// A phi's sources are plain pointer values, and stay as they are.
  void visit(Instr& instr) {
    if (instr.is<Phi>()) return;
    for (Src& source : instr.srcs()) {
      // The chain is copied from its end, each parent before its child.
      for (Src* use = &source; use && is_deref_of_another_block(*use);) use = copy_for(*use);
    }
  }

  /// Returns whether anything was copied.
  bool remove_unused_originals() {
    for (Deref* deref : originals_) {
      while (deref && deref->block() && !deref->def()->is_used()) {
        Deref* parent = deref->parent();
        deref->remove();
        deref = parent;
      }
    }
    return !originals_.empty();
  }

 private:
  static bool is_deref_of_another_block(const Src& use) {
    return use.def()->as<Deref>() && use.def()->block() != use.user()->block();
  }

  /// Returns the new copy's use of its parent, if there is one.
  Src* copy_for(Src& use) {
    Deref& original = *use.def()->as<Deref>();
    Def*& copy = copies_[*original.def()];
    const bool is_new = !copy || copy->block() != use.user()->block();
    if (is_new) {
      copy = Builder(Cursor::before(use)).copy(original)->def();
      originals_.push_back(&original);
    }
    use.set(copy);
    return is_new && original.parent() ? copy->instr()->srcs().data() : nullptr;
  }

  Scratch scratch_;
  ValueTable<Def*> copies_;
  ArenaVector<Deref*> originals_{scratch_};
};

}  // namespace

bool rematerialize_derefs_in_use_blocks(Function& function) {
  if (function.body().is_one_block()) return false;
  Rematerializer rematerializer(function);
  for (Instr& instr : function.instrs()) rematerializer.visit(instr);
  return rematerializer.remove_unused_originals();
}

}  // namespace nirvana
