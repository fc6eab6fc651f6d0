#include "nir/passes/emulate/images/texel_codec.h"

#include <algorithm>
#include <cmath>

#include "nir/passes/exact_math.h"

namespace nirvana {
namespace {

constexpr unsigned kSmallExponentBits = 5;

double largest_code(unsigned bits, bool is_signed) {
  return static_cast<double>(low_bits(bits - is_signed));
}

/// NaN gives zero.
Def* clamp_number(Builder& b, const Operand& value, double low, double high) {
  Def* clamped = b.fmin({b.fmax(value, b.imm_float(low)), b.imm_float(high)});
  return low == 0 ? clamped : b.bcsel({b.feq(value, value), clamped, b.imm_float(0)});
}

Def* round_to_integer(Builder& b, Def* value) { return b.f2i32(b.fround_even(value)); }

Def* decode_half(Builder& b, const Operand& code) {
  return b.value(channel(b.unpack_half_2x16(code), 0));
}

Def* decode_channel(Builder& b, const TexelChannel& field, const Operand& word, unsigned shift) {
  if (field.bits == 32) return b.value(word);
  Def* offset = b.imm(shift);
  Def* bits = b.imm(field.bits);
  Def* code = field.is_signed() && !field.is_float() ? b.ibitfield_extract(word, offset, bits)
                                                     : b.ubitfield_extract(word, offset, bits);
  const auto normalized = [&] {
    return b.fdiv({b.i2f32(code), b.imm_float(largest_code(field.bits, field.is_signed()))});
  };
  switch (field.kind) {
    case NumberKind::unorm: return normalized();
    case NumberKind::snorm: return b.fmax({normalized(), b.imm_float(-1)});
    case NumberKind::srgb: return build_srgb_to_linear(b, normalized());
    case NumberKind::uscaled:
    case NumberKind::sscaled: return b.i2f32(code);
    case NumberKind::ufloat: return build_decode_ufloat(b, code, field.bits);
    case NumberKind::sfloat: return decode_half(b, code);
    case NumberKind::uint:
    case NumberKind::sint: break;
  }
  return code;
}

/// Bits above the channel's may be set.
Def* encode_channel(Builder& b, const TexelChannel& field, const Operand& value) {
  if (field.bits == 32 || field.is_integer()) return b.value(value);
  const auto from_normalized = [&](Def* number) {
    Def* largest = b.imm_float(largest_code(field.bits, field.is_signed()));
    return round_to_integer(b, b.fmul(number, largest));
  };
  switch (field.kind) {
    case NumberKind::unorm: return from_normalized(clamp_number(b, value, 0, 1));
    case NumberKind::snorm: return from_normalized(clamp_number(b, value, -1, 1));
    case NumberKind::srgb: return from_normalized(build_linear_to_srgb(b, value));
    case NumberKind::ufloat: return build_encode_ufloat(b, value, field.bits);
    case NumberKind::sfloat: return b.pack_half_2x16(b.vec({value, b.imm_float(0)}));
    default: return build_encode_scaled(b, value, field.bits, field.is_signed());
  }
}

}  // namespace

bool has_texel_codec(const TexelFormat& format) {
  return !format.has_depth && !format.has_stencil && !format.shared_exponent &&
         format.channels()[0].bits <= 32;
}

Shape texel_memory_shape(const TexelFormat& format) {
  const unsigned bytes = format.size % 4 == 0 ? 4 : format.size % 2 == 0 ? 2 : 1;
  return {format.size / bytes, 8 * bytes};
}

Def* build_decode_texel(Builder& b, const TexelFormat& format, Def* memory) {
  const ExactMath exact(b);
  const unsigned unit = memory->bits();
  Def* words = b.u2u(memory, 32);
  std::array<Operand, 4> components;
  for (const TexelChannel& field : format.channels()) {
    components[field.component] =
        decode_channel(b, field, channel(words, field.offset / unit), field.offset % unit);
  }
  for (unsigned i = 0; i < 4; ++i) {
    if (!components[i].def()) components[i] = b.imm(default_texel(format)[i]);
  }
  return b.vec(components);
}

Def* build_encode_texel(Builder& b, const TexelFormat& format, Def* texel) {
  const ExactMath exact(b);
  const Shape shape = texel_memory_shape(format);
  std::array<Operand, 4> words;
  for (const TexelChannel& field : format.channels()) {
    Def* code =
        b.iand_imm(encode_channel(b, field, channel(texel, field.component)), low_bits(field.bits));
    if (const unsigned shift = field.offset % shape.bits) code = b.ishl(code, b.imm(shift));
    Operand& word = words[field.offset / shape.bits];
    word = word.def() ? b.ior(word, code) : code;
  }
  return b.u2u(b.vec(std::span(words).first(shape.components)), shape.bits);
}

Def* build_decode_ufloat(Builder& b, const Operand& code, unsigned bits) {
  // It is a half without the sign and the lowest bits.
  return decode_half(b, b.ishl(code, b.imm(15 - bits)));
}

Def* build_encode_ufloat(Builder& b, const Operand& value, unsigned bits) {
  const ExactMath exact(b);
  const unsigned mantissa_bits = bits - kSmallExponentBits;
  const unsigned dropped_bits = 23 - mantissa_bits;
  const uint64_t infinity = low_bits(kSmallExponentBits) << mantissa_bits;
  const double largest = 0x1p16 - std::ldexp(0x1p15, -static_cast<int>(mantissa_bits));
  Def* finite = clamp_number(b, value, 0, largest);

  // Adding just under a half, and the lowest bit that stays, rounds to nearest even.
  constexpr uint64_t kBiasDifference = uint64_t{127 - 15} << 23;
  Def* odd = b.iand_imm(b.ushr(finite, b.imm(dropped_bits)), 1);
  Def* rounded = b.iadd(b.iadd_imm(finite, low_bits(dropped_bits - 1) - kBiasDifference), odd);
  Def* normal = b.ushr(rounded, b.imm(dropped_bits));
  Def* subnormal = round_to_integer(
      b, b.fmul(finite, b.imm_float(std::ldexp(0x1p14, static_cast<int>(mantissa_bits)))));

  Def* code = b.bcsel(b.flt(finite, b.imm_float(0x1p-14)), subnormal, normal);
  code = b.bcsel({b.feq(value, b.imm_float(INFINITY)), b.imm(infinity), code});
  return b.bcsel({b.feq(value, value), code, b.imm(infinity | uint64_t{1} << (mantissa_bits - 1))});
}

Def* build_srgb_to_linear(Builder& b, const Operand& value) {
  Def* line = b.fdiv(value, b.imm_float(12.92));
  // Summing first would not give exactly one for one.
  Def* base =
      b.fadd({b.fdiv({b.fadd(value, b.imm_float(-1)), b.imm_float(1.055)}), b.imm_float(1)});
  return b.bcsel({b.fge(b.imm_float(0.04045), value), line, b.fpow(base, b.imm_float(2.4))});
}

Def* build_linear_to_srgb(Builder& b, const Operand& value) {
  const ExactMath exact(b);
  Def* clamped = clamp_number(b, value, 0, 1);
  Def* line = b.fmul(clamped, b.imm_float(12.92));
  Def* curve = b.fadd(
      {b.fmul({b.fpow(clamped, b.imm_float(1 / 2.4F)), b.imm_float(1.055)}), b.imm_float(-0.055)});
  return b.bcsel(b.fge(b.imm_float(0.0031308), clamped), line, curve);
}

Def* build_encode_scaled(Builder& b, const Operand& value, unsigned bits, bool is_signed) {
  const ExactMath exact(b);
  const double largest = largest_code(bits, is_signed);
  return round_to_integer(b, clamp_number(b, value, is_signed ? -largest - 1 : 0, largest));
}

}  // namespace nirvana
