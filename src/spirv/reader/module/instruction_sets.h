// The extended instruction sets. Each handler gets an instruction's number, and its operands alone.
#pragma once

#include "spirv/reader/translator.h"

namespace nirvana::spirv {

void translate_glsl_std(Translator& t, uint32_t number, const Instruction& in);
void translate_opencl_std(Translator& t, uint32_t number, const Instruction& in);
void translate_debug_printf(Translator& t, uint32_t number, const Instruction& in);
void translate_amd_gcn(Translator& t, uint32_t number, const Instruction& in);
void translate_amd_ballot(Translator& t, uint32_t number, const Instruction& in);
void translate_amd_trinary(Translator& t, uint32_t number, const Instruction& in);
void translate_amd_vertex_parameter(Translator& t, uint32_t number, const Instruction& in);

void translate_opencl_printf(Translator& t, const Instruction& in);
/// Calls the function that OpenCL C's library has for the instruction, which is only declared.
void call_opencl_library(Translator& t, spv::OpenCl function, const Instruction& in);

/// Reads the input that the first operand points to, at the place that the second gives, if any.
void translate_interpolation(Translator& t, const Instruction& in, IntrinsicOp op);

}  // namespace nirvana::spirv
