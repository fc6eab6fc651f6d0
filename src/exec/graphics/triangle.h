#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "exec/graphics/draw_state.h"

namespace nirvana::exec {

/// Homogeneous x, y, z and w.
using ClipPosition = std::array<double, 4>;

/// Two by two pixels.
struct Quad {
  int32_t x = 0;  ///< Of the top left pixel. Both are even.
  int32_t y = 0;
  uint32_t covered = 0;  ///< A bit each for top left, top right, bottom left and bottom right.
};

/// How much each vertex counts at a point of the framebuffer.
struct Barycentrics {
  std::array<double, 3> perspective{};
  std::array<double, 3> linear{};
  double depth = 0;  ///< After the viewport's transformation.
  double inverse_w = 0;
};

/// A triangle on its way to the framebuffer. Clipping decides only which pixels it covers: values
/// are interpolated between the three vertices as they came, even if some are behind the eye.
class Triangle {
 public:
  Triangle(const std::array<ClipPosition, 3>& positions, const DrawState& state);

  bool is_front_facing() const { return determinant_ < 0; }
  /// Replaces the list's contents. Follows the top-left rule, with eight bits below the pixel.
  void find_covered_quads(std::vector<Quad>& quads) const;
  Barycentrics at(double x, double y) const;

 private:
  const DrawState& state_;
  /// With the viewport applied to x and y, but not yet divided by w.
  std::array<ClipPosition, 3> vertices_;
  /// For each vertex, the factors of x, y and 1 in its weight over w, times the determinant.
  std::array<std::array<double, 3>, 3> planes_{};
  double determinant_ = 0;
};

}  // namespace nirvana::exec
