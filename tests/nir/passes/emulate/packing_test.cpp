// The lowered packings, the folder and the executor, against the definitions in GLSL.std.450.

#include <algorithm>
#include <bit>
#include <cmath>

#include <gtest/gtest.h>

#include "../probe.h"

namespace nirvana {
namespace {

enum class Code : uint8_t { unorm, snorm, half };

struct Packing {
  Op pack;
  Op unpack;
  Code code;
  unsigned bits;

  unsigned fields() const { return 32 / bits; }
  float largest() const { return static_cast<float>(low_bits(bits - (code == Code::snorm))); }

  float decode(uint32_t field) const {
    if (code == Code::unorm) return static_cast<float>(field) / largest();
    if (code == Code::snorm) {
      const int number = static_cast<int>(field << (32 - bits)) >> (32 - bits);
      return std::max(static_cast<float>(number) / largest(), -1.0F);
    }
    const int exponent = static_cast<int>(field >> 10 & 31);
    const auto fraction = static_cast<float>(field & 1023);
    if (exponent == 31 && fraction != 0) return NAN;
    const float size = exponent == 31  ? INFINITY
                       : exponent == 0 ? std::ldexp(fraction, -24)
                                       : std::ldexp(fraction + 1024, exponent - 25);
    return field & 0x8000 ? -size : size;
  }

  uint32_t encode(float value) const {
    if (code != Code::half) {
      const float clamped = std::clamp(value, code == Code::snorm ? -1.0F : 0.0F, 1.0F);
      return static_cast<int>(std::nearbyint(clamped * largest())) & low_bits(bits);
    }
    const uint32_t sign = std::signbit(value) ? 0x8000 : 0;
    if (std::abs(value) >= 65520) return sign | 0x7c00;
    const int exponent = std::max(std::ilogb(value), -14);
    const auto steps = static_cast<int>(std::nearbyint(std::ldexp(std::abs(value), 10 - exponent)));
    return sign | (((exponent + 14) << 10) + steps);
  }

  /// Each boundary between two codes, the floats beside it, and the extremes.
  std::vector<float> values_to_pack() const {
    std::vector<float> values = {0.0F, -0.0F, 1e-40F, -1e-40F, 2, -2, 1e30F, INFINITY, -INFINITY};
    for (uint32_t field = 0; field < low_bits(bits); ++field) {
      const double next = std::clamp(decode(field + 1), -65536.0F, 65536.0F);
      const auto boundary = static_cast<float>((decode(field) + next) / 2);
      if (!std::isfinite(boundary)) continue;
      values.insert(values.end(), {std::nextafter(boundary, -INFINITY), boundary,
                                   std::nextafter(boundary, INFINITY)});
    }
    values.resize(values.size() + 3 - (values.size() + 3) % 4);
    return values;
  }
};

constexpr Packing kPackings[] = {
    {Op::pack_unorm_2x16, Op::unpack_unorm_2x16, Code::unorm, 16},
    {Op::pack_snorm_2x16, Op::unpack_snorm_2x16, Code::snorm, 16},
    {Op::pack_unorm_4x8, Op::unpack_unorm_4x8, Code::unorm, 8},
    {Op::pack_snorm_4x8, Op::unpack_snorm_4x8, Code::snorm, 8},
    {Op::pack_half_2x16, Op::unpack_half_2x16, Code::half, 16},
};

uint64_t word_of(float value) { return std::bit_cast<uint32_t>(value); }

void expect_everywhere(Op op, const Numbers& operands, const Numbers& wanted) {
  const Probe probe(op, 32);
  EXPECT_EQ(probe.difference(operands, probe.fold(operands), wanted), "") << "in the folder";
  for (const std::string passes :
       {"", "lower_packing", "lower_packing:bitfield_insert:bitfield_extract,optimize"}) {
    const std::unique_ptr<Shader> shader = probe.shader(passes);
    EXPECT_EQ(has_op(*shader, op), passes.empty());
    EXPECT_EQ(probe.difference(operands, probe.run(*shader, operands), wanted), "") << passes;
  }
}

TEST(LowerPacking, UnpacksEveryCodeInEveryField) {
  for (const Packing& packing : kPackings) {
    Numbers words(size_t{1} << packing.bits);
    Numbers wanted;
    for (uint32_t i = 0; i < words.size(); ++i) {
      for (unsigned place = 0; place < packing.fields(); ++place) {
        const uint32_t field = (i * (2 * place + 1) + place) & low_bits(packing.bits);
        words[i] |= field << (place * packing.bits);
        wanted.push_back(word_of(packing.decode(field)));
      }
    }
    expect_everywhere(packing.unpack, words, wanted);
  }
}

TEST(LowerPacking, RoundsEachBoundaryToEven) {
  for (const Packing& packing : kPackings) {
    const std::vector<float> values = packing.values_to_pack();
    Numbers operands;
    Numbers wanted(values.size() / packing.fields());
    for (size_t i = 0; i < values.size(); ++i) {
      operands.push_back(word_of(values[i]));
      wanted[i / packing.fields()] |= packing.encode(values[i])
                                      << (i % packing.fields() * packing.bits);
    }
    expect_everywhere(packing.pack, operands, wanted);
  }
}

TEST(LowerPacking, NanStaysNanInAHalf) {
  const Probe probe(Op::pack_half_2x16, 32);
  // The first has no bit set among those that a half keeps.
  const Numbers operands = {0x7f800001, 0xffc00000};
  for (const char* passes : {"", "lower_packing"}) {
    const uint64_t word = probe.run(*probe.shader(passes), operands).at(0);
    EXPECT_GT(word & 0x7fff, 0x7c00U);
    EXPECT_GT(word >> 16 & 0x7fff, 0x7c00U);
  }
}

TEST(LowerPacking, NanIsTheLowerBoundElsewhere) {
  expect_everywhere(Op::pack_unorm_2x16, {word_of(NAN), word_of(1)}, {0xffff0000});
  expect_everywhere(Op::pack_snorm_2x16, {word_of(NAN), word_of(1)}, {0x7fff8001});
}

}  // namespace
}  // namespace nirvana
