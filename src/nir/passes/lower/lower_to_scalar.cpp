#include <algorithm>

#include "nir/passes/emulate/emulate.h"
#include "nir/passes/lower/lower.h"
#include "nir/passes/lower/split_phis.h"
#include "nirvana/pass.h"

namespace nirvana {
namespace {

/// Joins `term(i)` for each component, from the first on.
template <typename Term>
Def* fold_components(Builder& b, unsigned count, Op join, Term term) {
  Def* total = term(0);
  for (unsigned i = 1; i < count; ++i) {
    Def* next = term(i);
    total = b.alu(join, {total, next});
  }
  return total;
}

Def* per_component(Builder& b, Alu& alu) {
  const unsigned count = alu.def()->components();
  const unsigned inputs = alu.info().input_count;
  b.set_math_flags(alu.math_flags());
  Operand results[kMaxComponents];
  for (unsigned c = 0; c < count; ++c) {
    Operand operands[kMaxComponents];
    for (unsigned i = 0; i < inputs; ++i) operands[i] = alu.operand(i).channel(c);
    results[c] = alu.op() == Op::mov ? operands[0] : b.alu(alu.op(), {operands, inputs});
  }
  return b.vec({results, count});
}

/// ball_iequal3, b32any_fnequal4 and so on.
Def* compare_all(Builder& b, Alu& alu) {
  return fold_components(b, alu.operand(0).components(), alu.info().join, [&](unsigned i) {
    return b.alu(alu.info().each, {alu.operand(0).channel(i), alu.operand(1).channel(i)});
  });
}

/// A dot product of narrow floats is summed in 32 bits or more, and may have an addend.
Def* dot_product(Builder& b, Alu& alu) {
  const bool is_bfloat = alu.info().bfloat;
  const bool is_mixed = is_bfloat || alu.op() == Op::f16dot2_fadd;
  const unsigned bits = is_mixed ? std::max(alu.def()->bits(), 32U) : alu.def()->bits();
  const auto widen = [&](const Operand& x) -> Operand {
    if (x.bits() == bits) return x;
    return is_bfloat ? b.bf2f(x) : b.f2f(x, bits);
  };
  Def* sum = fold_components(b, alu.operand(0).components(), Op::fadd, [&](unsigned i) {
    const Operand left = widen(alu.operand(0).channel(i));
    return b.fmul(left, widen(alu.operand(1).channel(i)));
  });
  if (alu.info().input_count == 3) sum = b.fadd(sum, widen(alu.operand(2)));
  if (bits == alu.def()->bits()) return sum;
  return is_bfloat ? b.f2bf(sum) : b.f2f(sum, alu.def()->bits());
}

Def* select_cube_face(Builder& b, const Operand& direction) {
  const Operand x = direction.channel(0);
  const Operand y = direction.channel(1);
  const Operand z = direction.channel(2);
  Def* is_z = b.iand({b.fge({b.fabs(z), b.fabs(x)}), b.fge({b.fabs(z), b.fabs(y)})});
  Def* is_y = b.fge({b.fabs(y), b.fabs(x)});
  const auto by_axis = [&](const Operand& on_x, const Operand& on_y, const Operand& on_z) {
    return b.bcsel(is_z, on_z, b.bcsel(is_y, on_y, on_x));
  };
  Def* major = by_axis(x, y, z);
  Def* is_negative = b.flt(major, b.imm_float(0));
  const auto flipped = [&](const Operand& value) {
    return b.bcsel(is_negative, b.fneg(value), value);
  };
  Def* down = b.fneg(y);
  Def* const firsts[] = {b.imm_float(0), b.imm_float(2), b.imm_float(4)};
  Def* first_face = by_axis(firsts[0], firsts[1], firsts[2]);
  Def* right_on_x = flipped(b.fneg(z));
  return b.vec({by_axis(down, flipped(z), down), by_axis(right_on_x, x, flipped(x)),
                b.fadd(major, major), b.fadd(first_face, b.b2f32(is_negative))});
}

Def* unpack_halves(Builder& b, const Operand& word) {
  return b.vec({b.unpack_32_2x16_split_x(word), b.unpack_32_2x16_split_y(word)});
}

Def* unpack_half_floats(Builder& b, Alu& alu) {
  // A conversion would then lose the denormals.
  if (has(b.shader().info().float_controls, FloatControls::denorm_flush_fp16)) {
    return build_packing(b, alu, {});
  }
  return b.f2f32(unpack_halves(b, alu.operand(0)));
}

Def* join_clamped(Builder& b, const Operand& low, const Operand& high) {
  return b.ior({b.iand_imm(low, 0xffff), b.ishl(high, b.imm(16))});
}

/// Builds an operation that has a vector of a fixed size. What it emits may still work on vectors.
Def* expand(Builder& b, Alu& alu) {
  const Operand x = alu.operand(0);
  const auto at = [&](unsigned i) { return x.channel(i); };
  switch (alu.op()) {
    case Op::pack_32_2x16: return b.pack_32_2x16_split(at(0), at(1));
    case Op::pack_32_4x8: return b.pack_32_4x8_split({at(0), at(1), at(2), at(3)});
    case Op::pack_64_2x32: return b.pack_64_2x32_split(at(0), at(1));
    case Op::pack_64_4x16: {
      Def* low = b.pack_32_2x16_split(at(0), at(1));
      return b.pack_64_2x32_split(low, b.pack_32_2x16_split({at(2), at(3)}));
    }
    case Op::unpack_32_2x16: return unpack_halves(b, x);
    case Op::unpack_32_4x8: {
      constexpr uint64_t kShifts[] = {0, 8, 16, 24};
      return b.u2u8(b.ushr(x, b.constant(kShifts, 32)));
    }
    case Op::unpack_64_2x32:
      return b.vec({b.unpack_64_2x32_split_x(x), b.unpack_64_2x32_split_y(x)});
    case Op::unpack_64_4x16:
      return b.vec({unpack_halves(b, b.unpack_64_2x32_split_x(x)),
                    unpack_halves(b, b.unpack_64_2x32_split_y(x))});
    case Op::pack_half_2x16: return b.pack_half_2x16_split(at(0), at(1));
    case Op::unpack_half_2x16: return unpack_half_floats(b, alu);
    case Op::pack_uvec2_to_uint: return join_clamped(b, at(0), at(1));
    case Op::pack_uvec4_to_uint:
      return fold_components(b, 4, Op::ior,
                             [&](unsigned i) { return b.imul_imm(at(i), 1U << 8 * i); });
    case Op::pack_sint_2x16:
    case Op::pack_uint_2x16: {
      Def* clamped = alu.op() == Op::pack_uint_2x16
                         ? b.umin(x, b.imm(UINT16_MAX))
                         : b.imin({b.imax(x, b.imm(INT16_MIN)), b.imm(INT16_MAX)});
      return join_clamped(b, channel(clamped, 0), channel(clamped, 1));
    }
    case Op::cube_amd: return select_cube_face(b, x);
    default: break;
  }
  if (Def* packed = build_packing(b, alu, {})) return packed;
  return alu.info().kind == AluKind::vector_comparison ? compare_all(b, alu) : dot_product(b, alu);
}

bool has_fixed_vector(Alu& alu) {
  return !is_vec(alu.op()) &&
         (alu.info().output.components > 1 || alu.info().inputs[0].components > 1);
}

}  // namespace

Def* build_without_fixed_vectors(Builder& b, Alu& alu) {
  return has_fixed_vector(alu) && !is_declared(alu.op()) ? expand(b, alu) : nullptr;
}

bool lower_alu_to_scalar(Shader& shader, const FilterOptions& options) {
  const bool expanded = rewrite<Alu>(shader, options.filter, build_without_fixed_vectors);
  const auto split = [](Builder& b, Alu& alu) {
    return alu.def()->components() > 1 && alu.info().output.components == 0 ? per_component(b, alu)
                                                                            : nullptr;
  };
  return rewrite<Alu>(shader, options.filter, split) || expanded;
}

bool lower_phis_to_scalar(Shader& shader, const FilterOptions& options) {
  return split_phis(
      shader, options.filter, [](Shape shape) -> unsigned { return shape.components; },
      [](Builder& b, Def* whole, unsigned i) { return b.mov(channel(whole, i)); },
      [](Builder& b, std::span<const Operand> parts) { return b.vec(parts); });
}

bool lower_load_const_to_scalar(Shader& shader, const FilterOptions& options) {
  return rewrite<LoadConst>(shader, options.filter, [](Builder& b, const LoadConst& load) -> Def* {
    const std::span<const uint64_t> values = load.values();
    if (values.size() == 1) return nullptr;
    Operand parts[kMaxComponents];
    for (size_t i = 0; i < values.size(); ++i) parts[i] = b.imm(values[i], load.def()->bits());
    return b.vec({parts, values.size()});
  });
}

}  // namespace nirvana
