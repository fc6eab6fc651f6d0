// Cooperative matrices. Each instruction writes its result to a new variable.
#include "spirv/cmat.h"

#include "spirv/handlers.h"
#include "spirv/memory.h"
#include "spirv/values.h"

namespace nirvana::spirv {
namespace {

/// Defines the result, and returns the deref through which it is to be written.
Deref* define_cmat(Translator& t, const Instruction& in) {
  const CmatValue& result = new_cmat(t, t.result_type(in));
  t.define(in, result);
  return cmat_deref(t, result);
}

const Value& cmat_operand(Translator& t, Id id) {
  const Value& value = t.value(id);
  if (value.type->kind != SpirvType::Kind::cmat)
    IdTable::refuse(id, "must be a cooperative matrix");
  return value;
}

/// An operand with the rows and columns of the result.
Deref* same_size_operand(Translator& t, const Instruction& in, const Value& value) {
  const CmatInfo wanted = t.result_type(in).cmat;
  require(value.type->cmat.rows == wanted.rows && value.type->cmat.columns == wanted.columns,
          "the operand must be a cooperative matrix of the result's size");
  return cmat_deref(t, value);
}

Indices arithmetic_indices(Translator& t, const Instruction& in, Op op) {
  const SpirvType& element = *t.result_type(in).element;
  const bool is_real = info_of(op).output.type == AluType::float_;
  require(is_real == (element.number != Number::integer),
          "the operation does not suit the components");
  if (is_real) t.follow_float_rules(in, element.shape.bits);
  return {.alu_op = op, .math_flags = t.builder().math_flags()};
}

/// The operands that a load and a store share.
struct MatrixInMemory {
  MatrixInMemory(Translator& t, const SpirvType& matrix, Id pointer_id, OperandReader rest)
      : pointer(pointer_operand(t, pointer_id)),
        layout(t.constant32(rest.next())),
        stride(rest.at_end() ? t.builder().imm(0) : t.uint32(rest.next())),
        operands(t, rest) {
    require(matrix.kind == SpirvType::Kind::cmat, "the type must be a cooperative matrix");
    if (layout > static_cast<uint32_t>(MatrixLayout::column_major)) {
      unsupported(format("cooperative matrix layout {}", layout));
    }
    if (!pointer.type->element) set_pointee(t, pointer, matrix.element);
    operands.qualify(t, pointer);
  }

  Indices indices() const {
    return {.access = pointer.access, .matrix_layout = static_cast<MatrixLayout>(layout)};
  }

