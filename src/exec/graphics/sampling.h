#pragma once

#include <limits>
#include <optional>

#include "exec/graphics/cube.h"
#include "exec/graphics/image.h"

// Sampling as the chapter "Sampling" of the Vulkan specification defines it, without anisotropy.
// Any coordinate or level of detail, NaN included, stays inside the image.

namespace nirvana::exec {

/// One invocation's request to a sampler.
struct TextureLookup {
  const ImageView* image = nullptr;
  const Sampler* sampler = nullptr;
  unsigned dimensions = 2;  ///< Two for a cube.
  bool is_cube = false;
  Vector3 coordinate{};  ///< For a cube, the direction.
  float layer = 0;
  TexelPosition offset{};
  std::optional<float> reference;  ///< Asks for a depth comparison.
  float lod = 0;                   ///< With the shader's bias, but not the sampler's.
  float min_lod = -std::numeric_limits<float>::infinity();
};

/// The level of detail, given how the coordinate changes from one pixel to the next.
float lod_from_gradients(const TextureLookup& lookup, const Vector3& ddx, const Vector3& ddy);

Texel sample(const TextureLookup& lookup);

/// One component of each of the four texels that linear filtering of the first level would use.
Texel gather(const TextureLookup& lookup, unsigned component);

/// The level that sample() would read, and the level of detail before it is clamped.
std::array<float, 2> query_lod(const TextureLookup& lookup);

}  // namespace nirvana::exec
