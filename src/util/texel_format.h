#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace nirvana {

/// What the bits of a channel mean, as the suffix of a Vulkan format says.
enum class NumberKind : uint8_t {
  unorm,
  snorm,
  uscaled,
  sscaled,
  uint,
  sint,
  ufloat,
  sfloat,
  srgb
};

struct TexelChannel {
  uint8_t component = 0;  ///< 0 to 3 for red to alpha. Depth is 0 and stencil is 1.
  uint8_t bits = 0;
  uint16_t offset = 0;  ///< In bits, from the lowest bit of the texel's first byte.
  NumberKind kind = NumberKind::unorm;

  bool is_integer() const { return kind == NumberKind::uint || kind == NumberKind::sint; }
  bool is_float() const { return kind == NumberKind::ufloat || kind == NumberKind::sfloat; }
  bool is_signed() const {
    return kind == NumberKind::snorm || kind == NumberKind::sscaled || kind == NumberKind::sint ||
           kind == NumberKind::sfloat;
  }
};

/// One of Vulkan's uncompressed formats.
struct TexelFormat {
  std::string_view name;  ///< Without VK_FORMAT_, such as R8G8B8A8_UNORM.
  uint32_t vulkan_number = 0;
  uint8_t size = 0;              ///< In bytes.
  bool packed = false;           ///< The channels are bit fields of one integer.
  bool shared_exponent = false;  ///< The channels are mantissas below a five-bit exponent.
  bool has_depth = false;
  bool has_stencil = false;
  uint8_t channel_count = 0;
  std::array<TexelChannel, 4> channel_storage{};

  /// In the order of the name.
  std::span<const TexelChannel> channels() const { return {channel_storage.data(), channel_count}; }
  /// Whether a shader sees integers rather than floats.
  bool is_integer() const { return channel_storage[0].is_integer(); }
};

std::span<const TexelFormat> texel_formats();
/// Letter case does not matter. Null if there is no such format.
const TexelFormat* find_texel_format(std::string_view name);
const TexelFormat* find_texel_format(uint32_t vulkan_number);

/// Red, green, blue and alpha as a shader sees them: an integer extended to 64 bits, or the bits
/// of a float, which is a double only for a 64-bit channel.
using Texel = std::array<uint64_t, 4>;

inline float texel_float(uint64_t component) {
  return std::bit_cast<float>(static_cast<uint32_t>(component));
}
inline uint64_t texel_bits(float value) { return std::bit_cast<uint32_t>(value); }

/// (0, 0, 0, 1) in the format's kind of number: what stands in for the components that it lacks.
Texel default_texel(const TexelFormat& format);

Texel decode_texel(const TexelFormat& format, const std::byte* memory);

/// Rounds to nearest even. Normalized and scaled channels clamp, with NaN as zero. Integer
/// channels keep the low bits.
void encode_texel(const TexelFormat& format, const Texel& texel, std::byte* memory);

/// Like encode_texel, for one channel. The format must not have a shared exponent.
void encode_channel(const TexelChannel& channel, uint64_t value, std::byte* memory);

}  // namespace nirvana
