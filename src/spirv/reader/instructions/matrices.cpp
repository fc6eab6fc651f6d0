// Matrices, as their columns.
#include "spirv/reader/instructions/matrices.h"

#include "spirv/reader/handlers.h"
#include "spirv/reader/instructions/cmat.h"
#include "spirv/reader/instructions/formulas.h"
#include "spirv/reader/values/math_rules.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

constexpr unsigned kMaxMatrixSize = 4;

struct Matrix {
  unsigned rows() const { return columns[0].components(); }
  unsigned bits() const { return columns[0].bits(); }
  Operand at(unsigned column, unsigned row) const { return columns[column].channel(row); }

  Operand columns[kMaxMatrixSize];
  unsigned column_count = 0;
};

Matrix matrix_operand(Translator& t, const op::Head& in, Id id) {
  const Value& value = t.value(id);
  if (value.type->kind != SpirvType::Kind::matrix) IdTable::refuse(id, "must be a matrix");
  Matrix matrix{.column_count = value.type->length};
  for (uint32_t i = 0; i < matrix.column_count; ++i)
    matrix.columns[i] = t.operand(element_of(t, value, i));
  follow_float_rules(t, in, matrix.bits());
  return matrix;
}

Matrix square_operand(Translator& t, const op::Head& in, Id id) {
  const Matrix matrix = matrix_operand(t, in, id);
  require(matrix.rows() == matrix.column_count, "the matrix must be square");
  return matrix;
}

void require_shape(const Operand& vector, Shape shape) {
  require(vector.shape() == shape,
          "the sizes or the widths of the operands do not suit each other");
}

/// `column(i)` makes each column.
template <typename MakeColumn>
void define_matrix(Translator& t, const op::Head& in, unsigned column_count, MakeColumn column) {
  const SpirvType& type = t.result_type(in);
  require(type.kind == SpirvType::Kind::matrix && type.length == column_count,
          "the result type does not suit the operands");
  t.define(in, composite_of(t, type, [&](uint32_t i) -> const Value& {
             return *t.leaf(*type.element, column(i));
           }));
}

/// `component(i)` makes each component.
template <typename MakeComponent>
Def* vector_of(Builder& b, unsigned count, MakeComponent component) {
  Operand components[kMaxMatrixSize];
  for (unsigned i = 0; i < count; ++i) components[i] = component(i);
  return b.vec({components, count});
}

Def* product(Builder& b, const Matrix& matrix, const Operand& vector) {
  require_shape(vector, {matrix.column_count, matrix.bits()});
  // The sum starts at the last column, whose factor is 1 for a point, so that its product folds.
  const unsigned last = matrix.column_count - 1;
  Def* sum = b.fmul(matrix.columns[last], vector.channel(last));
  for (unsigned i = last; i-- > 0;) {
    sum = multiply_add(b, matrix.columns[i], vector.channel(i), sum);
  }
  return sum;
}

Matrix without(const Matrix& matrix, unsigned column, unsigned row) {
  Matrix rest{.column_count = matrix.column_count - 1};
  Swizzle kept_rows;
  for (unsigned i = row; i < rest.column_count; ++i) kept_rows.set(i, i + 1);
  for (unsigned i = 0; i < rest.column_count; ++i) {
    rest.columns[i] = matrix.columns[i + (i >= column)].swizzled(kept_rows, rest.column_count);
  }
  return rest;
}

Operand determinant(Builder& b, const Matrix& m);

Operand cofactor(Builder& b, const Matrix& m, unsigned column, unsigned row) {
  const Operand minor = determinant(b, without(m, column, row));
  return (column + row) % 2 ? b.fneg(minor) : minor;
}

Operand determinant(Builder& b, const Matrix& m) {
  switch (m.column_count) {
    case 1: return m.columns[0];
    case 2: {
      Def* forward = b.fmul(m.at(0, 0), m.at(1, 1));
      return b.fsub(forward, b.fmul(m.at(1, 0), m.at(0, 1)));
    }
    case 3: return b.fdot3(m.columns[0], cross(b, m.columns[1], m.columns[2]));
    default:
      return b.fdot4(m.columns[0],
                     vector_of(b, 4, [&](unsigned row) { return cofactor(b, m, 0, row); }));
  }
}

}  // namespace

