// Between texels and the executor's 32-bit words, of which a 64-bit component takes two.
#pragma once

#include "util/small_float.h"
#include "util/texel_format.h"

namespace nirvana::exec {

/// One word of the texel as a vector of components of that width.
inline uint32_t texel_word(const Texel& texel, unsigned word, unsigned bits, bool is_float) {
  if (bits == 64) return static_cast<uint32_t>(texel[word / 2] >> (word % 2 * 32));
  if (bits == 16 && is_float) return half_from_double(texel_float(texel[word]));
  return static_cast<uint32_t>(texel[word]) & (UINT32_MAX >> (32 - bits));
}

/// A shader's value as a component of a texel of that format.
inline uint64_t texel_component(const TexelFormat& format, uint64_t value, unsigned bits) {
  if (bits != 16) return value;
  if (!format.is_integer()) return texel_bits(float_from_half(static_cast<uint16_t>(value)));
  const bool is_signed = format.channel_storage[0].is_signed();
  return is_signed ? static_cast<uint64_t>(static_cast<int16_t>(value)) : value;
}

}  // namespace nirvana::exec
