#include "nir/clone.h"

namespace nirvana {

template <typename T>
inline void Cloner::Table<T>::set(uint32_t index, T* value) {
  if (index >= slots_.size()) slots_.resize(2 * size_t{index} + 128);
  if (!slots_[index]) used_.push_back(index);
  slots_[index] = value;
}

template <typename T>
void Cloner::Table<T>::clear() {
  for (const uint32_t index : used_) slots_[index] = nullptr;
  used_.clear();
}

void Cloner::map(const Def& original, Def* copy) { values_.set(original.index(), copy); }
void Cloner::map(const Variable& original, Variable* copy) {
  variables_.set(original.index(), copy);
}

Def* Cloner::mapped(Def* original) const {
  Def* copy = values_.find(original->index());
  return copy ? copy : original;
}

void Cloner::reset() {
  values_.clear();
  variables_.clear();
  blocks_.clear();
}

void Cloner::clone_instrs(Instr* first, Instr* end, Builder& to) {
  for (Instr* original = first; original != end; original = original->next()) {
    Instr* copy = to.copy(*original, values_.slots());
    if (original->def()) map(*original->def(), copy->def());
    if (Phi* phi = original->as<Phi>()) phis_.push_back(phi);

    auto* deref = copy->as<Deref>();
    if (!deref || !deref->variable()) continue;
    Variable* variable = variables_.find(deref->variable()->index());
    deref->set_variable(variable ? variable : deref->variable());
  }
}

void Cloner::clone(Cursor begin, Cursor end, Builder& to) {
  Instr* first = begin.next();
  for (Block* block = begin.block(); block != end.block();) {
    clone_instrs(first, nullptr, to);
    If* branch = block->following_if();
    blocks_.set(block->index(),
                to.follow_structure(*block, branch ? mapped(branch->condition().def()) : nullptr));
    block = block->next_block();
    first = block->instrs().first();
  }
  clone_instrs(first, end.next(), to);

  for (Phi* original : phis_) {
    Phi* copy = mapped(original->def())->as<Phi>();
    for (Src& source : original->srcs()) {
      copy->add_src(blocks_.find(source.predecessor()->index()), mapped(source.def()));
    }
  }
  phis_.clear();
}

}  // namespace nirvana
