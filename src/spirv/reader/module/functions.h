#pragma once

#include "spirv/reader/translator.h"

namespace nirvana::spirv {

/// The name of a function or a variable: that under which it is linked, or else its OpName.
inline std::string_view linked_name(const Translator& t, Id id) {
  const Annotation* linkage =
      t.preamble().capabilities().linkage
          ? find(t.ids().annotations(id), spv::Decoration::LinkageAttributes)
          : nullptr;
  return linkage ? linkage->text() : t.ids().name(id);
}

/// The function that starts a kernel: it reads the arguments from variables, and calls `kernel`.
Function* wrap_kernel(Translator& t, const SpirvFunction& kernel);

/// Calls visit(op::Head) for each OpFunctionParameter of a function.
template <typename Visit>
void for_each_parameter(Translator& t, const SpirvFunction& function, Visit visit) {
  for (const uint32_t* at = function.begin;
       opcode_at(at) != spv::Op::Label && opcode_at(at) != spv::Op::FunctionEnd;
       at += length_at(at)) {
    if (opcode_at(at) == spv::Op::FunctionParameter) visit(t.read_head(at));
  }
}

/// Whether a pointer parameter stands for a copy of what it points to.
bool is_by_value(Translator& t, const op::Head& parameter);

/// A function that the current one calls. It is declared, and will be translated.
const SpirvFunction& callee_operand(Translator& t, Id id);

/// Calls a function. It returns a value through a pointer, which comes before its arguments.
/// Returns null if the type is void.
const Value* call_function(Translator& t, Function& callee, const SpirvType& result_type,
                           std::span<const Value* const> arguments,
                           const ArgumentTraits* traits = nullptr);

}  // namespace nirvana::spirv