  Pointer pointer;
  uint32_t layout;
  Def* stride;
  MemoryOperands operands;
};

}  // namespace

void translate_cmat_arithmetic(Translator& t, const Instruction& in) {
  const SpirvType& type = t.result_type(in);
  require(type.kind == SpirvType::Kind::cmat,
          "the result type must be of the kind of number that the operation takes");
  const Op op = in.argument<Op>();
  const Indices indices = arithmetic_indices(t, in, op);
  require(info_of(op).input_count <= 2, "the operation is not one for cooperative matrices");
  Deref* first = cmat_deref(t, t.value(in[0], type));
  if (info_of(op).input_count == 1) {
    t.builder().cmat_unary_op(define_cmat(t, in), first, indices);
  } else {
    Deref* second = cmat_deref(t, t.value(in[1], type));
    t.builder().cmat_binary_op(define_cmat(t, in), first, second, indices);
  }
}

void translate_cmat_scaling(Translator& t, const Instruction& in) {
  const SpirvType& type = t.result_type(in);
  const Op op = type.element->number == Number::integer ? Op::imul : Op::fmul;
  Deref* matrix = cmat_deref(t, t.value(in[0], type));
  Def* factor = t.def(t.operand(in[1], *type.element));
  t.builder().cmat_scalar_op(define_cmat(t, in), matrix, factor, arithmetic_indices(t, in, op));
}

void translate_cmat_conversion(Translator& t, const Instruction& in, const Conversion& conversion) {
  if (conversion.rounding != RoundingMode::undefined) {
    unsupported("FPRoundingMode on a cooperative matrix");
  }
  Indices indices{.math_flags = t.builder().math_flags(), .saturate = conversion.saturates};
  if (conversion.from == AluType::int_) indices.cmat_signed |= CmatSigned::a;
  if (conversion.to == AluType::int_) indices.cmat_signed |= CmatSigned::result;
  Deref* source = same_size_operand(t, in, t.value(in[0]));
  t.builder().cmat_convert(define_cmat(t, in), source, indices);
}

void translate_cmat_bitcast(Translator& t, const Instruction& in, const Value& source) {
  Deref* bits = same_size_operand(t, in, source);
  t.builder().cmat_bitcast(define_cmat(t, in), bits);
}

const Value& cmat_element(Translator& t, const Value& matrix, uint32_t index) {
  if (matrix.as<Filled>()) return element_of(t, matrix, 0);
  Builder& b = t.builder();
  const SpirvType& type = *matrix.type->element;
  return *t.leaf(type, b.cmat_extract(type.shape, cmat_deref(t, matrix), b.imm(index)));
}

const Value& cmat_with_element(Translator& t, const Value& matrix, uint32_t index, Id element) {
  Builder& b = t.builder();
  Def* value = t.def(t.operand(element, *matrix.type->element));
  Deref* source = cmat_deref(t, matrix);
  const CmatValue& result = new_cmat(t, *matrix.type);
  b.cmat_insert(cmat_deref(t, result), value, source, b.imm(index));
  return result;
}

void on_cmat_length(Translator& t, const Instruction& in) {
  const SpirvType& type = t.type(in[0]);
  require(type.kind == SpirvType::Kind::cmat, "the type must be a cooperative matrix");
  t.define(in, t.builder().cmat_length({.cmat_desc = type.cmat.pack()}));
}

void on_cmat_load(Translator& t, const Instruction& in) {
  const MatrixInMemory source(t, t.result_type(in), in[0], OperandReader(in.from(1)));
  source.operands.before_read(t, source.pointer);
  Deref* from = emit_deref(t, source.pointer);
  t.builder().cmat_load(define_cmat(t, in), from, source.stride, source.indices());
}

void on_cmat_store(Translator& t, const Instruction& in) {
  const Value& matrix = cmat_operand(t, in[1]);
  const MatrixInMemory target(t, *matrix.type, in[0], OperandReader(in.from(2)));
  require_writable(target.pointer);
  Deref* from = cmat_deref(t, matrix);
  t.builder().cmat_store(emit_deref(t, target.pointer), from, target.stride, target.indices());
  target.operands.after_write(t, target.pointer);
}

void on_cmat_muladd(Translator& t, const Instruction& in) {
  constexpr uint32_t kSignBits = 0xf;
  const Value& left = cmat_operand(t, in[0]);
  const Value& right = cmat_operand(t, in[1]);
  const CmatInfo size = t.result_type(in).cmat;
  require(left.type->cmat.rows == size.rows && right.type->cmat.columns == size.columns &&
              left.type->cmat.columns == right.type->cmat.rows,
          "the sizes of the matrices must suit a product");
  const uint32_t mask = in.optional(3);
  Deref* a = cmat_deref(t, left);
  Deref* b = cmat_deref(t, right);
  Deref* c = same_size_operand(t, in, cmat_operand(t, in[2]));
  t.builder().cmat_muladd(
      define_cmat(t, in), a, b, c,
      {.cmat_signed = static_cast<CmatSigned>(mask & kSignBits),
       .saturate = has_bit(mask, spv::CooperativeMatrixOperands::SaturatingAccumulationKHR)});
}

void on_cmat_rearrange(Translator& t, const Instruction& in) {
  Deref* source = cmat_deref(t, cmat_operand(t, in[0]));
  if (in.opcode() == spv::Op::CooperativeMatrixTransposeNV) {
    t.builder().cmat_transpose(define_cmat(t, in), source);
  } else {
    t.builder().cmat_convert(define_cmat(t, in), source);
  }
}

}  // namespace nirvana::spirv
