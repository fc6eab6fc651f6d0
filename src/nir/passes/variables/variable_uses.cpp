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
  for (Function& function : shader.functions()) {
    note_pointer_initializers(function.locals());
    add_derefs_of(function, modes, scratch);
  }
}

void VariableUses::add_derefs_of(Function& function, Mode modes, Arena& scratch) {
  const std::span<Uses*> by_deref = scratch.array<Uses*>(function.instr_count());
  for (Instr& instr : function.instrs()) {
    Deref* deref = instr.as<Deref>();
    if (!deref || !has(modes, deref->modes()) || deref->deref_kind() == DerefKind::cast) continue;
    const Variable* variable = deref->variable();
    Uses* uses = variable ? &uses_[variable->index()] : by_deref[deref->src(0)->index()];
    if (!uses) continue;
    by_deref[deref->index()] = uses;
    uses->derefs = scratch.make<Link>(Link{deref, uses->derefs});
    uses->is_outside_entry_point |= &function != function.shader().entry_point();
    for (const Src& use : deref->def()->uses()) {
      const DerefUse kind = classify(use);
      uses->escapes |= kind == DerefUse::escape;
      uses->is_read |= kind != DerefUse::step && kind != DerefUse::write;
    }
  }
}

}  // namespace nirvana
