// What the instructions for numbers and composites do when they meet a cooperative matrix.
#pragma once

#include "spirv/grammar/operands.h"
#include "spirv/reader/instructions/conversions.h"

namespace nirvana::spirv {

[[gnu::noinline]] void translate_cmat_arithmetic(Translator& t, op::Head in, Op op, Id left,
                                                 std::optional<Id> right);
void translate_cmat_scaling(Translator& t, const op::Binary& in);
void translate_cmat_conversion(Translator& t, const op::Unary& in, const Conversion& conversion);
void translate_cmat_bitcast(Translator& t, const op::Head& in, const Value& source);

/// The index counts the elements that this invocation holds.
const Value& cmat_element(Translator& t, const Value& matrix, uint32_t index);
const Value& cmat_with_element(Translator& t, const Value& matrix, uint32_t index, Id element);

}  // namespace nirvana::spirv
