// Builder helpers that decode and encode texels in a shader, as util/texel_format.h does on the
// CPU.
#pragma once

#include "nirvana/builder.h"
#include "util/texel_format.h"

namespace nirvana {

/// All formats but those with depth, stencil, 64-bit channels or a shared exponent.
bool has_texel_codec(const TexelFormat& format);

/// The widest integers that a texel is a whole number of. No channel lies across two of them.
Shape texel_memory_shape(const TexelFormat& format);

/// From texel_memory_shape() to four 32-bit components, and back.
Def* build_decode_texel(Builder& b, const TexelFormat& format, Def* memory);
Def* build_encode_texel(Builder& b, const TexelFormat& format, Def* texel);

/// Between a 32-bit float and the low 10 or 11 bits of a 32-bit integer.
Def* build_decode_ufloat(Builder& b, const Operand& code, unsigned bits);
Def* build_encode_ufloat(Builder& b, const Operand& value, unsigned bits);

/// These take 32-bit floats. Encoding clamps to the range from 0 to 1.
Def* build_srgb_to_linear(Builder& b, const Operand& value);
Def* build_linear_to_srgb(Builder& b, const Operand& value);

/// The nearest integer of that width to a 32-bit float, as 32 bits. NaN gives zero.
Def* build_encode_scaled(Builder& b, const Operand& value, unsigned bits, bool is_signed);

}  // namespace nirvana
