// The format table against values from the Vulkan specification, and the rasterizer's coverage.
// Sampling and drawing are tested by the scripts in tests/scripts.

#include <cmath>
#include <cstring>
#include <random>

#include <gtest/gtest.h>

#include "exec/graphics/triangle.h"
#include "util/texel_format.h"

namespace nirvana::exec {
namespace {

using Color = std::array<float, 4>;

Color decode(const char* name, uint64_t bits) {
  const Texel texel = decode_texel(*find_texel_format(name), reinterpret_cast<std::byte*>(&bits));
  return {texel_float(texel[0]), texel_float(texel[1]), texel_float(texel[2]),
          texel_float(texel[3])};
}

uint64_t encode(const char* name, Color color) {
  uint64_t bits = 0;
  encode_texel(
      *find_texel_format(name),
      {texel_bits(color[0]), texel_bits(color[1]), texel_bits(color[2]), texel_bits(color[3])},
      reinterpret_cast<std::byte*>(&bits));
  return bits;
}

TEST(TexelFormat, ConvertsBothWays) {
  const struct {
    const char* name;
    uint64_t bits;
    Color color;
  } kCases[] = {
      {"R4G4_UNORM_PACK8", 0x3f, {0.2F, 1, 0, 1}},
      {"B5G6R5_UNORM_PACK16", 0x02bf, {1, 1 / 3.0F, 0, 1}},
      {"A1R5G5B5_UNORM_PACK16", 0x801f, {0, 0, 1, 1}},
      {"B8G8R8_UNORM", 0xff6633, {1, 0.4F, 0.2F, 1}},
      {"A8_UNORM", 0x33, {0, 0, 0, 0.2F}},
      {"R8G8_SNORM", 0x7f81, {-1, 1, 0, 1}},
      {"R16G16_USCALED", 0x0007ffff, {65535, 7, 0, 1}},
      {"A2R10G10B10_SSCALED_PACK32", 0xa00007ff, {-512, 1, -1, -2}},
      {"A8B8G8R8_SRGB_PACK32", 0x330000ff, {1, 0, 0, 0.2F}},
      {"R16G16_SFLOAT", 0x0001c000, {-2, 0x1p-24F, 0, 1}},
      {"B10G11R11_UFLOAT_PACK32", 0xf7c00be0, {1.5F, 0x1p-20F, 64512, 1}},
      {"E5B9G9R9_UFLOAT_PACK32", 0x80050100, {1, 0.5F, 0x1p-8F, 1}},
      {"D16_UNORM", 0x3333, {0.2F, 0, 0, 1}},
      {"X8_D24_UNORM_PACK32", 0xffffff, {1, 0, 0, 1}},
      {"D32_SFLOAT", 0x3e800000, {0.25F, 0, 0, 1}},
  };
  for (const auto& [name, bits, color] : kCases) {
    EXPECT_EQ(decode(name, bits), color) << name;
    EXPECT_EQ(encode(name, color), bits) << name;
  }
}

TEST(TexelFormat, ClampsAndRounds) {
  EXPECT_EQ(decode("R8_SNORM", 0x80)[0], -1);
  EXPECT_NEAR(decode("R8_SRGB", 128)[0], 0.2158605, 1e-7);
  EXPECT_NEAR(decode("R8_SRGB", 10)[0], 10 / 255.0 / 12.92, 1e-9);
  EXPECT_EQ(encode("R8G8B8A8_UNORM", {-1, NAN, INFINITY, 0.5F}), 0x80ff0000);
  EXPECT_EQ(encode("R8G8B8A8_SNORM", {-2, NAN, 2, -0.25F}), 0xe07f0081);
  EXPECT_EQ(encode("R8G8B8A8_SSCALED", {-200, 200, 2.5F, 3.5F}), 0x04027f80U);
  EXPECT_EQ(encode("B10G11R11_UFLOAT_PACK32", {-1, 1e9F, INFINITY, 0}), 0xf83df800);
  EXPECT_EQ(encode("E5B9G9R9_UFLOAT_PACK32", {1e9F, -1, NAN, 0}), 0xf80001ff);
  // The mantissa rounds up to 512, so the exponent grows.
  EXPECT_EQ(encode("E5B9G9R9_UFLOAT_PACK32", {0.9999F, 0, 0, 0}), 0x80000100);
}

TEST(TexelFormat, HasVulkansNumbersAndSizes) {
  const std::tuple<uint32_t, std::string_view, unsigned> kKnown[] = {
      {37, "R8G8B8A8_UNORM", 4},           {64, "A2B10G10R10_UNORM_PACK32", 4},
      {90, "R16G16B16_SFLOAT", 6},         {121, "R64G64B64A64_SFLOAT", 32},
      {122, "B10G11R11_UFLOAT_PACK32", 4}, {129, "D24_UNORM_S8_UINT", 4},
  };
  for (const auto& [number, name, size] : kKnown) {
    EXPECT_EQ(find_texel_format(number)->name, name);
    EXPECT_EQ(find_texel_format(number)->size, size);
  }
}

TEST(TexelFormat, EncodingWhatWasDecodedKeepsTheValue) {
  std::mt19937_64 random(1);
  for (const TexelFormat& format : texel_formats()) {
    for (int round = 0; round < 200; ++round) {
      Texel memory = {random(), random(), random(), random()};
      auto* bytes = reinterpret_cast<std::byte*>(memory.data());
      Texel value = decode_texel(format, bytes);
      for (uint64_t& component : value) {
        if (!format.is_integer() && std::isnan(texel_float(component))) component = 0;
      }
      if (format.channels()[0].bits == 24) continue;  // A float has no digit to spare for these.
      encode_texel(format, value, bytes);
      ASSERT_EQ(decode_texel(format, bytes), value) << format.name;
    }
  }
}

TEST(Triangle, AFanCoversEachPixelOnce) {
  constexpr int kSize = 16;
  const DrawState state = {.width = kSize, .height = kSize, .viewport = {0, 0, kSize, kSize}};
  std::mt19937 random(1);
  // Coordinates fall on the centres and edges of pixels, where the fill rule decides.
  const auto on_grid = [&] { return static_cast<int>(random() % 31 - 15) / 16.0; };
  const auto vertex = [&](double x, double y) {
    const double w = 1 << random() % 3;
    return ClipPosition{x * w, y * w, 0, w};
  };
  for (int round = 0; round < 300; ++round) {
    const double far = round % 2 ? 2 : 1e7;  // Past the guard band, too.
    const ClipPosition center = vertex(on_grid(), on_grid());
    const ClipPosition rim[] = {vertex(-far, on_grid()), vertex(-far, -far),
                                vertex(on_grid(), -far), vertex(far, -far),
                                vertex(far, far),        vertex(-far, far)};
    std::vector<int> hits(size_t{kSize} * kSize);
    std::vector<Quad> quads;
    for (size_t i = 0; i < std::size(rim); ++i) {
      Triangle({center, rim[i], rim[(i + 1) % std::size(rim)]}, state).find_covered_quads(quads);
      for (const Quad& quad : quads) {
        for (int n = 0; n < 4; ++n) {
          hits[(quad.y + n / 2) * kSize + quad.x + n % 2] +=
              static_cast<int>(quad.covered >> n & 1);
        }
      }
    }
    ASSERT_EQ(hits, std::vector<int>(hits.size(), 1)) << "round " << round;
  }
}

}  // namespace
}  // namespace nirvana::exec
