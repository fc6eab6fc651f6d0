#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "exec/graphics/image.h"

namespace nirvana::exec {

enum class Topology : uint8_t { triangle_list, triangle_strip, triangle_fan };

struct Viewport {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;
  float min_depth = 0;
  float max_depth = 1;
};

struct DepthState {
  bool test = false;
  bool write = false;  ///< As in Vulkan, only together with the test.
  bool clamp = false;  ///< Clamps depth in place of clipping at the near and far planes.
  CompareOp compare_op = CompareOp::less;
};

struct VertexAttribute {
  uint32_t location = 0;
  const TexelFormat* format = nullptr;
  std::span<const std::byte> memory;  ///< Past its end, an attribute has zero bits.
  uint32_t stride = 0;
  bool per_instance = false;
};

struct ColorTarget {
  uint32_t location = 0;
  ImageView image;
};

/// Which vertices a draw takes. If there are indices, `first` and `count` are about those.
struct DrawRange {
  uint32_t first = 0;
  uint32_t count = 0;
  uint32_t first_instance = 0;
  uint32_t instance_count = 1;
};

/// Everything about a draw but its shaders and their resources. Counter-clockwise triangles face
/// the front, and none is culled.
struct DrawState {
  Topology topology = Topology::triangle_list;
  DrawRange range;
  std::vector<VertexAttribute> attributes;  ///< One that is missing is (0, 0, 0, 1).
  std::optional<std::vector<uint32_t>> indices;

  uint32_t width = 0;  ///< Of the framebuffer.
  uint32_t height = 0;
  Viewport viewport;
  DepthState depth;
  std::vector<ColorTarget> color_targets;
  std::optional<ImageView> depth_target;
};

}  // namespace nirvana::exec
