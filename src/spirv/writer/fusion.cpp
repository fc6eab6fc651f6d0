#include "spirv/writer/fusion.h"

#include <limits>
#include <numbers>

namespace nirvana::spirv::writer {
namespace {

/// How deep products of matrices are looked for inside one another.
constexpr unsigned kDeepestProduct = 4;

bool are_same(const ConstOperand& x, const ConstOperand& y) {
  const unsigned count = x.components();
  return x.def() == y.def() && count == y.components() &&
         x.swizzle().key(count) == y.swizzle().key(count);
}

bool repeats_one_component(const ConstOperand& x) { return are_same(x, x.splat(x.components())); }

bool is_all(const ConstOperand& x, double value) {
  if (!x.def()->as<LoadConst>()) return false;
  const uint64_t bits = float_to_bits(value, x.bits());
  for (unsigned i = 0; i < x.components(); ++i) {
    if (x.constant(i) != bits) return false;
  }
  return true;
}

/// The instruction that makes the operand, if it is that operation under the rules of `user`.
const Alu* made_by(const ConstOperand& x, Op op, const Alu& user) {
  const Alu* maker = x.def()->as<Alu>();
  return maker && maker->op() == op && maker->math_flags() == user.math_flags() ? maker : nullptr;
}

const Alu* made_by_dot(const ConstOperand& x, const Alu& user) {
  const Alu* dot = x.def()->as<Alu>();
  const bool is_dot =
      dot && (dot->op() == Op::fdot2 || dot->op() == Op::fdot3 || dot->op() == Op::fdot4);
  return is_dot && dot->math_flags() == user.math_flags() ? dot : nullptr;
}

/// The components of a maker's source that `x` is made from.
ConstOperand source_of(const ConstOperand& x, unsigned i) {
  const Src& source = x.def()->as<Alu>()->srcs()[i];
  const ConstOperand all(source.def(), source.swizzle(), x.components());
  return x.swizzle().is_identity(x.components()) ? all : all.swizzled(x.swizzle(), x.components());
}

/// The vector that `x` is the squared length of.
std::optional<ConstOperand> squared_vector(const ConstOperand& x, const Alu& user) {
  const Alu* dot = made_by_dot(x, user);
  if (!dot || !are_same(dot->operand(0), dot->operand(1))) return std::nullopt;
  return dot->operand(0);
}

/// x.yzx
ConstOperand rotated(const ConstOperand& x) {
  Swizzle picks;
  for (unsigned i = 0; i < 3; ++i) picks.set(i, (i + 1) % 3);
  return x.swizzled(picks, 3);
}

/// A clamp is undefined where its bounds are the wrong way round, and a minimum of a maximum isn't.
bool are_ordered_constants(const ConstOperand& low, const ConstOperand& high, Number number) {
  if (!low.def()->as<LoadConst>() || !high.def()->as<LoadConst>()) return false;
  const unsigned bits = low.bits();
  for (unsigned i = 0; i < low.components(); ++i) {
    const uint64_t x = *low.constant(i);
    const uint64_t y = *high.constant(i);
    const bool is_ordered = number == Number::real
                                ? float_from_bits(x, bits) <= float_from_bits(y, bits)
                            : number == Number::sint ? sign_extend(x, bits) <= sign_extend(y, bits)
                                                     : x <= y;
    if (!is_ordered) return false;
  }
  return true;
}

/// Whether the value can be made where `user` is, without that happening more often.
bool is_in_loop_of(const Def& value, const Alu& user) {
  return value.block() == user.block() ||
         value.block()->enclosing_loop() == user.block()->enclosing_loop();
}

bool take_as_loaded(Matrix& matrix, const Alu& user) {
  const Swizzle rows = matrix.columns[0].swizzle();
  const unsigned row_count = matrix.columns[0].components();
  const Deref* memory = nullptr;
  for (unsigned i = 0; i < matrix.given_count; ++i) {
    const ConstOperand& column = matrix.columns[i];
    const Intrinsic* load = column.def()->as<Intrinsic>();
    const Deref* whole = load ? constant_matrix_of(*load) : nullptr;
    if (!whole || (memory && whole != memory) || load->deref()->array_index()->constant() != i ||
        column.swizzle().key(row_count) != rows.key(row_count)) {
      return false;
    }
    memory = whole;
    matrix.access = load->access();
  }
  if (memory->type()->length() != matrix.given_count) return false;
  if (!is_in_loop_of(*matrix.columns[0].def(), user)) return false;
  matrix.kind = Matrix::Kind::loaded;
  matrix.memory = memory;
  matrix.column = memory->type()->shape();
  return true;
}

/// The vector whose components a product's factors are, if they are of one value.
std::optional<ConstOperand> vector_of(const Fusion& product) {
  Swizzle picks;
  for (unsigned i = 0; i < product.operand_count; ++i) {
    const ConstOperand& factor = product.operands[i];
    if (!factor.def() || factor.def() != product.operands[0].def()) return std::nullopt;
    picks.set(i, factor.swizzle()[0]);
  }
  return ConstOperand(product.operands[0].def(), picks, product.operand_count);
}

/// Which of the matrix's rows it was recognized by.
Swizzle rows_given(const Matrix& matrix) {
  return matrix.kind == Matrix::Kind::columns ? Swizzle() : matrix.columns[0].swizzle();
}

bool has_all_rows_given(const Matrix& matrix) {
  const unsigned count = matrix.columns[0].components();
  return count == matrix.column.components && rows_given(matrix).is_identity(count);
}

}  // namespace

const Deref* constant_matrix_of(const Intrinsic& load) {
  if (load.op() != IntrinsicOp::load_deref) return nullptr;
  const Deref& column = *load.deref();
  constexpr Mode kConstant = Mode::ubo | Mode::push_const | Mode::shader_in | Mode::system_value;
  if (column.deref_kind() != DerefKind::array || !column.parent()->type()->is_matrix() ||
      !has_only(column.modes(), kConstant) || has(load.access(), Access::volatile_)) {
    return nullptr;
  }
  const std::optional<uint64_t> index = column.array_index()->constant();
  return index && *index < column.parent()->type()->length() ? column.parent() : nullptr;
}

FusionFinder::FusionFinder(const Shader& shader, Arena& arena) : arena_(arena) {
  for (const Variable& variable : shader.variables()) {
    has_invariant_output_ |= variable.data().invariant;
    for (const VariableData& member : variable.members()) has_invariant_output_ |= member.invariant;
  }
}

Fusion* FusionFinder::function(spv::Glsl function, std::initializer_list<ConstOperand> operands,
                               Number number) {
  Fusion& fusion = *arena_.make<Fusion>();
  fusion.function = function;
  fusion.number = number;
  for (const ConstOperand& operand : operands) fusion.operands[fusion.operand_count++] = operand;
  return &fusion;
}

const Fusion* FusionFinder::find(const Alu& alu) {
  Fusion* fusion = find_any(alu);
  if (fusion) fusion->flags = (is_vec(alu.op()) ? *alu.src(0)->as<Alu>() : alu).math_flags();
  return fusion;
}

Fusion* FusionFinder::find_any(const Alu& alu) {
  using enum spv::Glsl;
  const auto may_round_otherwise = [&] {
    return !has(alu.math_flags(), MathFlags::exact) && !has_invariant_output_;
  };
  switch (alu.op()) {
    case Op::fneu:
    case Op::feq: return find_test(alu);
    case Op::fmin:
      return find_clamp(alu, Op::fmax,
                        has(alu.math_flags(), MathFlags::preserve_nan) ? NClamp : FClamp,
                        Number::real);
    case Op::imin: return find_clamp(alu, Op::imax, SClamp, Number::sint);
    case Op::umin: return find_clamp(alu, Op::umax, UClamp, Number::uint);
    case Op::fsqrt:
      if (alu.def()->components() == 1 && may_round_otherwise()) {
        if (const auto vector = squared_vector(alu.operand(0), alu)) {
          return function(Length, {*vector});
        }
      }
      return nullptr;
    case Op::fexp2:
      if (made_by(alu.operand(0), Op::fmul, alu) && may_round_otherwise() &&
          is_all(source_of(alu.operand(0), 1), std::numbers::log2e)) {
        return function(Exp, {source_of(alu.operand(0), 0)});
      }
      return nullptr;
    case Op::fmul: return may_round_otherwise() ? find_product(alu) : nullptr;
    case Op::ffma_weak:
      return alu.def()->components() > 1 && may_round_otherwise() ? find_sum(alu) : nullptr;
    case Op::vec2:
    case Op::vec3:
    case Op::vec4: return has_invariant_output_ ? nullptr : find_vector_times_matrix(alu);
    default: return nullptr;
  }
}

// A driver that need not keep NaN and infinity would fold the comparisons that these two become.
Fusion* FusionFinder::find_test(const Alu& alu) {
  ConstOperand x = alu.operand(0);
  const bool tests_nan = alu.op() == Op::fneu;
  if (tests_nan) {
    if (!are_same(x, alu.operand(1))) return nullptr;
  } else {
    const Alu* size = x.def()->as<Alu>();
    if (!size || size->op() != Op::fabs) return nullptr;
    if (!is_all(alu.operand(1), std::numeric_limits<double>::infinity())) return nullptr;
    x = source_of(x, 0);
  }
  return arena_.make<Fusion>(Fusion{
      .opcode = tests_nan ? spv::Op::IsNan : spv::Op::IsInf, .operands = {x}, .operand_count = 1});
}

Fusion* FusionFinder::find_clamp(const Alu& alu, Op at_least, spv::Glsl clamp, Number number) {
  const ConstOperand raised = alu.operand(0);
  if (!made_by(raised, at_least, alu)) return nullptr;
  const ConstOperand low = source_of(raised, 1);
  if (!are_ordered_constants(low, alu.operand(1), number)) return nullptr;
  return function(clamp, {source_of(raised, 0), low, alu.operand(1)}, number);
}

Fusion* FusionFinder::find_product(const Alu& alu) {
  const ConstOperand x = alu.operand(0);
  const ConstOperand y = alu.operand(1);
  if (made_by(y, Op::frsq, alu)) {
    const auto vector = squared_vector(source_of(y, 0), alu);
    if (vector && are_same(*vector, x)) return function(spv::Glsl::Normalize, {x});
  }
  if (made_by(x, Op::flog2, alu) && is_all(y, std::numbers::ln2)) {
    return function(spv::Glsl::Log, {source_of(x, 0)});
  }
  return nullptr;
}

Fusion* FusionFinder::find_sum(const Alu& alu) {
  const ConstOperand x = alu.operand(0);
  const ConstOperand y = alu.operand(1);
  const ConstOperand addend = alu.operand(2);
  // cross(a, b) is a.yzx * b.zxy - a.zxy * b.yzx.
  if (x.components() == 3 && made_by(addend, Op::fneg, alu)) {
    const ConstOperand backward = source_of(addend, 0);
    if (made_by(backward, Op::fmul, alu) && are_same(source_of(backward, 0), rotated(x)) &&
        are_same(rotated(source_of(backward, 1)), y)) {
      return function(spv::Glsl::Cross, {rotated(rotated(x)), rotated(y)});
    }
  }
  // reflect(i, n) is dot(n, i) * -2 * n + i.
  if (made_by(x, Op::fmul, alu) && is_all(source_of(x, 1), -2)) {
    const Alu* dot = made_by_dot(source_of(x, 0), alu);
    if (dot && ((are_same(dot->operand(0), y) && are_same(dot->operand(1), addend)) ||
                (are_same(dot->operand(1), y) && are_same(dot->operand(0), addend)))) {
      return function(spv::Glsl::Reflect, {addend, y});
    }
  }
  return repeats_one_component(y) ? find_matrix_times_vector(alu, 0) : nullptr;
}

// The product is a sum of columns, each times one number, with the last column innermost. Where its
// number was 1, only the column is left of that term.
Fusion* FusionFinder::find_matrix_times_vector(const Alu& alu, unsigned depth) {
  constexpr unsigned kMostTerms = 4;
  if (alu.def()->components() > 4) return nullptr;
  ConstOperand columns[kMostTerms];
  ConstOperand factors[kMostTerms];
  unsigned count = 0;
  for (ConstOperand sum = alu.def();; sum = source_of(sum, 2)) {
    const Alu* step = sum.def()->as<Alu>();
    const bool is_own =
        step == &alu || (step && step->math_flags() == alu.math_flags() && step->def()->only_use());
    const bool goes_on = is_own && step->op() == Op::ffma_weak && count + 1 < kMostTerms;
    const bool is_term = goes_on || (is_own && step->op() == Op::fmul);
    const ConstOperand factor = is_term ? source_of(sum, 1) : ConstOperand();
    if (!is_term || !repeats_one_component(factor)) {
      columns[count++] = sum;
      break;
    }
    factors[count] = factor.channel(0);
    columns[count++] = source_of(sum, 0);
    if (!goes_on) break;
  }
  if (count < 2) return nullptr;
  // So few terms are no shorter as a product, unless the matrix is there already.
  const bool is_short = count < (factors[count - 1].def() ? 3U : 4U);
  if (is_short && !columns[0].def()->as<Intrinsic>()) return nullptr;
  Matrix* matrix = matrix_of({columns, count}, alu, depth);
  if (is_short && matrix->kind == Matrix::Kind::columns) return nullptr;
  Fusion& fusion = *arena_.make<Fusion>(Fusion{.opcode = spv::Op::MatrixTimesVector,
                                               .operand_count = count,
                                               .matrix = matrix,
                                               .rows = rows_given(*matrix)});
  std::copy_n(factors, count, fusion.operands);
  return &fusion;
}

Fusion* FusionFinder::find_vector_times_matrix(const Alu& alu) {
  const Alu* first = alu.src(0)->as<Alu>();
  if (!first || has(first->math_flags(), MathFlags::exact)) return nullptr;
  ConstOperand columns[4];
  const unsigned count = alu.def()->components();
  for (unsigned i = 0; i < count; ++i) {
    const Alu* dot = made_by_dot(alu.operand(i), *first);
    if (!dot || !are_same(dot->operand(0), first->operand(0))) return nullptr;
    if (!is_in_loop_of(*dot->def(), alu)) return nullptr;
    columns[i] = dot->operand(1);
  }
  Matrix* matrix = matrix_of({columns, count}, *first, 0);
  if (!has_all_rows_given(*matrix)) return nullptr;
  return arena_.make<Fusion>(Fusion{.opcode = spv::Op::VectorTimesMatrix,
                                    .operands = {first->operand(0)},
                                    .operand_count = 1,
                                    .matrix = matrix});
}

Matrix* FusionFinder::matrix_of(std::span<const ConstOperand> columns, const Alu& user,
                                unsigned depth) {
  for (Matrix* known : recent_) {
    if (known && std::ranges::equal(known->given(), columns, are_same)) return known;
  }
  Matrix& matrix = *arena_.make<Matrix>();
  std::ranges::copy(columns, matrix.columns);
  matrix.given_count = matrix.column_count = word(columns.size());
  matrix.column = columns[0].shape();
  if (!take_as_loaded(matrix, user) && depth < kDeepestProduct) {
    take_as_product(matrix, user, depth + 1);
  }
  return recent_[matrix_count_++ % std::size(recent_)] = &matrix;
}

bool FusionFinder::take_as_product(Matrix& matrix, const Alu& user, unsigned depth) {
  const unsigned row_count = matrix.columns[0].components();
  ConstOperand right[4];
  Matrix* left = nullptr;
  for (unsigned i = 0; i < matrix.given_count; ++i) {
    const ConstOperand& column = matrix.columns[i];
    const Alu* sum = made_by(column, Op::ffma_weak, user);
    if (!sum || sum->def()->components() == 1 || !is_in_loop_of(*sum->def(), user) ||
        column.swizzle().key(row_count) != matrix.columns[0].swizzle().key(row_count)) {
      return false;
    }
    const Fusion* product = find_matrix_times_vector(*sum, depth);
    if (!product || (left && product->matrix != left)) return false;
    const std::optional<ConstOperand> vector = vector_of(*product);
    left = product->matrix;
    if (!vector || !has_all_rows_given(*left)) return false;
    right[i] = *vector;
  }
  Matrix* factor = matrix_of({right, matrix.given_count}, user, depth);
  if (!has_all_rows_given(*factor)) return false;
  matrix.nesting = 1 + std::max(left->nesting, factor->nesting);
  if (matrix.nesting > kDeepestProduct) {
    matrix.nesting = 0;
    return false;
  }
  matrix.kind = Matrix::Kind::product;
  matrix.column = left->column;
  matrix.left = left;
  matrix.right = factor;
  return true;
}

}  // namespace nirvana::spirv::writer
