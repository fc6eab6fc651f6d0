#include "nir/passes/variables/variable_uses.h"

namespace nirvana {
namespace {

DerefUse classify(const Intrinsic& user, const Src& use) {
  const auto place = static_cast<size_t>(&use - user.srcs().data());
  switch (user.op()) {
    case IntrinsicOp::load_deref: return DerefUse::read;
    case IntrinsicOp::store_deref: return place == 0 ? DerefUse::write : DerefUse::escape;
    case IntrinsicOp::copy_deref: return place == 0 ? DerefUse::write : DerefUse::read;
    case IntrinsicOp::memcpy_deref: return DerefUse::escape;
    case IntrinsicOp::cmat_load: return place == 0 ? DerefUse::in_place : DerefUse::escape;
    case IntrinsicOp::cmat_store: return place == 1 ? DerefUse::in_place : DerefUse::escape;
    default: return user.info().sources[place].is_deref ? DerefUse::in_place : DerefUse::escape;
  }
}

/// The deref that goes on from the used one in the same chain, or null. A cast starts a new chain.
Deref* child_through(Src& use) {
  Deref* user = use.user() ? use.user()->as<Deref>() : nullptr;
  const bool is_child =
      user && user->deref_kind() != DerefKind::cast && &use == user->srcs().data();
  return is_child ? user : nullptr;
}

}  // namespace

DerefUse classify(const Src& use) {
  const Instr* user = use.user();
  if (!user) return DerefUse::escape;
  if (const Intrinsic* intrinsic = user->as<Intrinsic>()) return classify(*intrinsic, use);
  if (const Deref* child = user->as<Deref>()) {
    const DerefKind kind = child->deref_kind();
    const bool is_step = kind == DerefKind::array || kind == DerefKind::struct_;
    return is_step && &use == child->srcs().data() ? DerefUse::step : DerefUse::escape;
  }
  return user->is<Tex>() ? DerefUse::in_place : DerefUse::escape;
}

VariableUses::VariableUses(Shader& shader, Mode modes, Arena& scratch)
    : uses_(scratch.array<Uses>(shader.variable_count())) {
  const auto note_pointer_initializers = [&](ListView<Variable> variables) {
    for (Variable& variable : variables) {
      if (const Variable* target = variable.pointer_initializer()) {
        uses_[target->index()].escapes = true;
      }
      for (const Relocation& relocation : variable.relocations()) {
        uses_[relocation.target->index()].escapes = true;
      }
    }
  };
  note_pointer_initializers(shader.variables());
  for (Function& function : shader.functions()) note_pointer_initializers(function.locals());

  ArenaVector<Deref*> pending(scratch);
  for (Variable& variable : shader.variables()) {
    if (has(modes, variable.mode())) add_derefs_of(variable, pending, scratch);
  }
  if (!has(modes, Mode::function_temp)) return;
  for (Function& function : shader.functions()) {
    for (Variable& variable : function.locals()) add_derefs_of(variable, pending, scratch);
  }
}

void VariableUses::add_derefs_of(Variable& variable, ArenaVector<Deref*>& pending, Arena& scratch) {
  Uses& uses = uses_[variable.index()];
  variable.for_each_deref([&](Deref& root) {
    const Function& function = *root.block()->function();
    uses.is_outside_entry_point |= &function != function.shader().entry_point();
    pending.push_back(&root);
  });
  while (!pending.empty()) {
    Deref* deref = pending.pop_back();
    uses.derefs = scratch.make<Link>(Link{deref, uses.derefs});
    for (Src& use : deref->def()->uses()) {
      const DerefUse kind = classify(use);
      uses.escapes |= kind == DerefUse::escape;
      uses.is_read |= kind != DerefUse::step && kind != DerefUse::write;
      if (Deref* child = child_through(use)) pending.push_back(child);
    }
  }
}

}  // namespace nirvana
