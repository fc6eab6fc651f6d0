#include "spirv/writer/recipes.h"

#include "spirv/grammar/mappings.h"

namespace nirvana::spirv::writer {
namespace {

/// A shader may choose a rounding only on the way into a buffer or an output (the
/// specification's 2.16.2 "Validation Rules for Shader Capabilities").
bool is_only_stored(const Def& value) {
  constexpr Mode kVisible = Mode::ssbo | Mode::global | Mode::shader_out;
  for (const Src& use : value.uses()) {
    const Intrinsic* store = use.user() ? use.user()->as<Intrinsic>() : nullptr;
    if (!store || store->op() != IntrinsicOp::store_deref ||
        !has(store->deref()->modes(), kVisible) ||
        store->deref()->type()->base() != BaseType::float16 ||
        store->write_mask() != low_bits(value.components())) {
      return false;
    }
  }
  return true;
}

bool can_round(const Alu& conversion) {
  // Vulkan has no other two (VUID-StandaloneSpirv-FPRoundingMode-04675).
  const RoundingMode rounding = own_rounding_of(conversion);
  const bool has_decoration = rounding == RoundingMode::rtne || rounding == RoundingMode::rtz;
  return rounding == RoundingMode::undefined ||
         (has_decoration && is_only_stored(*conversion.def()));
}

}  // namespace

constinit const std::array<Recipe, kOpCount> kRecipes = [] {
  std::array<Recipe, kOpCount> recipes{};
  const auto add = [&](Family family, const auto& mapping) {
    for (const auto& [instruction, op] : mapping.rows()) {
      Recipe& recipe = recipes[word(op)];
      if (recipe.family == Family::none) recipe = {family, static_cast<uint16_t>(instruction)};
    }
  };
  add(Family::float_arithmetic, kFloatArithmetic);
  add(Family::float_comparison, kFloatComparisons);
  add(Family::glsl, kGlslOperations);
  add(Family::integer_arithmetic, kIntegerArithmetic);
  add(Family::integer_function, kIntegerFunctions);
  add(Family::integer_comparison, kIntegerComparisons);
  add(Family::shift, kShifts);
  add(Family::bit_field, kBitFields);
  add(Family::high_half, kHighHalves);
  add(Family::bit_search, kGlslBitSearches);
  add(Family::packing, kGlslPackings);
  using enum Op;
  const auto add_each = [&](Family family, std::initializer_list<Op> ops) {
    for (const Op op : ops) recipes[word(op)].family = family;
  };
  add_each(Family::other, {fsat, frcp, fquantize2f16, ffma, ldexp, frexp_sig, frexp_exp, bit_count,
                           e4m3fn_dot4_fadd, e5m2_dot4_fadd, e4m3fn_e5m2_dot4_fadd});
  add_each(Family::reinterpretation,
           {pack_32_2x16, pack_32_4x8, pack_64_4x16, unpack_32_2x16, unpack_32_4x8, unpack_64_4x16,
            pack_32_2x16_split, pack_32_4x8_split, pack_64_2x32_split, pack_half_2x16_split,
            unpack_32_2x16_split_x, unpack_32_2x16_split_y, unpack_64_2x32_split_x,
            unpack_64_2x32_split_y});
  for (const IntegerDot& dot : kIntegerDots) add_each(Family::integer_dot_product, {dot.op});
  return recipes;
}();

bool has_instruction(const Alu& alu, const Features& features) {
  using enum Op;
  const Op op = alu.op();
  if (is_declared(op)) return false;
  const unsigned bits = alu.src(0)->bits();
  switch (kRecipes[word(op)].family) {
    case Family::none: break;
    // Only a kernel has OpOrdered and OpUnordered.
    case Family::float_comparison: return op != ford && op != funord;
    case Family::integer_function:
      if (op != bitfield_reverse) return features.has(spv::Capability::IntegerFunctions2INTEL);
      [[fallthrough]];
    // Vulkan has the operations on bits for 32 of them alone, unless a device has maintenance9.
    case Family::bit_field:
    case Family::bit_search: return bits == 32;
    case Family::other: return op != bit_count || bits == 32;
    case Family::integer_dot_product:
      return alu.def()->components() == 1 && features.allows(spv::Capability::DotProduct);
    default: return true;
  }
  const OpInfo& info = alu.info();
  switch (info.kind) {
    case AluKind::move: return true;
    case AluKind::select: return bits == 1;
    case AluKind::conversion:
      if (unsized(info.inputs[0].type) == AluType::bool_) return bits == 1 && op != b2b32;
      return op != f2e4m3fn_satfn && (alu.def()->bits() != 16 || can_round(alu));
    case AluKind::vector_comparison:
      return alu.def()->bits() == 1 && info.inputs[0].components <= 4;
    case AluKind::dot_product:
      return info.inputs[0].components <= 4 && (info.input_count == 2 || alu.def()->bits() != 64);
    case AluKind::comparison:
    case AluKind::arithmetic: break;
  }
  return false;
}

RoundingMode own_rounding_of(const Alu& conversion) {
  const auto unless = [&](FloatControls usual, RoundingMode rounding) {
    const FloatControls controls = conversion.block()->function()->shader().info().float_controls;
    return has(controls, usual) ? RoundingMode::undefined : rounding;
  };
  switch (conversion.op()) {
    case Op::f2f16_rtne: return unless(FloatControls::round_even_fp16, RoundingMode::rtne);
    case Op::f2f16_rtz: return unless(FloatControls::round_zero_fp16, RoundingMode::rtz);
    case Op::f2f16_ru: return RoundingMode::ru;
    case Op::f2f16_rd: return RoundingMode::rd;
    default: return RoundingMode::undefined;
  }
}

}  // namespace nirvana::spirv::writer
