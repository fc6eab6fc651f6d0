// The rules that simplify applies. A rule on an instruction emits code only before it, and returns
// the value that replaces it, or null. A rule on an if or a loop returns whether it applied.
#pragma once

#include "nir/passes/optimize/speculation.h"
#include "nir/ssa/merge_jumps.h"
#include "nirvana/pass.h"

namespace nirvana {

/// Whether it is a mov or a vec.
inline bool is_copy(const Instr& instr) {
  const Alu* alu = instr.as<Alu>();
  return alu && alu->info().kind == AluKind::move;
}

inline bool is_integer_division(Op op) {
  return op == Op::udiv || op == Op::umod || op == Op::idiv || op == Op::irem || op == Op::imod;
}

/// The flags for one instruction that stands for two: it forbids what either forbids, and permits
/// what both permit.
inline MathFlags stricter(MathFlags a, MathFlags b) {
  return ((a | b) & ~kMathPermissions) | (a & b);
}

// opt_copy_prop

/// Lets a source that is a mov or a vec read what that reads, if it is one value.
bool read_through_copy(Alu& user, unsigned source);
/// What a mov or a vec is a copy of, or null.
Def* simplify_copy(Builder& b, Alu& copy);

// opt_constant_folding

/// Evaluates an operation on constants, under the shader's float controls.
Def* fold_constants(Builder& b, const Alu& alu);
/// Whether Vulkan leaves hardware some freedom in the result, which folding may therefore not
/// match.
bool is_approximated(Op op);
/// Folds a load from a constant's initializer, a demote or terminate on a constant condition, and a
/// constant that is passed between invocations.
Rewrite fold_constants(Builder& b, Intrinsic& intrinsic);
/// Drops a bias or an offset of zero. Returns whether it did.
bool fold_constants(Tex& tex);

// propagate_invariant

bool has_invariant_output(const Shader& shader);

// opt_idiv_const

/// Replaces an integer division or remainder by multiplications and shifts.
Def* divide_by_constant(Builder& b, Alu& division);

// opt_access

/// Marks a load as reorderable if its buffer or image is declared both read-only and restrict.
/// Returns whether it did.
bool mark_if_unchanging(Intrinsic& load);

// opt_deref

/// False for most derefs: a var, and a member or an element that has its parent's modes.
inline bool may_simplify(const Deref& deref) {
  if (deref.deref_kind() == DerefKind::var) return false;
  const bool is_part =
      deref.deref_kind() == DerefKind::array || deref.deref_kind() == DerefKind::struct_;
  return !is_part || deref.modes() != deref.parent()->modes();
}
/// Drops casts and steps that change nothing, and narrows generic modes. Requires may_simplify.
Rewrite simplify_deref(Builder& b, Deref& deref);
/// Answers a deref_mode_is from the deref's modes.
Def* fold_mode_test(Builder& b, const Intrinsic& test);

// opt_remove_phis

/// The one value that a phi can have, or null.
Def* only_value_of(Phi& phi);

// opt_dead_cf

/// Replaces an if on a constant by the branch that it takes.
bool inline_constant_if(If& node);
/// Whether the loop's only jump is a break at the end of its body.
bool runs_once(const Loop& loop);
/// Replaces a loop that runs once by its body.
void inline_loop_body(Loop& loop);
/// Erases what follows an if whose branches both jump, or a loop without a break.
bool erase_unreachable_after(CfNode& node);

// opt_if

/// Makes a use of a condition inside its own if a constant. Returns whether it did.
bool use_known_condition(Src& use);
/// Swaps the branches of an if on a negation.
bool drop_negation(If& node);
/// The condition, for a phi after an if that only tells which branch ran; or null.
Def* condition_for(Phi& phi);

// opt_peephole_select

struct FlattenLimits {
  /// The most ordinary operations in one branch.
  unsigned operations;
  /// Whether a demote or a terminate may become a demote_if or a terminate_if.
  bool discards;
};
/// Replaces a small if by the code of both branches, and its phis by selects.
bool flatten_if(If& node, Speculation& speculation, FlattenLimits limits);

}  // namespace nirvana
