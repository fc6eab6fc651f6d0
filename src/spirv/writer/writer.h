// The state of the writer, and the functions that each write one family of instructions.
#pragma once

#include "spirv/writer/blocks.h"
#include "spirv/writer/plan.h"
#include "spirv/writer/refusal.h"

namespace nirvana::spirv::writer {

/// A function that is applied to the elements of a cooperative matrix, once it is written.
struct Callback {
  Id id;
  Id type;
};

/// What all functions of the output share.
struct Output {
  Output(const Shader& source, const WriteOptions& options, Arena& scratch);

  const Shader& shader;
  Arena& arena;
  Module module;
  Types types;
  Variables variables;
  /// By Function::index().
  std::span<Plan> plans;
  std::span<Callback> callbacks;
  /// By place in Shader::spec_constants(). Only those that are still open have an id.
  std::span<Id> spec_constants;
  /// The execution modes that instructions call for.
  ArenaVector<spv::ExecutionMode> more_modes;
  /// The pointers that have a decoration of SPV_QCOM_image_processing.
  ArenaVector<Id> marked_textures;
};

/// Writes one function.
struct Writer {
  /// `head` has the function's start, and is to get its first OpLabel and its variables.
  Writer(Output& whole, const Function& source, Section& head);

  template <typename... Operands>
  Id emit(spv::Op opcode, Id type, Operands... operands) {
    return values.emit(opcode, type, operands...);
  }
  /// The same, for an instruction that needs a capability.
  template <typename... Operands>
  Id emit_checked(spv::Op opcode, Id type, Operands... operands) {
    return emit(features.use(opcode), type, operands...);
  }
  template <typename... Operands>
  Id emit_glsl(spv::Glsl instruction, Id type, Operands... operands) {
    return emit(spv::Op::ExtInst, type, module.glsl(), instruction, operands...);
  }
  /// These take the type and the operands in braces, which evaluate in order. So the ids do not
  /// depend on the compiler where two of them declare or emit something.
  Id emit(spv::Op opcode, std::initializer_list<Id> typed_operands) {
    const Words words(typed_operands.begin(), typed_operands.size());
    return values.emit_list(opcode, words[0], words.subspan(1));
  }
  Id emit_checked(spv::Op opcode, std::initializer_list<Id> typed_operands) {
    return emit(features.use(opcode), typed_operands);
  }
  Id emit_glsl(spv::Glsl instruction, const Id (&typed_operand)[2]) {
    return emit_glsl(instruction, typed_operand[0], typed_operand[1]);
  }
  Id integer(const ConstOperand& operand) { return values.id(operand, Number::integer); }
  Id uint(const ConstOperand& operand) { return values.id(operand, Number::uint); }
  Id real(const ConstOperand& operand) { return values.id(operand, Number::real); }
  Id boolean(const ConstOperand& operand);
  void define_boolean(const Def& def, Id id);
  Id type_of(const Def& def, Number number) { return types.of(number, def.shape()); }
  Id scope(Scope scope) { return types.constant(word(*kScopes.to_spirv(scope))); }
  /// Marks a result as RelaxedPrecision.
  void relax(const Def& def, Id id);

  Output& output;
  const Shader& shader;
  const Function& function;
  const Plan& plan;
  Module& module;
  Features& features;
  Types& types;
  Variables& variables;
  Section& locals;
  Section& code;
  Values values;
  Blocks blocks;
  /// The indices of the access chain in the making.
  ArenaVector<Id> indices;
  bool has_float_controls2;
  bool has_open_constants;

  // Of a function over a cooperative matrix:
  /// By param_idx.
  std::span<const Typed> parameters;
  Id result_variable = 0;
  const Type* result_type = nullptr;
};

/// Writes all after the function's variables, up to its OpFunctionEnd.
void write_body(Writer& w);
void write_alu(Writer& w, const Alu& alu);
void write_intrinsic(Writer& w, const Intrinsic& intrinsic);
void write_tex(Writer& w, const Tex& tex);
void write_matrix_call(Writer& w, const Call& call);

/// Each of these returns false if the intrinsic is not of its family.
bool write_image_intrinsic(Writer& w, const Intrinsic& intrinsic);
bool write_subgroup_intrinsic(Writer& w, const Intrinsic& intrinsic);
bool write_ray_intrinsic(Writer& w, const Intrinsic& intrinsic);
bool write_matrix_intrinsic(Writer& w, const Intrinsic& intrinsic);

/// Decorates the result of an operation on floats of that width with what its flags ask.
void follow_float_rules(Writer& w, Id id, MathFlags flags, unsigned bits);
/// The operand of FPFastMathMode and FPFastMathDefault.
uint32_t fast_math_mask(MathFlags flags);

void declare_spec_constants(Output& output);
/// Declares the globals, the entry point and its execution modes, once the code is written.
void declare_entry_point(Output& output, Id function);

}  // namespace nirvana::spirv::writer
