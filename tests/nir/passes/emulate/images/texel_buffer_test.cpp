// Runs loads and stores of every format before and after lower_texel_buffer.

#include <cmath>
#include <cstring>

#include <gtest/gtest.h>

#include "exec/graphics/image.h"
#include "exec/run.h"
#include "nir/passes/emulate/images/texel_codec.h"
#include "nirvana/passes/images.h"
#include "nirvana/text.h"
#include "nirvana/validate.h"
#include "util/error.h"

namespace nirvana {
namespace {

using Bytes = std::vector<std::byte>;
using Colors = std::vector<std::array<uint32_t, 4>>;

/// Copies from the texels at binding 0 to the values at binding 1, or back.
std::unique_ptr<Shader> copying_shader(const TexelFormat& texel, bool stores) {
  const char* type = texel.is_integer() ? "uint32" : "float32";
  const std::string copy = stores
                               ? format(
                                     "32x4 %value = @load_ssbo (%values, %offset) (align_mul=4)\n"
                                     "@image_deref_store (%image, %at, %zero, %value, %zero) "
                                     "(image_dim=Buf, src_type={})",
                                     type)
                               : format(
                                     "32x4 %value = @image_deref_load (%image, %at, %zero, %zero) "
                                     "(image_dim=Buf, dest_type={})\n"
                                     "@store_ssbo (%value, %values, %offset) (align_mul=4)",
                                     type);
  return parse(format(R"(
      workgroup_size: 64, 1, 1
      decl_var image {}imageBuffer texels (binding=0)
      impl main {{
        32 %zero = load_const (0)
        32 %size = load_const (16)
        32x3 %id = @load_global_invocation_id
        32x4 %at = mov %id.xxxx
        32 %offset = imul %id.x, %size
        32 %image = deref_var &texels
        32 %values = @vulkan_resource_index (%zero) (binding=1, desc_type=SSBO)
        {}
      }})",
                      texel.is_integer() ? "u" : "", copy));
}

void run_copy(const TexelFormat& format, bool stores, bool lowered, Bytes& texels, Colors& values) {
  const std::unique_ptr<Shader> shader = copying_shader(format, stores);
  if (lowered) {
    ASSERT_TRUE(lower_texel_buffer(*shader, {.format = std::string(format.name)}));
    validate(*shader);
  }
  const auto count = static_cast<uint32_t>(values.size());
  const exec::ImageView image = {&format, texels, count};
  exec::Resources resources;
  resources.bindings[{0, 0}] = {lowered ? exec::Descriptor{texels}
                                        : exec::Descriptor{.image = &image}};
  resources.bind_buffer({0, 1}, std::as_writable_bytes(std::span(values)));
  exec::dispatch(exec::Program(*shader), resources, {{(count + 63) / 64, 1, 1}}, {.threads = 1});
}

/// Texels in which each channel has every code. Of the formats with 16 bits or more to a channel,
/// three do, and the rest get a scattered choice.
Bytes all_codes(const TexelFormat& format) {
  const bool is_exhaustive =
      format.name == "R16_SFLOAT" || format.name == "R16_UNORM" || format.name == "R16_SNORM";
  const size_t count = is_exhaustive ? 1 << 16 : format.packed && format.size == 4 ? 1 << 11 : 256;
  Bytes texels(count * format.size);
  for (size_t i = 0; i < count; ++i) {
    for (TexelChannel channel : format.channels()) {
      channel.kind = NumberKind::uint;
      encode_channel(channel, (i + channel.component) * 0x9e3779b1, &texels[i * format.size]);
    }
  }
  return texels;
}

/// Each value that the format has, and the three floats nearest to the rounding boundary above it.
Colors values_to_store(const TexelFormat& format, const Colors& exact) {
  Colors values = exact;
  values.push_back({UINT32_MAX, 0x80000000, 0x7f800000, 0xff800000});
  values.push_back({0x7f800000, 0x7f7fffff, 0xbf000000, UINT32_MAX});
  if (format.is_integer()) return values;
  for (const TexelChannel& channel : format.channels()) {
    std::vector<float> sorted;
    for (const auto& value : exact) {
      const float number = texel_float(value[channel.component]);
      if (std::isfinite(number)) sorted.push_back(number);
    }
    std::sort(sorted.begin(), sorted.end());
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    for (size_t i = 1; i < sorted.size(); ++i) {
      const auto boundary = std::bit_cast<uint32_t>(sorted[i - 1] / 2 + sorted[i] / 2);
      for (const uint32_t bits : {boundary - 1, boundary, boundary + 1}) {
        values.push_back({bits, bits, bits, bits});
      }
    }
  }
  return values;
}

bool is_same(const TexelFormat& format, uint64_t a, uint64_t b) {
  if (a == b || format.is_integer()) return a == b;
  if (std::isnan(texel_float(a))) return std::isnan(texel_float(b));
  // The shader's sRGB curve has the precision of its pow.
  return format.name.find("SRGB") != std::string_view::npos &&
         std::abs(texel_float(a) - texel_float(b)) < 1e-6;
}

void compare_stores(const TexelFormat& format, Colors values) {
  Bytes expected(values.size() * format.size);
  Bytes actual = expected;
  run_copy(format, true, false, expected, values);
  run_copy(format, true, true, actual, values);
  for (size_t i = 0; i < values.size(); ++i) {
    const Texel before = decode_texel(format, &expected[i * format.size]);
    const Texel after = decode_texel(format, &actual[i * format.size]);
    for (unsigned c = 0; c < 4; ++c) {
      ASSERT_TRUE(is_same(format, before[c], after[c])) << "storing " << std::hex << values[i][c];
    }
  }
}

TEST(LowerTexelBuffer, AgreesWithTheFormatTable) {
  for (const TexelFormat& format : texel_formats()) {
    if (!has_texel_codec(format)) continue;
    SCOPED_TRACE(format.name);
    Bytes texels = all_codes(format);
    Colors expected(texels.size() / format.size);
    Colors actual = expected;
    run_copy(format, false, false, texels, expected);
    run_copy(format, false, true, texels, actual);
    for (size_t i = 0; i < 4 * expected.size(); ++i) {
      ASSERT_TRUE(is_same(format, expected[i / 4][i % 4], actual[i / 4][i % 4]))
          << "texel " << i / 4;
    }
    compare_stores(format, values_to_store(format, expected));
  }
}

TEST(LowerTexelBuffer, LeavesTheShaderAsItWasWhenItRefuses) {
  const std::unique_ptr<Shader> shader = copying_shader(*find_texel_format("R8_UNORM"), false);
  const std::string before = print(*shader);
  for (const char* name : {"R64_SFLOAT", "D16_UNORM", "E5B9G9R9_UFLOAT_PACK32", "R8_UINT"}) {
    EXPECT_THROW(lower_texel_buffer(*shader, {.format = name}), Error) << name;
    EXPECT_EQ(print(*shader), before);
  }
}

}  // namespace
}  // namespace nirvana
