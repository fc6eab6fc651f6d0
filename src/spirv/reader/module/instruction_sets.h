// The translation of OpExtInst, with a function for each extended instruction set.
#pragma once

#include "spirv/reader/translator.h"

namespace nirvana::spirv {

/// What an OpLine or a DebugLine says. The line is zero if `at` is null, or if the operands are
/// wrong: debug information has no meaning, so a slip in it is no reason to refuse a module.
SourceLocation read_line(const Translator& t, const uint32_t* at);

void translate_glsl_std(Translator& t, const ExtendedInstruction& in);
void translate_opencl_std(Translator& t, const ExtendedInstruction& in);
void translate_debug_printf(Translator& t, const ExtendedInstruction& in);
void translate_amd_gcn(Translator& t, const ExtendedInstruction& in);
void translate_amd_ballot(Translator& t, const ExtendedInstruction& in);
void translate_amd_trinary(Translator& t, const ExtendedInstruction& in);
void translate_amd_vertex_parameter(Translator& t, const ExtendedInstruction& in);

/// The set that Mesa's drivers use in their own shaders, such as those that build a BVH.
void translate_mesa_internal(Translator& t, const ExtendedInstruction& in);

void translate_opencl_printf(Translator& t, const ExtendedInstruction& in);
/// Calls the instruction's function in OpenCL C's library, which the driver links in later.
void call_opencl_library(Translator& t, spv::OpenCl function, const ExtendedInstruction& in);

/// Reads the input that the first operand points to, at the place that the second gives, if any.
void translate_interpolation(Translator& t, const ExtendedInstruction& in, IntrinsicOp op);

}  // namespace nirvana::spirv
