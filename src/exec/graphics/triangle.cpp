#include "exec/graphics/triangle.h"

#include <algorithm>
#include <cmath>

namespace nirvana::exec {
namespace {

constexpr int64_t kSubpixels = 256;
/// In pixels. Triangles are clipped this far out, where products of coordinates still fit 64 bits,
/// and the viewport's edges are left to a test per pixel.
constexpr double kGuardBand = 1 << 20;

using Polygon = std::vector<ClipPosition>;

double distance(const ClipPosition& plane, const ClipPosition& point) {
  return plane[0] * point[0] + plane[1] * point[1] + plane[2] * point[2] + plane[3] * point[3];
}

/// Always going from the inside out gives two triangles the same point on the edge they share.
ClipPosition intersect(const ClipPosition& plane, const ClipPosition& inside,
                       const ClipPosition& outside) {
  const double share =
      distance(plane, inside) / (distance(plane, inside) - distance(plane, outside));
  ClipPosition point;
  for (unsigned i = 0; i < 4; ++i) point[i] = inside[i] + share * (outside[i] - inside[i]);
  return point;
}

void clip(Polygon& polygon, const ClipPosition& plane) {
  const auto is_inside = [&](const ClipPosition& point) { return distance(plane, point) >= 0; };
  if (std::all_of(polygon.begin(), polygon.end(), is_inside)) return;
  Polygon kept;
  for (size_t i = 0; i < polygon.size(); ++i) {
    const ClipPosition& from = polygon[i];
    const ClipPosition& to = polygon[(i + 1) % polygon.size()];
    if (is_inside(from)) kept.push_back(from);
    if (is_inside(from) && !is_inside(to)) kept.push_back(intersect(plane, from, to));
    if (!is_inside(from) && is_inside(to)) kept.push_back(intersect(plane, to, from));
  }
  polygon = std::move(kept);
}

/// In subpixels.
struct Point {
  int64_t x;
  int64_t y;
};

Point snap(const ClipPosition& position) {
  const auto to_subpixels = [&](double coordinate) {
    const double pixels = std::fmin(std::fmax(coordinate / position[3], -kGuardBand), kGuardBand);
    return std::llrint(pixels * kSubpixels);
  };
  return {to_subpixels(position[0]), to_subpixels(position[1])};
}

/// Positive where the point is to the right of the edge, seen along it with y down.
int64_t side(Point from, Point to, Point point) {
  return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

/// For clockwise corners. A point on an edge belongs to the triangle if that is a top or left one.
bool covers(const std::array<Point, 3>& corners, Point point) {
  for (unsigned i = 0; i < 3; ++i) {
    const Point from = corners[i];
    const Point to = corners[(i + 1) % 3];
    const bool is_top_or_left = to.y < from.y || (to.y == from.y && to.x > from.x);
    if (side(from, to, point) < (is_top_or_left ? 0 : 1)) return false;
  }
  return true;
}

/// The pixels from `first` up to `end`, along one axis.
struct Span {
  int32_t first;
  int32_t end;

  bool contains(int32_t pixel) const { return pixel >= first && pixel < end; }
  Span narrowed(int64_t a, int64_t b, int64_t c) const {
    return {std::max(first, static_cast<int32_t>(std::min({a, b, c}) / kSubpixels)),
            std::min(end, static_cast<int32_t>(std::max({a, b, c}) / kSubpixels + 1))};
  }
};

/// The pixels of the framebuffer whose centres are in the viewport, which may be flipped.
Span visible_span(double origin, double size, uint32_t framebuffer_size) {
  const auto pixel_after = [&](double edge) {
    return static_cast<int32_t>(std::fmin(std::fmax(std::ceil(edge - 0.5), 0), framebuffer_size));
  };
  return {pixel_after(std::fmin(origin, origin + size)),
          pixel_after(std::fmax(origin, origin + size))};
}

void scan(std::array<Point, 3> corners, Span columns, Span rows, std::vector<Quad>& quads) {
  const int64_t area = side(corners[0], corners[1], corners[2]);
  if (area == 0) return;
  if (area < 0) std::swap(corners[1], corners[2]);
  columns = columns.narrowed(corners[0].x, corners[1].x, corners[2].x);
  rows = rows.narrowed(corners[0].y, corners[1].y, corners[2].y);

  for (int32_t top = rows.first & ~1; top < rows.end; top += 2) {
    for (int32_t left = columns.first & ~1; left < columns.end; left += 2) {
      Quad quad{left, top};
      for (int32_t i = 0; i < 4; ++i) {
        const int32_t x = left + i % 2;
        const int32_t y = top + i / 2;
        const Point center = {x * kSubpixels + kSubpixels / 2, y * kSubpixels + kSubpixels / 2};
        if (columns.contains(x) && rows.contains(y) && covers(corners, center)) {
          quad.covered |= 1U << i;
        }
      }
      if (quad.covered != 0) quads.push_back(quad);
    }
  }
}

}  // namespace

Triangle::Triangle(const std::array<ClipPosition, 3>& positions, const DrawState& state)
    : state_(state), vertices_(positions) {
  const Viewport& viewport = state.viewport;
  for (auto& [x, y, z, w] : vertices_) {
    x = (x + w) * viewport.width / 2 + viewport.x * w;
    y = (y + w) * viewport.height / 2 + viewport.y * w;
  }
  for (unsigned i = 0; i < 3; ++i) {
    const ClipPosition& a = vertices_[(i + 1) % 3];
    const ClipPosition& b = vertices_[(i + 2) % 3];
    planes_[i] = {a[1] * b[3] - a[3] * b[1], a[3] * b[0] - a[0] * b[3], a[0] * b[1] - a[1] * b[0]};
    determinant_ += planes_[i][2] * vertices_[i][3];
  }
}

void Triangle::find_covered_quads(std::vector<Quad>& quads) const {
  quads.clear();
  if (determinant_ == 0 || !std::isfinite(determinant_)) return;
  Polygon polygon(vertices_.begin(), vertices_.end());
  if (!state_.depth.clamp) {
    clip(polygon, {0, 0, 1, 0});
    clip(polygon, {0, 0, -1, 1});
  }
  for (const double sign : {1, -1}) {
    clip(polygon, {sign, 0, 0, kGuardBand});
    clip(polygon, {0, sign, 0, kGuardBand});
  }

  const Viewport& viewport = state_.viewport;
  const Span columns = visible_span(viewport.x, viewport.width, state_.width);
  const Span rows = visible_span(viewport.y, viewport.height, state_.height);
  for (size_t i = 2; i < polygon.size(); ++i) {
    scan({snap(polygon[0]), snap(polygon[i - 1]), snap(polygon[i])}, columns, rows, quads);
  }
}

Barycentrics Triangle::at(double x, double y) const {
  Barycentrics result;
  double depth = 0;
  for (unsigned i = 0; i < 3; ++i) {
    const double over_w = (planes_[i][0] * x + planes_[i][1] * y + planes_[i][2]) / determinant_;
    result.perspective[i] = over_w;
    result.linear[i] = over_w * vertices_[i][3];
    result.inverse_w += over_w;
    depth += over_w * vertices_[i][2];
  }
  for (double& weight : result.perspective) weight /= result.inverse_w;
  const Viewport& viewport = state_.viewport;
  result.depth = viewport.min_depth + depth * (viewport.max_depth - viewport.min_depth);
  return result;
}

}  // namespace nirvana::exec
