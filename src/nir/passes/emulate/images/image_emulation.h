// Lowerings for hardware that lacks a kind of image, a format or a gather. Each returns whether the
// shader changed. What it cannot handle, it refuses with an Error before it changes anything.
#pragma once

#include <array>
#include <cstdint>

#include "nirvana/shader.h"
#include "util/texel_format.h"

namespace nirvana {

struct DescriptorBinding {
  uint32_t set = 0;
  uint32_t binding = 0;
};

/// Turns the texel buffer at a binding into a storage buffer that holds texels of that format.
bool lower_texel_buffer(Shader& shader, DescriptorBinding binding, const TexelFormat& format);

/// Where a component that the shader sees comes from.
enum class ComponentSource : uint8_t { red, green, blue, alpha, zero, one };

/// The kind of number that the shader expects, where the device stores another.
enum class NumberConversion : uint8_t {
  none,
  uscaled,      ///< Stored as unsigned integers.
  sscaled,      ///< Stored as signed integers.
  srgb,         ///< Stored as unorm.
  biased_norm,  ///< From -1 to 1, stored as unorm.
};

/// A read swizzles and then converts. A write does the reverse.
struct FormatEmulation {
  std::array<ComponentSource, 4> swizzle = {ComponentSource::red, ComponentSource::green,
                                            ComponentSource::blue, ComponentSource::alpha};
  NumberConversion conversion = NumberConversion::none;
  unsigned scaled_bits = 8;  ///< Writes of scaled numbers clamp to integers of this width.
};

bool lower_image_format(Shader& shader, DescriptorBinding binding, const FormatEmulation& format);
bool lower_output_format(Shader& shader, uint32_t location, const FormatEmulation& format);

bool lower_cube_to_array(Shader& shader);

struct GatherOptions {
  bool split_offsets = true;  ///< Four offsets become four gathers.
  bool fold_offsets = true;   ///< An offset is added to the coordinate.
};

bool lower_gathers(Shader& shader, const GatherOptions& options);

}  // namespace nirvana
