// SPV_KHR_cooperative_matrix and SPV_NV_cooperative_matrix2. Only the back end knows how a matrix
// is spread over the invocations, so NIR keeps one in a variable and not in an SSA value. Each
// instruction writes its result to a new variable, which nothing writes again.
#include "spirv/reader/instructions/cmat.h"

#include "spirv/reader/handlers.h"
#include "spirv/reader/module/functions.h"
#include "spirv/reader/values/math_rules.h"
#include "spirv/reader/values/memory.h"
#include "spirv/reader/values/types.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

/// Defines the result, and returns the deref through which it is to be written.
Deref* define_cmat(Translator& t, const op::Head& in) {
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
Deref* same_size_operand(Translator& t, const op::Head& in, const Value& value) {
  const CmatInfo wanted = t.result_type(in).cmat;
  require(value.type->cmat.rows == wanted.rows && value.type->cmat.columns == wanted.columns,
          "the operand must be a cooperative matrix of the result's size");
  return cmat_deref(t, value);
}

Indices arithmetic_indices(Translator& t, const op::Head& in, Op op) {
  const SpirvType& element = *t.result_type(in).element;
  const bool is_real = info_of(op).output.type == AluType::float_;
  require(is_real == (element.number != Number::integer),
          "the operation does not suit the components");
  if (is_real) follow_float_rules(t, in, element.shape.bits);
  return {.alu_op = op, .math_flags = t.builder().math_flags()};
}

/// The operands that a load and a store share.
struct MatrixInMemory {
  MatrixInMemory(Translator& t, const SpirvType& matrix, const op::CmatAccess& in)
      : pointer(pointer_operand(t, in.pointer)),
        layout(mapped(kCmatLayouts, t.constant32(in.layout), "cooperative matrix layout")),
        stride(in.stride ? t.uint32(*in.stride) : t.builder().imm(0)),
        operands(t, in.memory_operands) {
    require(matrix.kind == SpirvType::Kind::cmat, "the type must be a cooperative matrix");
    // The stride counts pointees, which SPV_KHR_untyped_pointers makes bytes where there is none.
    if (!pointer.type->element) set_pointee(t, pointer, &implied_type(t, BaseType::uint8));
    operands.qualify(t, pointer);
  }

  Indices indices() const { return {.access = pointer.access, .matrix_layout = layout}; }

  Pointer pointer;
  MatrixLayout layout;
  Def* stride;
  MemoryOperands operands;
};

CallKind reduction_kind(uint32_t mask, const CmatInfo& from, const CmatInfo& to) {
  using Reduce = spv::CooperativeMatrixReduce;
  constexpr auto kRow = static_cast<uint32_t>(Reduce::Row);
  constexpr auto kColumn = static_cast<uint32_t>(Reduce::Column);
  constexpr auto kTwoByTwo = static_cast<uint32_t>(Reduce::CooperativeMatrixReduce2x2);
  switch (mask) {
    case kRow:
      require(to.rows == from.rows, "the result must have the matrix's rows");
      return CallKind::cmat_call_reduce_rows;
    case kColumn:
      require(to.columns == from.columns, "the result must have the matrix's columns");
      return CallKind::cmat_call_reduce_columns;
    case kRow | kColumn: return CallKind::cmat_call_reduce_all;
    case kTwoByTwo:
      require(2 * to.rows == from.rows && 2 * to.columns == from.columns,
              "the result must have half the matrix's rows and columns");
      return CallKind::cmat_call_reduce_2x2;
    default: invalid("the reduction must be Row, Column, both, or 2x2");
  }
}

/// Adds an argument that every element gets whole.
void pass_whole(Translator& t, const Value& argument, Def**& next) {
  Def** first = next;
  flatten(t, argument, next);
  for (const Def* part : std::span(first, next)) {
    // It would read as a matrix that gives each call one element.
    const Deref* deref = part->as<Deref>();
    if (deref && deref->type()->kind() == TypeKind::cmat) {
      unsupported("a cooperative matrix behind a pointer or in an aggregate as an argument here");
    }
  }
}

}  // namespace

void translate_cmat_arithmetic(Translator& t, op::Head in, Op op, Id left,
                               std::optional<Id> right) {
  const SpirvType& type = t.result_type(in);
  require(type.kind == SpirvType::Kind::cmat,
          "the result type must be of the kind of number that the operation takes");

  const Indices indices = arithmetic_indices(t, in, op);
  Deref* first = cmat_deref(t, t.value(left, type));
  if (!right) {
    t.builder().cmat_unary_op(define_cmat(t, in), first, indices);
  } else {
    Deref* second = cmat_deref(t, t.value(*right, type));
    t.builder().cmat_binary_op(define_cmat(t, in), first, second, indices);
  }
}

void translate_cmat_scaling(Translator& t, const op::Binary& in) {
  const SpirvType& type = t.result_type(in);
  const Op op = type.element->number == Number::integer ? Op::imul : Op::fmul;
  Deref* matrix = cmat_deref(t, t.value(in.left, type));
  Def* factor = t.def(t.operand(in.right, *type.element));
  t.builder().cmat_scalar_op(define_cmat(t, in), matrix, factor, arithmetic_indices(t, in, op));
}

