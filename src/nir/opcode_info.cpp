#include "nirvana/opcode_info.h"

#include <array>
#include <bit>
#include <cassert>

namespace nirvana {
namespace {

/// For results of 8, 16, 32 and 64 bits.
using ByWidth = std::array<Op, 4>;

ByWidth conversions(AluType from, AluType to) {
  using enum Op;
  if (to == AluType::float_) {
    switch (from) {
      case AluType::int_: return {mov, i2f16, i2f32, i2f64};
      case AluType::uint: return {mov, u2f16, u2f32, u2f64};
      case AluType::bool_: return {mov, b2f16, b2f32, b2f64};
      default: return {mov, f2f16, f2f32, f2f64};
    }
  }
  switch (from) {
    case AluType::int_: return {i2i8, i2i16, i2i32, i2i64};
    case AluType::uint: return {u2u8, u2u16, u2u32, u2u64};
    case AluType::bool_: return {b2i8, b2i16, b2i32, b2i64};
    default: break;
  }
  if (to == AluType::int_) return {f2i8, f2i16, f2i32, f2i64};
  return {f2u8, f2u16, f2u32, f2u64};
}

bool is_integer(AluType base) { return base == AluType::int_ || base == AluType::uint; }

}  // namespace

Op vec_op(unsigned components) {
  switch (components) {
    case 2: return Op::vec2;
    case 3: return Op::vec3;
    case 4: return Op::vec4;
    case 5: return Op::vec5;
    case 8: return Op::vec8;
    case 16: return Op::vec16;
    default: assert(components == 1); return Op::mov;
  }
}

std::optional<Op> arithmetic_of(AtomicOp op) {
  switch (op) {
    case AtomicOp::iadd: return Op::iadd;
    case AtomicOp::imin: return Op::imin;
    case AtomicOp::umin: return Op::umin;
    case AtomicOp::imax: return Op::imax;
    case AtomicOp::umax: return Op::umax;
    case AtomicOp::iand: return Op::iand;
    case AtomicOp::ior: return Op::ior;
    case AtomicOp::ixor: return Op::ixor;
    case AtomicOp::fadd: return Op::fadd;
    case AtomicOp::fmin: return Op::fmin;
    case AtomicOp::fmax: return Op::fmax;
    case AtomicOp::xchg:
    case AtomicOp::cmpxchg:
    case AtomicOp::fcmpxchg: break;
  }
  return std::nullopt;
}

bool names_texture(TexSrc role) {
  using enum TexSrc;
  return role == texture_deref || role == texture_offset || role == texture_handle ||
         role == texture_heap_offset || role == texture_2_deref;
}

bool names_sampler(TexSrc role) {
  using enum TexSrc;
  return role == sampler_deref || role == sampler_offset || role == sampler_handle ||
         role == sampler_heap_offset || role == sampler_2_deref;
}

Op conversion_op(AluType from, AluType to, RoundingMode rounding) {
  const AluType from_base = unsized(from);
  const AluType to_base = unsized(to);
  const bool same_kind = from_base == to_base || (is_integer(from_base) && is_integer(to_base));
  if (same_kind && bits_of(from) == bits_of(to)) return Op::mov;
  if (to_base == AluType::bool_) {
    assert(same_kind);
    return bits_of(to) == 1 ? Op::b2b1 : Op::b2b32;
  }
  if (same_kind && to == AluType::float16) {
    if (rounding == RoundingMode::rtne) return Op::f2f16_rtne;
    if (rounding == RoundingMode::rtz) return Op::f2f16_rtz;
    if (rounding == RoundingMode::ru) return Op::f2f16_ru;
    if (rounding == RoundingMode::rd) return Op::f2f16_rd;
  }
  return conversions(from_base, to_base)[std::countr_zero(bits_of(to) / 8)];
}

}  // namespace nirvana
