// Runs lower_convert_alu_types for each pair of types and each mode, against the intrinsic's
// meaning.

#include "nir/eval/conversion.h"

#include <cmath>
#include <random>

#include <gtest/gtest.h>

#include "exec/run.h"
#include "nirvana/builder.h"
#include "nirvana/passes/emulate.h"
#include "nirvana/text.h"
#include "nirvana/validate.h"
#include "util/format.h"

namespace nirvana {
namespace {

constexpr uint32_t kConversionCases = 256;

bool is_float_type(AluType type) { return unsized(type) == AluType::float_; }

/// Numbers around powers of two, and around the middle between two floats of each width.
uint64_t number_near_an_edge(std::mt19937_64& dice, AluType type) {
  const unsigned bits = bits_of(type);
  const auto one_bit = [&] { return uint64_t{1} << dice() % bits; };
  if (!is_float_type(type)) {
    const uint64_t top = one_bit();
    const uint64_t choices[] = {
        dice(),           top, top + (top >> 11), top + 3 * (top >> 24), top - (top >> 12),
        top + (top >> 53)};
    const uint64_t size = choices[dice() % std::size(choices)] + dice() % 3 - 1;
    return (dice() % 2 ? size : -size) & low_bits(bits);
  }
  constexpr double kEdges[] = {0,           0.5,     1.5,     2.5,     127.5,    255.5,
                               65504,       65520,   0x1p-25, 0x3p-25, 0x1p-150, 1 + 0x1p-11,
                               1 + 0x3p-24, 0x1p31,  0x1p32,  0x1p63,  0x1p64,   0x1.ffffffp127,
                               1e300,       INFINITY};
  const uint64_t size =
      dice() % 4 ? float_to_bits(kEdges[dice() % std::size(kEdges)], bits) + dice() % 3 - 1
                 : dice();
  return (size ^ dice() % 2 << (bits - 1)) & low_bits(bits);
}

void expect_conversion_lowered(const Indices& rule, FloatControls controls, std::mt19937_64& dice) {
  const unsigned bits = bits_of(rule.dest_type);
  const std::unique_ptr<Shader> shader =
      parse(format("workgroup_size: {}, 1, 1\nimpl main {{}}", kConversionCases));
  shader->info().float_controls = controls;
  Builder b(*shader->entry_point());
  Def* buffer = b.vulkan_resource_index({1, 32}, b.imm(0), {.desc_type = DescriptorType::ssbo});
  Def* place = b.imul_imm(b.load_local_invocation_index(), sizeof(uint64_t));
  Def* source = b.load_ssbo({1, bits_of(rule.src_type)}, buffer, place, {.align_mul = 8});
  b.store_ssbo(b.u2u(b.convert_alu_types({1, bits}, source, rule), 64), buffer, place,
               {.align_mul = 8});
  ASSERT_TRUE(lower_convert_alu_types(*shader));
  validate(*shader);

  std::vector<uint64_t> sources(kConversionCases);
  for (uint64_t& number : sources) number = number_near_an_edge(dice, rule.src_type);
  std::vector<uint64_t> results = sources;
  exec::Resources resources;
  resources.bind_buffer({0, 0}, std::as_writable_bytes(std::span(results)));
  exec::dispatch(exec::Program(*shader), resources, {{1, 1, 1}}, {.threads = 1});
  const auto is_nan = [&](uint64_t code) {
    return is_float_type(rule.dest_type) && std::isnan(float_from_bits(code, bits));
  };
  for (size_t i = 0; i < sources.size(); ++i) {
    const uint64_t wanted = convert_number(sources[i], rule.src_type, rule.dest_type,
                                           rule.rounding_mode, rule.saturate);
    ASSERT_TRUE(results[i] == wanted || (is_nan(results[i]) && is_nan(wanted)))
        << format("{} {:#x} to {} with {}: {:#x} and not {:#x}", name_of(rule.src_type), sources[i],
                  name_of(rule.dest_type), name_of(rule.rounding_mode), results[i], wanted);
  }
}

TEST(LowerConvertAluTypes, KeepsEachResult) {
  using enum AluType;
  using enum RoundingMode;
  constexpr AluType kTypes[] = {int8,  uint8,  int16,   uint16,  int32,  uint32,
                                int64, uint64, float16, float32, float64};
  constexpr FloatControls kTowardZero = FloatControls::round_zero_fp16 |
                                        FloatControls::round_zero_fp32 |
                                        FloatControls::round_zero_fp64;
  std::mt19937_64 dice(1);
  for (const AluType from : kTypes) {
    for (const AluType to : kTypes) {
      for (const RoundingMode mode : {undefined, rtne, ru, rd, rtz}) {
        // A mode must win over the shader's own.
        const bool is_overridden = mode != undefined && is_float_type(to) && dice() % 2;
        expect_conversion_lowered({.dest_type = to,
                                   .rounding_mode = mode,
                                   .saturate = !is_float_type(to) && mode != rtz,
                                   .src_type = from},
                                  is_overridden ? kTowardZero : FloatControls::none, dice);
      }
    }
  }
}

}  // namespace
}  // namespace nirvana
