#pragma once

#include <array>

#include "exec/graphics/image.h"

namespace nirvana::exec {

using Vector3 = std::array<float, 3>;

/// The face that a direction points at, as "Cube Map Face Selection" in the Vulkan specification
/// picks it.
class CubeFace {
 public:
  explicit CubeFace(const Vector3& direction);

  int index() const { return index_; }
  /// Where the direction meets the face, from 0 to 1. The third component is zero.
  Vector3 coordinate() const;
  /// How coordinate() changes as the direction does.
  Vector3 derivative(const Vector3& direction_derivative) const;

 private:
  /// The components along the face's s, t and major axes.
  Vector3 to_face(const Vector3& vector) const;

  int index_;
  Vector3 on_face_;
};

/// For a texel just past one edge of a face, the texel of the neighbouring face that is there.
/// The third component of both is the face.
TexelPosition cross_cube_edge(const TexelPosition& position, int32_t face_size);

}  // namespace nirvana::exec
