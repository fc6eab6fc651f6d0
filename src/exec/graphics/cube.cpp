#include "exec/graphics/cube.h"

#include <algorithm>
#include <cmath>

namespace nirvana::exec {
namespace {

struct SignedAxis {
  unsigned axis;
  float sign;
};

/// The s, t and major axes of each face.
constexpr SignedAxis kFaceAxes[6][3] = {
    {{2, -1}, {1, -1}, {0, +1}}, {{2, +1}, {1, -1}, {0, -1}}, {{0, +1}, {2, +1}, {1, +1}},
    {{0, +1}, {2, -1}, {1, -1}}, {{0, +1}, {1, -1}, {2, +1}}, {{0, -1}, {1, -1}, {2, -1}},
};

int select_face(const Vector3& direction) {
  int major = 2;  // Ties go to z, then y.
  for (const int axis : {1, 0}) {
    if (std::abs(direction[axis]) > std::abs(direction[major])) major = axis;
  }
  return 2 * major + (direction[major] < 0);
}

}  // namespace

CubeFace::CubeFace(const Vector3& direction)
    : index_(select_face(direction)), on_face_(to_face(direction)) {}

Vector3 CubeFace::to_face(const Vector3& vector) const {
  Vector3 result;
  for (unsigned i = 0; i < 3; ++i) {
    result[i] = kFaceAxes[index_][i].sign * vector[kFaceAxes[index_][i].axis];
  }
  return result;
}

Vector3 CubeFace::coordinate() const {
  const auto [s, t, major] = on_face_;
  return {0.5F * (s / major) + 0.5F, 0.5F * (t / major) + 0.5F, 0};
}

Vector3 CubeFace::derivative(const Vector3& direction_derivative) const {
  const auto [s, t, major] = on_face_;
  const auto [ds, dt, dmajor] = to_face(direction_derivative);
  return {0.5F * (ds - s / major * dmajor) / major, 0.5F * (dt - t / major * dmajor) / major, 0};
}

TexelPosition cross_cube_edge(const TexelPosition& position, int32_t face_size) {
  // The direction of the texel's centre lands within the wanted texel of the other face.
  const auto size = static_cast<float>(face_size);
  const Vector3 on_face = {2 * static_cast<float>(position[0]) + 1 - size,
                           2 * static_cast<float>(position[1]) + 1 - size, size};
  Vector3 direction{};
  for (unsigned i = 0; i < 3; ++i) {
    const auto [axis, sign] = kFaceAxes[position[2]][i];
    direction[axis] = sign * on_face[i];
  }
  const CubeFace neighbour(direction);
  const auto index = [&](float coordinate) {
    return std::min(static_cast<int32_t>(coordinate * size), face_size - 1);
  };
  const Vector3 coordinate = neighbour.coordinate();
  return {index(coordinate[0]), index(coordinate[1]), neighbour.index()};
}

}  // namespace nirvana::exec
