#pragma once

#include <set>
#include <utility>

#include "nir/scratch.h"
#include "nir/validate/violation.h"
#include "nirvana/dominance.h"

namespace nirvana {

/// Throws the first Violation. It checks the structure of the whole shader before any instruction,
/// so that a shader with a bad instruction can be printed.
class Validator {
 public:
  Validator(const Shader& shader, Origin origin)
      : shader_(shader), is_well_linked_(origin == Origin::checked_builder) {
    scratch_.set_limit(SIZE_MAX);
  }

  void check_shader();

 private:
  void require(bool holds, const char* rule) const {
    if (!holds) [[unlikely]] {
      report(rule);
    }
  }
  [[noreturn]] void report(const char* rule) const;

  // declarations.cpp
  void check_value(const ValueType& type, uint64_t value) const;
  void check_fields(std::span<const FieldInfo> fields, const void* record) const;
  void check_shape(Shape shape) const;
  void list_declarations();
  void check_variable(const Variable& variable);
  void check_constant(const Constant* constant, const Type* type);
  void check_is_visible(const Variable* variable) const;

  // flow.cpp
  void check_tree(const Function& function);
  void check_list(const CfList& list, ArenaVector<const CfList*>& pending);
  void check_block(const Block& block);
  void check_references(const Instr& instr) const;
  void check_single_block(const Function& function);
  void check_body(const Function& function);
  void check_use(const Src& use, const Block& block);
  void check_phi(const Phi& phi);
  void check_use_list(const Def& value) const;
  bool is_listed(const Instr* instr) const;

  // instructions.cpp
  void check_instr(const Instr& instr) const;
  void check_alu(const Alu& alu) const;
  void check_deref(const Deref& deref) const;
  void check_call(const Call& call) const;
  void check_cmat_call(const Call& call) const;
  void check_jump(const Jump& jump) const;
  void check_tex(const Tex& tex) const;
  void check_alignment(uint32_t multiple, uint32_t offset) const;

  // intrinsics.cpp
  void check_signature(const Intrinsic& intrinsic) const;
  void check_indices(const Intrinsic& intrinsic) const;
  void check_operands(const Intrinsic& intrinsic) const;
  void check_access(const Deref& deref, Shape shape) const;
  void check_register(const Def& handle, Shape shape) const;

  const Shader& shader_;
  bool is_well_linked_;
  Scratch scratch_;
  Violation at_;
  // Each table is by index, and holds what has been met so far.
  std::span<const Variable*> variables_;
  std::span<const Function*> functions_;
  std::set<std::pair<const Constant*, const Type*>> checked_constants_;

  // Of the function that is being checked.
  const Dominance* dominance_ = nullptr;
  std::span<const Instr*> instrs_;
  std::span<uint32_t> use_counts_;
  std::span<bool> has_block_;
  /// For each block, the phi that still needs a source from it.
  std::span<const Phi*> awaiting_;
};

}  // namespace nirvana
