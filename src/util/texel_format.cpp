#include "util/texel_format.h"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "util/small_float.h"

namespace nirvana {
namespace {

// In the order of NumberKind.
constexpr std::string_view kKindNames[] = {"UNORM", "SNORM",  "USCALED", "SSCALED", "UINT",
                                           "SINT",  "UFLOAT", "SFLOAT",  "SRGB"};

/// Adds the channels of one part of a name, such as R5G6B5. Returns the bits used so far.
constexpr unsigned add_channels(TexelFormat& format, std::string_view part, unsigned offset) {
  while (!part.empty()) {
    const char letter = part.front();
    unsigned bits = 0;
    for (part.remove_prefix(1); !part.empty() && part.front() <= '9'; part.remove_prefix(1)) {
      bits = bits * 10 + (part.front() - '0');
    }
    format.shared_exponent |= letter == 'E';
    format.has_depth |= letter == 'D';
    format.has_stencil |= letter == 'S';
    const size_t component = std::string_view("RGBADS").find(letter);
    if (component != std::string_view::npos) {
      format.channel_storage[format.channel_count++] = {static_cast<uint8_t>(component % 4),
                                                        static_cast<uint8_t>(bits),
                                                        static_cast<uint16_t>(offset)};
    }
    offset += bits;
  }
  return offset;
}

/// A format's name spells out its layout, so the table holds nothing else.
constexpr TexelFormat describe(uint32_t vulkan_number, std::string_view name) {
  TexelFormat format{name, vulkan_number};
  unsigned bits = 0;
  unsigned channels_with_kind = 0;
  while (!name.empty()) {
    const std::string_view part = name.substr(0, name.find('_'));
    name.remove_prefix(std::min(part.size() + 1, name.size()));
    const auto* kind_name = std::find(std::begin(kKindNames), std::end(kKindNames), part);
    if (kind_name != std::end(kKindNames)) {
      const auto kind = static_cast<NumberKind>(kind_name - kKindNames);
      while (channels_with_kind < format.channel_count) {
        TexelChannel& channel = format.channel_storage[channels_with_kind++];
        const bool linear_alpha = kind == NumberKind::srgb && channel.component == 3;
        channel.kind = linear_alpha ? NumberKind::unorm : kind;
      }
    } else if (part.starts_with("PACK")) {
      format.packed = true;
    } else {
      bits = add_channels(format, part, bits);
    }
  }
  format.size = static_cast<uint8_t>(bits / 8);
  // The name of a packed format starts at the highest bit.
  for (unsigned i = 0; format.packed && i < format.channel_count; ++i) {
    TexelChannel& channel = format.channel_storage[i];
    channel.offset = static_cast<uint16_t>(bits - channel.offset - channel.bits);
  }
  return format;
}

constexpr TexelFormat kFormats[] = {
    describe(1, "R4G4_UNORM_PACK8"),
    describe(2, "R4G4B4A4_UNORM_PACK16"),
    describe(3, "B4G4R4A4_UNORM_PACK16"),
    describe(4, "R5G6B5_UNORM_PACK16"),
    describe(5, "B5G6R5_UNORM_PACK16"),
    describe(6, "R5G5B5A1_UNORM_PACK16"),
    describe(7, "B5G5R5A1_UNORM_PACK16"),
    describe(8, "A1R5G5B5_UNORM_PACK16"),
    describe(9, "R8_UNORM"),
    describe(10, "R8_SNORM"),
    describe(11, "R8_USCALED"),
    describe(12, "R8_SSCALED"),
    describe(13, "R8_UINT"),
    describe(14, "R8_SINT"),
    describe(15, "R8_SRGB"),
    describe(16, "R8G8_UNORM"),
    describe(17, "R8G8_SNORM"),
    describe(18, "R8G8_USCALED"),
    describe(19, "R8G8_SSCALED"),
    describe(20, "R8G8_UINT"),
    describe(21, "R8G8_SINT"),
    describe(22, "R8G8_SRGB"),
    describe(23, "R8G8B8_UNORM"),
    describe(24, "R8G8B8_SNORM"),
    describe(25, "R8G8B8_USCALED"),
    describe(26, "R8G8B8_SSCALED"),
    describe(27, "R8G8B8_UINT"),
    describe(28, "R8G8B8_SINT"),
    describe(29, "R8G8B8_SRGB"),
    describe(30, "B8G8R8_UNORM"),
    describe(31, "B8G8R8_SNORM"),
    describe(32, "B8G8R8_USCALED"),
    describe(33, "B8G8R8_SSCALED"),
    describe(34, "B8G8R8_UINT"),
    describe(35, "B8G8R8_SINT"),
    describe(36, "B8G8R8_SRGB"),
    describe(37, "R8G8B8A8_UNORM"),
    describe(38, "R8G8B8A8_SNORM"),
    describe(39, "R8G8B8A8_USCALED"),
    describe(40, "R8G8B8A8_SSCALED"),
    describe(41, "R8G8B8A8_UINT"),
    describe(42, "R8G8B8A8_SINT"),
    describe(43, "R8G8B8A8_SRGB"),
    describe(44, "B8G8R8A8_UNORM"),
    describe(45, "B8G8R8A8_SNORM"),
    describe(46, "B8G8R8A8_USCALED"),
    describe(47, "B8G8R8A8_SSCALED"),
    describe(48, "B8G8R8A8_UINT"),
    describe(49, "B8G8R8A8_SINT"),
    describe(50, "B8G8R8A8_SRGB"),
    describe(51, "A8B8G8R8_UNORM_PACK32"),
    describe(52, "A8B8G8R8_SNORM_PACK32"),
    describe(53, "A8B8G8R8_USCALED_PACK32"),
    describe(54, "A8B8G8R8_SSCALED_PACK32"),
    describe(55, "A8B8G8R8_UINT_PACK32"),
    describe(56, "A8B8G8R8_SINT_PACK32"),
    describe(57, "A8B8G8R8_SRGB_PACK32"),
    describe(58, "A2R10G10B10_UNORM_PACK32"),
    describe(59, "A2R10G10B10_SNORM_PACK32"),
    describe(60, "A2R10G10B10_USCALED_PACK32"),
    describe(61, "A2R10G10B10_SSCALED_PACK32"),
    describe(62, "A2R10G10B10_UINT_PACK32"),
    describe(63, "A2R10G10B10_SINT_PACK32"),
    describe(64, "A2B10G10R10_UNORM_PACK32"),
    describe(65, "A2B10G10R10_SNORM_PACK32"),
    describe(66, "A2B10G10R10_USCALED_PACK32"),
    describe(67, "A2B10G10R10_SSCALED_PACK32"),
    describe(68, "A2B10G10R10_UINT_PACK32"),
    describe(69, "A2B10G10R10_SINT_PACK32"),
    describe(70, "R16_UNORM"),
    describe(71, "R16_SNORM"),
    describe(72, "R16_USCALED"),
    describe(73, "R16_SSCALED"),
    describe(74, "R16_UINT"),
    describe(75, "R16_SINT"),
    describe(76, "R16_SFLOAT"),
    describe(77, "R16G16_UNORM"),
    describe(78, "R16G16_SNORM"),
    describe(79, "R16G16_USCALED"),
    describe(80, "R16G16_SSCALED"),
    describe(81, "R16G16_UINT"),
    describe(82, "R16G16_SINT"),
    describe(83, "R16G16_SFLOAT"),
    describe(84, "R16G16B16_UNORM"),
    describe(85, "R16G16B16_SNORM"),
    describe(86, "R16G16B16_USCALED"),
    describe(87, "R16G16B16_SSCALED"),
    describe(88, "R16G16B16_UINT"),
    describe(89, "R16G16B16_SINT"),
    describe(90, "R16G16B16_SFLOAT"),
    describe(91, "R16G16B16A16_UNORM"),
    describe(92, "R16G16B16A16_SNORM"),
    describe(93, "R16G16B16A16_USCALED"),
    describe(94, "R16G16B16A16_SSCALED"),
    describe(95, "R16G16B16A16_UINT"),
    describe(96, "R16G16B16A16_SINT"),
    describe(97, "R16G16B16A16_SFLOAT"),
    describe(98, "R32_UINT"),
    describe(99, "R32_SINT"),
    describe(100, "R32_SFLOAT"),
    describe(101, "R32G32_UINT"),
    describe(102, "R32G32_SINT"),
    describe(103, "R32G32_SFLOAT"),
    describe(104, "R32G32B32_UINT"),
    describe(105, "R32G32B32_SINT"),
    describe(106, "R32G32B32_SFLOAT"),
    describe(107, "R32G32B32A32_UINT"),
    describe(108, "R32G32B32A32_SINT"),
    describe(109, "R32G32B32A32_SFLOAT"),
    describe(110, "R64_UINT"),
    describe(111, "R64_SINT"),
    describe(112, "R64_SFLOAT"),
    describe(113, "R64G64_UINT"),
    describe(114, "R64G64_SINT"),
    describe(115, "R64G64_SFLOAT"),
    describe(116, "R64G64B64_UINT"),
    describe(117, "R64G64B64_SINT"),
    describe(118, "R64G64B64_SFLOAT"),
    describe(119, "R64G64B64A64_UINT"),
    describe(120, "R64G64B64A64_SINT"),
    describe(121, "R64G64B64A64_SFLOAT"),
    describe(122, "B10G11R11_UFLOAT_PACK32"),
    describe(123, "E5B9G9R9_UFLOAT_PACK32"),
    describe(124, "D16_UNORM"),
    describe(125, "X8_D24_UNORM_PACK32"),
    describe(126, "D32_SFLOAT"),
    describe(127, "S8_UINT"),
    describe(128, "D16_UNORM_S8_UINT"),
    describe(129, "D24_UNORM_S8_UINT"),
    describe(130, "D32_SFLOAT_S8_UINT"),
    describe(1000340000, "A4R4G4B4_UNORM_PACK16"),
    describe(1000340001, "A4B4G4R4_UNORM_PACK16"),
    describe(1000470000, "A1B5G5R5_UNORM_PACK16"),
    describe(1000470001, "A8_UNORM"),
};

constexpr int kSharedMantissaBits = 9;
constexpr int kSharedExponentBias = 15;
constexpr TexelChannel kSharedExponent = {.bits = 5, .offset = 27};

uint64_t low_bits(unsigned count) { return ~uint64_t{0} >> (64 - count); }

uint64_t read_bits(const TexelChannel& channel, const std::byte* memory) {
  const unsigned shift = channel.offset % 8;
  uint64_t window = 0;
  for (unsigned bit = 0; bit < shift + channel.bits; bit += 8) {
    window |= std::to_integer<uint64_t>(memory[(channel.offset + bit) / 8]) << bit;
  }
  return (window >> shift) & low_bits(channel.bits);
}

void write_bits(const TexelChannel& channel, uint64_t value, std::byte* memory) {
  const unsigned shift = channel.offset % 8;
  const uint64_t mask = low_bits(channel.bits) << shift;
  const uint64_t window = (value << shift) & mask;
  for (unsigned bit = 0; bit < shift + channel.bits; bit += 8) {
    std::byte& target = memory[(channel.offset + bit) / 8];
    target =
        (target & ~static_cast<std::byte>(mask >> bit)) | static_cast<std::byte>(window >> bit);
  }
}

double srgb_to_linear(double value) {
  return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

float linear_to_srgb(float value) {
  return value <= 0.0031308F ? value * 12.92F : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
}

/// The largest integer that the channel's bits hold.
float largest_code(const TexelChannel& channel) {
  return static_cast<float>(low_bits(channel.bits - channel.is_signed()));
}

uint64_t decode_bits(const TexelChannel& channel, uint64_t bits) {
  const unsigned unused = 64 - channel.bits;
  const int64_t integer = channel.is_signed() ? static_cast<int64_t>(bits << unused) >> unused
                                              : static_cast<int64_t>(bits);
  const auto number = static_cast<float>(integer);
  const auto narrow = static_cast<uint16_t>(bits);
  switch (channel.kind) {
    case NumberKind::unorm:
    case NumberKind::snorm: return texel_bits(std::max(number / largest_code(channel), -1.0F));
    case NumberKind::srgb: return texel_bits(static_cast<float>(srgb_to_linear(number / 255.0)));
    case NumberKind::uscaled:
    case NumberKind::sscaled: return texel_bits(number);
    case NumberKind::ufloat:
      return texel_bits(channel.bits == 11 ? float_from_ufloat11(narrow)
                                           : float_from_ufloat10(narrow));
    case NumberKind::sfloat: return channel.bits == 16 ? texel_bits(float_from_half(narrow)) : bits;
    case NumberKind::uint:
    case NumberKind::sint: break;
  }
  return static_cast<uint64_t>(integer);
}

float clamp_number(float value, float low, float high) {
  return std::isnan(value) ? 0 : std::clamp(value, low, high);
}

uint64_t round_to_code(float value) { return static_cast<uint64_t>(std::llrint(value)); }

uint64_t encode_bits(const TexelChannel& channel, uint64_t value) {
  const float number = texel_float(value);
  const float largest = largest_code(channel);
  switch (channel.kind) {
    case NumberKind::unorm: return round_to_code(clamp_number(number, 0, 1) * largest);
    case NumberKind::snorm: return round_to_code(clamp_number(number, -1, 1) * largest);
    case NumberKind::srgb:
      return round_to_code(linear_to_srgb(clamp_number(number, 0, 1)) * largest);
    case NumberKind::uscaled: return round_to_code(clamp_number(number, 0, largest));
    case NumberKind::sscaled: return round_to_code(clamp_number(number, -largest - 1, largest));
    case NumberKind::ufloat:
      return channel.bits == 11 ? ufloat11_from_double(number) : ufloat10_from_double(number);
    case NumberKind::sfloat: return channel.bits == 16 ? half_from_double(number) : value;
    case NumberKind::uint:
    case NumberKind::sint: break;
  }
  return value;
}

/// The value of a mantissa's lowest bit.
double shared_unit(int exponent) {
  return std::ldexp(1.0, exponent - kSharedExponentBias - kSharedMantissaBits);
}

/// Follows "RGB to Shared Exponent Conversion" in the Vulkan specification.
void encode_shared_exponent(const TexelFormat& format, const Texel& texel, std::byte* memory) {
  constexpr float kLargest = 65408;
  std::array<float, 3> color{};
  for (unsigned i = 0; i < 3; ++i) color[i] = clamp_number(texel_float(texel[i]), 0, kLargest);
  const float brightest = std::max({color[0], color[1], color[2], 0x1p-16F});

  int exponent = std::ilogb(brightest) + kSharedExponentBias + 1;
  const auto mantissa = [&](float value) {
    return static_cast<uint64_t>(std::floor(value / shared_unit(exponent) + 0.5));
  };
  if (mantissa(brightest) >> kSharedMantissaBits) ++exponent;

  write_bits(kSharedExponent, exponent, memory);
  for (const TexelChannel& channel : format.channels()) {
    write_bits(channel, mantissa(color[channel.component]), memory);
  }
}

}  // namespace

std::span<const TexelFormat> texel_formats() { return kFormats; }

const TexelFormat* find_texel_format(std::string_view name) {
  const auto same_letter = [](unsigned char given, char upper) {
    return std::toupper(given) == upper;
  };
  for (const TexelFormat& format : kFormats) {
    if (std::equal(name.begin(), name.end(), format.name.begin(), format.name.end(), same_letter)) {
      return &format;
    }
  }
  return nullptr;
}

const TexelFormat* find_texel_format(uint32_t vulkan_number) {
  for (const TexelFormat& format : kFormats) {
    if (format.vulkan_number == vulkan_number) return &format;
  }
  return nullptr;
}

Texel default_texel(const TexelFormat& format) {
  if (format.is_integer()) return {0, 0, 0, 1};
  const bool is_double = format.channel_storage[0].bits == 64;
  return {0, 0, 0, is_double ? std::bit_cast<uint64_t>(1.0) : texel_bits(1)};
}

Texel decode_texel(const TexelFormat& format, const std::byte* memory) {
  Texel texel = default_texel(format);
  for (const TexelChannel& channel : format.channels()) {
    const uint64_t bits = read_bits(channel, memory);
    if (format.shared_exponent) {
      const double unit = shared_unit(static_cast<int>(read_bits(kSharedExponent, memory)));
      texel[channel.component] = texel_bits(static_cast<float>(static_cast<double>(bits) * unit));
    } else {
      texel[channel.component] = decode_bits(channel, bits);
    }
  }
  return texel;
}

void encode_texel(const TexelFormat& format, const Texel& texel, std::byte* memory) {
  if (format.shared_exponent) {
    encode_shared_exponent(format, texel, memory);
    return;
  }
  for (const TexelChannel& channel : format.channels()) {
    encode_channel(channel, texel[channel.component], memory);
  }
}

void encode_channel(const TexelChannel& channel, uint64_t value, std::byte* memory) {
  write_bits(channel, encode_bits(channel, value), memory);
}

}  // namespace nirvana
