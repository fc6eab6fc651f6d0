// The reader builds SPIR-V's larger operations from NIR's small ones. This finds them again, so
// that the output is short, and a driver sees the operations that it has the best code for.
#pragma once

#include "spirv/writer/values.h"

namespace nirvana::spirv::writer {

/// An operand of a matrix product.
struct Matrix {
  enum class Kind : uint8_t {
    columns,  ///< It is put together from `columns`.
    loaded,   ///< It is all of the read-only matrix `memory`.
    product,  ///< It is `left` times `right`.
  };

  std::span<const ConstOperand> given() const { return {columns, given_count}; }

  Kind kind = Kind::columns;
  Shape column;
  unsigned column_count = 0;
  /// The values that it was recognized by. They may be only some rows of its columns.
  ConstOperand columns[4];
  unsigned given_count = 0;
  const Deref* memory = nullptr;
  Access access = Access::none;
  Matrix* left = nullptr;
  Matrix* right = nullptr;
  /// How many products lie inside one another in it.
  unsigned nesting = 0;
  /// Once it is written.
  Id id = 0;
  Region region{};
};

/// One SPIR-V instruction that takes the place of an ALU instruction and of some that it reads.
struct Fusion {
  /// OpExtInst stands for `function`.
  spv::Op opcode = spv::Op::ExtInst;
  spv::Glsl function{};
  Number number = Number::real;
  /// For OpMatrixTimesVector, the vector's components, of which an empty one is 1.
  ConstOperand operands[4];
  unsigned operand_count = 0;
  Matrix* matrix = nullptr;
  /// For OpMatrixTimesVector, the components of the product that the ALU instruction gives.
  Swizzle rows;
  /// Those of the instructions that compute something.
  MathFlags flags = MathFlags::none;
};

class FusionFinder {
 public:
  FusionFinder(const Shader& shader, Arena& arena);

  void forget_matrices() { std::ranges::fill(recent_, nullptr); }
  /// Null if the instruction ends no pattern.
  const Fusion* find(const Alu& alu);

 private:
  Fusion* find_any(const Alu& alu);
  Fusion* function(spv::Glsl function, std::initializer_list<ConstOperand> operands,
                   Number number = Number::real);
  Fusion* find_test(const Alu& alu);
  Fusion* find_clamp(const Alu& alu, Op at_least, spv::Glsl clamp, Number number);
  Fusion* find_product(const Alu& alu);
  Fusion* find_sum(const Alu& alu);
  Fusion* find_matrix_times_vector(const Alu& alu, unsigned depth);
  Fusion* find_vector_times_matrix(const Alu& alu);
  Matrix* matrix_of(std::span<const ConstOperand> columns, const Alu& user, unsigned depth);
  bool take_as_product(Matrix& matrix, const Alu& user, unsigned depth);

  Arena& arena_;
  /// Two shaders must compute an invariant output alike, whatever else each does with its parts.
  bool has_invariant_output_ = false;
  /// The latest matrices, so that products with one of them share it.
  Matrix* recent_[8] = {};
  unsigned matrix_count_ = 0;
};

/// The matrix that a load reads one whole column of, if nothing can change it. Otherwise null.
const Deref* constant_matrix_of(const Intrinsic& load);

}  // namespace nirvana::spirv::writer
