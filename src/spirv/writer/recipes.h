// Which SPIR-V instruction stands for each ALU operation.
#pragma once

#include <array>

#include "spirv/writer/features.h"

namespace nirvana::spirv::writer {

/// Which of the grammar's mappings has an operation. Each has one rule for its operands.
enum class Family : uint8_t {
  none,
  float_arithmetic,
  float_comparison,
  glsl,
  integer_arithmetic,
  integer_function,
  integer_comparison,
  shift,
  bit_field,
  high_half,
  bit_search,
  packing,
  /// No mapping has these, since their instructions take or give something else.
  other,
  reinterpretation,
  integer_dot_product,
};

struct Recipe {
  Family family = Family::none;
  uint16_t instruction = 0;
};

/// The mappings turned round, so that an operation finds its instruction in one step.
extern const std::array<Recipe, kOpCount> kRecipes;

struct IntegerDot {
  Op op;
  spv::Op opcode;
  bool saturates;
  unsigned part_bits;
};

inline constexpr IntegerDot kIntegerDots[] = {
    {Op::sdot_4x8_iadd, spv::Op::SDot, false, 8},
    {Op::udot_4x8_uadd, spv::Op::UDot, false, 8},
    {Op::sudot_4x8_iadd, spv::Op::SUDot, false, 8},
    {Op::sdot_2x16_iadd, spv::Op::SDot, false, 16},
    {Op::udot_2x16_uadd, spv::Op::UDot, false, 16},
    {Op::sdot_4x8_iadd_sat, spv::Op::SDotAccSat, true, 8},
    {Op::udot_4x8_uadd_sat, spv::Op::UDotAccSat, true, 8},
    {Op::sudot_4x8_iadd_sat, spv::Op::SUDotAccSat, true, 8},
    {Op::sdot_2x16_iadd_sat, spv::Op::SDotAccSat, true, 16},
    {Op::udot_2x16_uadd_sat, spv::Op::UDotAccSat, true, 16},
};

/// Whether the module can have the operation as it stands. If not, it is first built from others.
bool has_instruction(const Alu& alu, const Features& features);

/// The rounding that a conversion names, unless that is the shader's own mode.
RoundingMode own_rounding_of(const Alu& conversion);

}  // namespace nirvana::spirv::writer