void translate_cmat_conversion(Translator& t, const op::Unary& in, const Conversion& conversion) {
  if (conversion.rounding != RoundingMode::undefined) {
    unsupported("FPRoundingMode on a cooperative matrix");
  }
  Indices indices{.math_flags = t.builder().math_flags(), .saturate = conversion.saturates};
  if (conversion.from == AluType::int_) indices.cmat_signed |= CmatSigned::a;
  if (conversion.to == AluType::int_) indices.cmat_signed |= CmatSigned::result;
  Deref* source = same_size_operand(t, in, t.value(in.operand));
  t.builder().cmat_convert(define_cmat(t, in), source, indices);
}

void translate_cmat_bitcast(Translator& t, const op::Head& in, const Value& source) {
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

void on_cmat_length(Translator& t, const op::OfType& in) {
  const SpirvType& type = t.type(in.type);
  require(type.kind == SpirvType::Kind::cmat, "the type must be a cooperative matrix");
  t.define(in, t.builder().cmat_length({.cmat_desc = type.cmat.pack()}));
}

void on_cmat_load(Translator& t, const op::CmatAccess& in) {
  const MatrixInMemory source(t, t.result_type(in), in);
  source.operands.before_read(t, source.pointer);
  Deref* from = emit_deref(t, source.pointer);
  t.builder().cmat_load(define_cmat(t, in), from, source.stride, source.indices());
}

void on_cmat_store(Translator& t, const op::CmatAccess& in) {
  const Value& matrix = cmat_operand(t, *in.matrix);
  const MatrixInMemory target(t, *matrix.type, in);
  require_writable(target.pointer);
  Deref* from = cmat_deref(t, matrix);
  t.builder().cmat_store(emit_deref(t, target.pointer), from, target.stride, target.indices());
  target.operands.after_write(t, target.pointer);
}

void on_cmat_muladd(Translator& t, const op::CmatMulAdd& in) {
  const Value& left = cmat_operand(t, in.a);
  const Value& right = cmat_operand(t, in.b);
  const CmatInfo size = t.result_type(in).cmat;
  require(left.type->cmat.rows == size.rows && right.type->cmat.columns == size.columns &&
              left.type->cmat.columns == right.type->cmat.rows,
          "the sizes of the matrices must suit a product");
  const uint32_t mask = in.flags.value_or(0);
  Deref* a = cmat_deref(t, left);
  Deref* b = cmat_deref(t, right);
  Deref* c = same_size_operand(t, in, cmat_operand(t, in.c));
  t.builder().cmat_muladd(
      define_cmat(t, in), a, b, c,
      {.cmat_signed = kCmatSigns.flags_in(mask),
       .saturate = has_bit(mask, spv::CooperativeMatrixOperands::SaturatingAccumulationKHR)});
}

void on_cmat_rearrange(Translator& t, const op::Unary& in) {
  Deref* source = cmat_deref(t, cmat_operand(t, in.operand));
  if (in.opcode == spv::Op::CooperativeMatrixTransposeNV) {
    t.builder().cmat_transpose(define_cmat(t, in), source);
  } else {
    t.builder().cmat_convert(define_cmat(t, in), source);
  }
}

void on_cmat_reduce(Translator& t, const op::CmatReduce& in) {
  const SpirvType& result = t.result_type(in);
  const Value& matrix = cmat_operand(t, in.matrix);
  const SpirvType& element = *matrix.type->element;
  require(result.kind == SpirvType::Kind::cmat && t.matches(*result.element, element),
          "the result must be a cooperative matrix with the operand's components");
  const CallKind kind = reduction_kind(in.directions, matrix.type->cmat, result.cmat);
  const SpirvFunction& combine = callee_operand(t, in.combine);
  const SpirvType& type = *combine.type;
  require(type.length == 2 && t.matches(*type.element, element) &&
              t.matches(type.child(0), element) && t.matches(type.child(1), element),
          "the function must take two of the matrix's components, and return one");
  Def* source = cmat_deref(t, matrix)->def();
  t.builder().call(combine.nir, std::array{define_cmat(t, in)->def(), source}, kind);
}

void on_cmat_per_element(Translator& t, const op::CmatPerElement& in) {
  const Value& matrix = cmat_operand(t, in.matrix);
  require(t.matches(t.result_type(in), *matrix.type), "the result type must be the matrix's");
  const SpirvFunction& function = callee_operand(t, in.function);
  const SpirvType& type = *function.type;
  const auto is_index = [&](uint32_t i) {
    return type.child(i).is_leaf() && type.child(i).number == Number::integer &&
           type.child(i).shape == Shape{1, 32};
  };
  const SpirvType& element = *matrix.type->element;
  require(type.length == in.arguments.size() + 3 && is_index(0) && is_index(1) &&
              t.matches(type.child(2), element) && t.matches(*type.element, element),
          "the function must take a row, a column, a component and the further operands, and "
          "return a component");

  const size_t count = function.nir->params().size() - 2;
  Def** sources = t.scratch().uninitialized<Def*>(count);
  Def** next = sources + 1;
  *next++ = cmat_deref(t, matrix)->def();
  for (uint32_t i = 0; i < in.arguments.size(); ++i) {
    const Value& argument = t.value(in.arguments[i]);
    if (argument.type->kind != SpirvType::Kind::cmat) {
      pass_whole(t, t.value(in.arguments[i], type.child(i + 3)), next);
      continue;
    }
    require(t.matches(*argument.type->element, type.child(i + 3)),
            "the parameter for a matrix must be of its component type");
    *next++ = same_size_operand(t, in, argument)->def();
  }
  sources[0] = define_cmat(t, in)->def();
  t.builder().call(function.nir, {sources, count}, CallKind::cmat_call_per_element);
}

}  // namespace nirvana::spirv
