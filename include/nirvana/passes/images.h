// Lowerings for hardware that lacks a kind of image, a format or a way to sample. What one of them
// cannot handle, it refuses with an Error before it changes anything. Run inline_all first, so that
// each access finds its variable.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "nirvana/passes/common.h"

namespace nirvana {

/// Nothing is lowered unless it is asked for.
struct LowerTexOptions {
  /// Divides the coordinate and the comparator by the projector.
  bool projectors = false;
  /// Turns txd into txl, with the level of detail that the gradients give without anisotropy.
  bool gradients = false;
  /// Adds the offset of a texel fetch to its coordinate.
  bool fetch_offsets = false;
  /// Adds the offset of a sampling operation to its coordinate, in texels of the nearest level. So
  /// it is exact unless the filter blends two levels, or the sampler's own bias or clamp moves an
  /// explicit level of detail. lower_gathers takes the offsets of gathers.
  bool offsets = false;
  /// Turns rectangle textures, whose coordinates count texels, into 2D ones.
  bool rectangles = false;
  /// It is not asked for `rectangles`, which changes the types of variables.
  InstrFilter filter = {};
};

/// Builds the chosen features of texture instructions from plainer ones.
NIRVANA_API bool lower_tex(Shader& shader, const LowerTexOptions& options);

struct LowerInputAttachmentsOptions {
  /// Whether an attachment becomes an array, which is read at the layer that is being rendered.
  bool layered = false;
  /// Whether that layer is the view's index, as under multiview, and not layer_id.
  bool by_view = false;
};

/// Turns input attachments into 2D textures, and their loads into fetches at the fragment's
/// position.
NIRVANA_API bool lower_input_attachments(Shader& shader,
                                         const LowerInputAttachmentsOptions& options = {});

struct DescriptorBinding {
  uint32_t set = 0;
  uint32_t binding = 0;
};

struct LowerTexelBufferOptions {
  DescriptorBinding binding = {};
  /// Vulkan's name of the format, such as R8G8B8A8_UNORM.
  std::string format = {};
};

/// Turns the texel buffer at a binding into a storage buffer that holds texels of that format.
NIRVANA_API bool lower_texel_buffer(Shader& shader, const LowerTexelBufferOptions& options);

/// Where a component that the shader sees comes from.
enum class ComponentSource : uint8_t { red, green, blue, alpha, zero, one };
using FormatSwizzle = std::array<ComponentSource, 4>;

/// The kind of number that the shader expects, where the device stores another.
enum class NumberConversion : uint8_t {
  none,
  uscaled,      ///< The device stores unsigned integers.
  sscaled,      ///< The device stores signed integers.
  srgb,         ///< The device stores unorm.
  biased_norm,  ///< The numbers go from -1 to 1, and the device stores unorm.
};

/// A format that is emulated by another. A read swizzles and then converts, and a write does the
/// reverse.
struct FormatEmulation {
  FormatSwizzle swizzle = {ComponentSource::red, ComponentSource::green, ComponentSource::blue,
                           ComponentSource::alpha};
  NumberConversion conversion = NumberConversion::none;
  /// Writes of scaled numbers clamp to integers of this width.
  uint32_t scaled_bits = 8;
};

struct LowerImageFormatOptions {
  DescriptorBinding binding = {};
  FormatEmulation format = {};
};

/// Emulates a format in the samples, gathers, loads and stores of the images at a binding.
NIRVANA_API bool lower_image_format(Shader& shader, const LowerImageFormatOptions& options);

struct LowerOutputFormatOptions {
  uint32_t location = 0;
  FormatEmulation format = {};
};

/// Emulates a format for the fragment output at a location.
NIRVANA_API bool lower_output_format(Shader& shader, const LowerOutputFormatOptions& options);

/// Turns cube images into 2D arrays with six layers for each cube.
NIRVANA_API bool lower_cube_to_array(Shader& shader);

struct LowerGathersOptions {
  /// Whether a gather with four offsets becomes four gathers.
  bool split_offsets = true;
  /// Whether an offset is added to the coordinate.
  bool fold_offsets = true;
  InstrFilter filter = {};
};

/// Removes the offsets of gathers.
NIRVANA_API bool lower_gathers(Shader& shader, const LowerGathersOptions& options = {});

}  // namespace nirvana
