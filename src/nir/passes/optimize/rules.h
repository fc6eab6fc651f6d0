// The rules that simplify applies. One on an instruction emits only before it, and then replaces
// it. One on an if or a loop returns whether it replaced that node.
#pragma once

#include "nirvana/pass.h"

namespace nirvana {

inline bool is_copy(const Instr& instr) {
  const Alu* alu = instr.as<Alu>();
  return alu && alu->info().kind == AluKind::move;
}
/// opt_copy_prop: lets a source that is a mov or a vec read what that reads, if it is one value.
bool read_through_copy(Alu& user, unsigned source);
/// What a mov or a vec is a copy of, or null.
Def* simplify_copy(Builder& b, Alu& copy);

/// opt_constant_folding: an operation on constants, under the shader's float controls.
Def* fold_constants(Builder& b, const Alu& alu);
/// A load from a constant's initializer, a demote or terminate on a constant condition, and a
/// constant that is passed between invocations.
Rewrite fold_constants(Builder& b, Intrinsic& intrinsic);
/// Drops a bias or an offset of zero. Returns whether it did.
bool fold_constants(Tex& tex);

/// opt_algebraic: the first rule of generators/algebraic.py that matches and is allowed.
Def* apply_algebraic_rules(Builder& b, Alu& alu);

/// opt_deref: drops casts and steps that change nothing, and narrows generic modes. Not for a var.
Rewrite simplify_deref(Builder& b, Deref& deref);
/// Answers a deref_mode_is from the deref's modes.
Def* fold_mode_test(Builder& b, const Intrinsic& test);

/// opt_remove_phis: the one value that a phi can have, or null.
Def* only_value_of(Phi& phi);

/// opt_dead_cf: an if on a constant gives way to the branch that it takes.
bool inline_constant_if(If& node);
bool runs_once(Loop& loop);
/// Requires runs_once.
void inline_loop_body(Loop& loop);
/// Erases what follows an if whose branches both jump. Returns whether there was anything.
bool erase_unreachable_after(If& node);

/// opt_if: a condition is a constant within its own if. Returns whether the use changed.
bool use_known_condition(Src& use);
/// Swaps the branches of an if on a negation. Returns whether it did.
bool drop_negation(If& node);
/// The condition, for a phi after an if that only tells which branch ran; or null.
Def* condition_for(Phi& phi);

/// opt_peephole_select: runs both branches of a small if without effects, and selects.
bool flatten_if(If& node);

}  // namespace nirvana