void on_times_scalar(Translator& t, const op::Binary& in) {
  Builder& b = t.builder();
  const SpirvType& type = t.result_type(in);
  if (type.kind == SpirvType::Kind::cmat) return translate_cmat_scaling(t, in);
  const Operand factor = t.operand(in.right, Number::real, 1);
  require_shape(factor, {1, bits_of(type.base)});
  if (type.kind != SpirvType::Kind::matrix) {
    follow_float_rules(t, in, factor.bits());
    return t.define(in, type, b.fmul(t.operand(in.left, t.result_type(in, Number::real)), factor));
  }
  const Matrix matrix = matrix_operand(t, in, in.left);
  require_shape(factor, {1, matrix.bits()});
  define_matrix(t, in, matrix.column_count,
                [&](unsigned i) { return b.fmul(matrix.columns[i], factor); });
}

void on_vector_times_matrix(Translator& t, const op::Binary& in) {
  Builder& b = t.builder();
  const Operand vector = t.operand(in.left, Number::real);
  const Matrix matrix = matrix_operand(t, in, in.right);
  require_shape(vector, matrix.columns[0].shape());
  t.define(in, vector_of(b, matrix.column_count,
                         [&](unsigned i) { return b.fdot(vector, matrix.columns[i]); }));
}

void on_matrix_times_vector(Translator& t, const op::Binary& in) {
  const Matrix matrix = matrix_operand(t, in, in.left);
  t.define(in, product(t.builder(), matrix, t.operand(in.right, Number::real)));
}

void on_matrix_times_matrix(Translator& t, const op::Binary& in) {
  const Matrix left = matrix_operand(t, in, in.left);
  const Matrix right = matrix_operand(t, in, in.right);
  define_matrix(t, in, right.column_count,
                [&](unsigned i) { return product(t.builder(), left, right.columns[i]); });
}

void on_outer_product(Translator& t, const op::Binary& in) {
  const Operand column = t.operand(in.left, Number::real);
  const Operand row = t.operand(in.right, Number::real);
  require_shape(row.channel(0), {1, column.bits()});
  follow_float_rules(t, in, column.bits());
  define_matrix(t, in, row.components(),
                [&](unsigned i) { return t.builder().fmul(column, row.channel(i)); });
}

void on_transpose(Translator& t, const op::Unary& in) {
  const Matrix matrix = matrix_operand(t, in, in.operand);
  t.builder().set_math_flags(MathFlags::none);
  define_matrix(t, in, matrix.rows(), [&](unsigned row) {
    return vector_of(t.builder(), matrix.column_count,
                     [&](unsigned i) { return matrix.at(i, row); });
  });
}

void translate_determinant(Translator& t, const op::Head& in, Id operand) {
  t.define(in, determinant(t.builder(), square_operand(t, in, operand)));
}

void translate_inverse(Translator& t, const op::Head& in, Id operand) {
  Builder& b = t.builder();
  const Matrix matrix = square_operand(t, in, operand);
  const unsigned size = matrix.column_count;
  Matrix adjugate{.column_count = size};
  for (unsigned row = 0; row < size; ++row) {
    adjugate.columns[row] =
        vector_of(b, size, [&](unsigned i) { return cofactor(b, matrix, i, row); });
  }
  // The divisor rounds just as Determinant does, which for four columns takes these cofactors.
  const auto first_cofactors = [&](unsigned row) { return adjugate.at(row, 0); };
  Def* scale = b.frcp(size == 4 ? b.fdot4(matrix.columns[0], vector_of(b, size, first_cofactors))
                                : determinant(b, matrix));
  define_matrix(t, in, size, [&](unsigned i) { return b.fmul(adjugate.columns[i], scale); });
}

}  // namespace nirvana::spirv
