// Constants that are computed: while the module is read, or by code where they are used.
#pragma once

#include <vector>

#include "nir/eval/evaluate.h"
#include "spirv/reader/translator.h"

namespace nirvana::spirv {

/// Defines a constant, which may be the built-in WorkgroupSize.
void define_constant(Translator& t, const op::Head& in, const Value& value);

/// Whether a global instruction's operand is an address, or else known only to the device.
bool takes_code(const Translator& t, Id operand);
/// Emits the code for such a constant. Values belong to one function, so each makes its own.
const Value& compute_deferred_constant(Translator& t, const Deferred& constant);

/// The values in a function of one block whose operands all lead back to constants, or to the
/// addresses of variables.
class Evaluation {
 public:
  explicit Evaluation(Function& function);

  /// Of an address, this is the offset from its base.
  Components of(const Operand& operand) const;
  /// The variable that a value is an address in, or null.
  Variable* base_of(const Def* value) const { return bases_[value->index()]; }

 private:
  Components of_instruction(Instr& instr) const;
  uint64_t offset_of(Deref& deref) const;
  Variable* find_base(Instr& instr) const;

  FloatControls controls_;
  std::vector<Components> values_;
  std::vector<Variable*> bases_;
};

}  // namespace nirvana::spirv
