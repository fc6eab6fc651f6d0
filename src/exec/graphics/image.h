#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "util/texel_format.h"

namespace nirvana::exec {

/// Column, row, and slice or layer. A cube is six layers, in the order +X -X +Y -Y +Z -Z.
using TexelPosition = std::array<int32_t, 3>;

/// What a view gives for a component, with Vulkan's numbers.
enum class ComponentSource : uint8_t { identity, zero, one, red, green, blue, alpha };

/// Texels in memory that the caller owns: rows, then slices or layers, then mip levels, with no
/// gaps. A texel buffer is an image of one row. Whether an image is 1D, a cube or an array is
/// the shader's word: a mismatch gives odd values, but no access outside `memory`.
struct ImageView {
  const TexelFormat* format = nullptr;
  std::span<std::byte> memory;
  uint32_t width = 1;
  uint32_t height = 1;
  uint32_t depth = 1;
  uint32_t layers = 1;  ///< One if there is depth.
  uint32_t levels = 1;
  /// Layers that each level has in memory, and that the view leaves out.
  uint32_t layers_before = 0;
  uint32_t layers_after = 0;
  std::array<ComponentSource, 4> swizzle{};

  /// Width, height and depth of a mip level.
  std::array<uint32_t, 3> extent(uint32_t level) const;
  /// The bytes that the levels before this one take; for `levels`, the size of the whole image.
  size_t level_offset(uint32_t level) const;
  /// The same image without its first levels. The last one always stays.
  ImageView from_level(uint32_t level) const;

  /// Null outside the image.
  std::byte* address(const TexelPosition& position, uint32_t level = 0) const;
  /// Outside the image this reads a texel of zero bits, as robust image access does.
  Texel load(const TexelPosition& position, uint32_t level = 0) const;
  /// Loads apply the swizzle, and stores do not.
  Texel swizzled(const Texel& texel) const;
  /// Does nothing outside the image.
  void store(const TexelPosition& position, const Texel& texel, uint32_t level = 0) const;
};

// These enumerations have Vulkan's numbers.
enum class Filter : uint8_t { nearest, linear };
enum class AddressMode : uint8_t {
  repeat,
  mirrored_repeat,
  clamp_to_edge,
  clamp_to_border,
  mirror_clamp_to_edge,
};
enum class CompareOp : uint8_t {
  never,
  less,
  equal,
  less_or_equal,
  greater,
  not_equal,
  greater_or_equal,
  always,
};

/// Whether it holds floats or integers follows from the image's format.
enum class BorderColor : uint8_t { transparent_black, opaque_black, opaque_white };

struct Sampler {
  Filter mag_filter = Filter::nearest;
  Filter min_filter = Filter::nearest;
  Filter mipmap_filter = Filter::nearest;
  std::array<AddressMode, 3> address_modes{};
  BorderColor border_color = BorderColor::transparent_black;
  float lod_bias = 0;
  float min_lod = 0;
  float max_lod = 1000;
  bool unnormalized_coordinates = false;
  CompareOp compare_op = CompareOp::never;  ///< For instructions that have a reference value.
};

bool compare(CompareOp op, float reference, float stored);

}  // namespace nirvana::exec
