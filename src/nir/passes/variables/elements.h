#pragma once

#include "nirvana/builder.h"

namespace nirvana {

/// An array with more scalars and vectors is too long to be handled one element after the other.
inline constexpr uint32_t kMostUnrolledLeaves = 256;

inline bool is_long_array(const Type* type) {
  return type->is_array() && type->length() > 1 && type->leaf_count() > kMostUnrolledLeaves;
}

/// Emits a loop over an array's indices, with what `body(index)` emits in it.
template <typename Body>
void emit_loop_over_elements(Builder& b, const Deref& array, Body body) {
  const unsigned bits = array.def()->bits();
  Def* zero = b.imm(0, bits);
  Loop* loop = b.push_loop();
  Phi* index = b.phi(*loop->header(), zero->shape());
  body(index->def());
  Def* next = b.iadd_imm(index->def(), 1);
  b.jump_if(b.ieq(next, b.imm(array.type()->length(), bits)), JumpKind::break_);
  index->add_src(loop->block_before(), zero);
  index->add_src(b.block(), next);
  b.pop(loop);
}

/// Makes a deref again, from `variable` or from its parent, which has been made again already. A
/// pointer into other memory may have another shape, so a chain cannot just change its modes.
inline void remake_deref(Deref& deref, Variable* variable) {
  Builder b(Cursor::before(deref));
  b.set_source_location(deref.source_location());
  deref.replace_with(deref.variable() ? b.deref_var(variable)->def()
                                      : b.deref_like(deref, deref.parent())->def());
}

/// Replaces a copy_deref by loads and stores.
void lower_copy(Intrinsic& copy);

}  // namespace nirvana
