// What the instructions for numbers and composites do when they meet a cooperative matrix.
#pragma once

#include "spirv/conversions.h"

namespace nirvana::spirv {

void translate_cmat_arithmetic(Translator& t, const Instruction& in);
void translate_cmat_scaling(Translator& t, const Instruction& in);
void translate_cmat_conversion(Translator& t, const Instruction& in, const Conversion& conversion);
void translate_cmat_bitcast(Translator& t, const Instruction& in, const Value& source);

/// The index counts the elements that this invocation holds.
const Value& cmat_element(Translator& t, const Value& matrix, uint32_t index);
const Value& cmat_with_element(Translator& t, const Value& matrix, uint32_t index, Id element);

}  // namespace nirvana::spirv
