// Builds the body of one function in Mesa, in one walk in the order of the text.
#pragma once

#include <vector>

#include "signatures.h"
#include "variables.h"

namespace nirvana::mesa {

/// What the bodies of one shader refer to.
struct Declarations {
  const Request& request;
  TypeMap& types;
  VariableMap& variables;
  /// By Function::index().
  std::span<nir_function* const> functions;
};

class BodyBuilder {
 public:
  BodyBuilder(const Declarations& declarations, const Function& function);

  void build();

 private:
  // body.cpp
  void follow_control_flow(const Block& block);
  void finish_phis();
  void lower_component_derefs();
  void note_source_location(const Instr& instr, nir_instr* last_before);

  // instructions.cpp. Each returns the result, if there is one.
  nir_def* emit(const Instr& instr);
  nir_def* emit_alu(const Alu& alu);
  nir_def* emit_constant(const LoadConst& constant);
  nir_def* emit_deref(const Deref& deref);
  void describe_cast(const Deref& deref, nir_deref_instr& cast);
  nir_def* emit_tex(const Tex& tex);
  void emit_call(const Call& call);

  // intrinsics.cpp
  nir_def* emit_intrinsic(const Intrinsic& intrinsic);
  nir_intrinsic_instr* create(const Intrinsic& intrinsic, nir_intrinsic_op op);
  nir_def* insert(nir_intrinsic_instr* instr, Shape shape);
  nir_def* emit_descriptor_step(const Intrinsic& intrinsic, nir_intrinsic_instr* instr);
  nir_def* emit_derivative(const Intrinsic& intrinsic, nir_intrinsic_op op);
  void emit_barrier(const Intrinsic& barrier);
  void adjust_access(const Intrinsic& intrinsic, nir_intrinsic_instr& instr) const;

  nir_def* value(const Def* def) const { return values_[def->index()]; }
  nir_src source(const Def* def) const { return nir_src_for_ssa(value(def)); }

  const Declarations& declarations_;
  const spirv_to_nir_options& options_;
  const Function& function_;
  nir_builder b_;
  std::vector<nir_def*> values_;
  std::vector<nir_block*> blocks_;
  /// Mesa edits a block's phis when its edges change, so they go in once all edges exist.
  std::vector<const Phi*> phis_;
  unsigned modes_with_component_derefs_ = 0;
};

}  // namespace nirvana::mesa
