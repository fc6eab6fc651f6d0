#pragma once

#include "spirv/writer/recipes.h"
#include "spirv/writer/writer.h"

namespace nirvana::spirv::writer {

/// Writes one ALU instruction. conversions.cpp has the operations that change a type, and alu.cpp
/// the rest.
class AluWriter {
 public:
  AluWriter(Writer& w, const Alu& alu)
      : w_(w), alu_(alu), def_(*alu.def()), shape_(def_.shape()), flags_(alu.math_flags()) {}

  void write();
  void write(const Fusion& fusion);

 private:
  ConstOperand x(unsigned i) const { return alu_.operand(i); }
  Id type(Number number) { return w_.types.of(number, shape_); }
  Id boolean_type() { return w_.types.boolean(shape_.components); }
  /// A constant with the result's shape.
  Id imm_float(double value) { return w_.types.splat_float(shape_, value); }
  /// The sign for the result of an operation that can give either.
  Number sign() { return w_.values.choose(def_, Number::integer, w_.values.natural(x(0))); }
  /// Refuses an operation on numbers that the module may only store.
  void require_arithmetic(Number number, unsigned bits) const {
    if (!w_.types.has_arithmetic(number, bits)) [[unlikely]] {
      refuse_width(bits);
    }
  }
  [[noreturn]] void refuse_width(unsigned bits) const;

  /// An instruction on floats, with the decorations that the flags ask for.
  Id ruled(Id id) {
    if (flags_ != MathFlags::none || w_.has_float_controls2) {
      follow_float_rules(w_, id, flags_, rule_bits());
    }
    return id;
  }
  /// The same for an instruction on which only RelaxedPrecision has a bearing.
  Id relaxed(Id id);
  unsigned rule_bits() const;
  template <typename... Operands>
  Typed real_op(spv::Op opcode, Operands... operands) {
    return {ruled(w_.emit(opcode, type(Number::real), operands...)), Number::real};
  }
  template <typename... Operands>
  Typed real_function(spv::Glsl function, Operands... operands) {
    return {ruled(w_.emit_glsl(function, type(Number::real), operands...)), Number::real};
  }
  /// Appends each source, read in one of the accepted ways.
  void add_sources(Number accepted, OperandList& operands);
  OperandList sources(Number accepted) {
    OperandList operands;
    add_sources(accepted, operands);
    return operands;
  }
  Id emit_on_sources(spv::Op opcode, Id result_type, Number accepted) {
    return w_.values.emit_list(opcode, result_type, sources(accepted).words());
  }
  Typed foldable_test(spv::Op opcode, Number accepted) {
    const OperandList operands = sources(accepted);
    return {foldable(opcode, boolean_type(), operands), Number::boolean};
  }
  /// An instruction that is a specialization constant if its operands are.
  Id foldable(spv::Op opcode, Id result_type, const OperandList& operands);

  // alu.cpp
  Typed emit();
  Typed emit_float_arithmetic(spv::Op opcode);
  Typed emit_other();
  Typed emit_function(spv::Glsl function);
  Typed emit_integer_arithmetic(spv::Op opcode);
  Id with_wrap_rules(spv::Op opcode, Id id);
  Typed emit_logic();
  Typed emit_shift(spv::Op opcode);
  Id shift_count(const ConstOperand& count);
  Typed emit_bit_field(spv::Op opcode);
  Typed emit_high_half(spv::Op opcode);
  Typed emit_bit_search(spv::Glsl function);
  Typed emit_select();
  Typed emit_vector_comparison();
  Id matrix(Matrix& given);

  // conversions.cpp
  Typed emit_conversion();
  Typed emit_from_boolean();
  Typed emit_to_small_float(Number small, bool saturates);
  Typed emit_packing(spv::Glsl function);
  Typed emit_reinterpretation(const Typed& whole, Shape from);
  Typed emit_split_packing();
  Typed emit_dot_product();
  Typed emit_integer_dot_product();

  Writer& w_;
  const Alu& alu_;
  const Def& def_;
  Shape shape_;
  MathFlags flags_;
  bool is_specialized_ = false;
};

}  // namespace nirvana::spirv::writer
