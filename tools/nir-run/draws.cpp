#include "nir-run/draws.h"

#include <algorithm>

namespace nirvana::script {
namespace {

exec::DrawState framebuffer_state(Script& script, const Pipeline& pipeline) {
  exec::DrawState state{
      .width = pipeline.width, .height = pipeline.height, .depth = pipeline.depth};
  state.viewport = pipeline.viewport.value_or(exec::Viewport{
      .width = static_cast<float>(pipeline.width), .height = static_cast<float>(pipeline.height)});
  for (const auto& [location, buffer, level] : pipeline.color_attachments) {
    state.color_targets.push_back({location, script.buffers[buffer].image().from_level(level)});
  }
  if (pipeline.depth_attachment) {
    state.depth_target = script.buffers[*pipeline.depth_attachment].image();
  }
  return state;
}

/// Fills the first layer of the first level.
void fill(const exec::ImageView& image, const Texel& texel) {
  std::array<std::byte, sizeof(Texel)> encoded{};
  encode_texel(*image.format, texel, encoded.data());
  for (size_t i = 0; i < size_t{image.width} * image.height; ++i) {
    std::copy_n(encoded.begin(), image.format->size, &image.memory[i * image.format->size]);
  }
}

std::vector<uint32_t> read_indices(const Buffer& buffer) {
  std::vector<uint32_t> indices;
  for (size_t i = 0; i < buffer.number_count(); ++i) {
    const Scalar scalar = buffer.type.scalar_at(i);
    if (scalar.kind == ScalarKind::real) {
      fail(ErrorKind::invalid, "the indices in {} are no integers", buffer.name);
    }
    indices.push_back(static_cast<uint32_t>(scalar.load(buffer.bytes.data()).integer));
  }
  return indices;
}

}  // namespace

void clear_attachments(Script& script, const Pipeline& pipeline, const ClearValues& values) {
  const exec::DrawState state = framebuffer_state(script, pipeline);
  // Amber clears with floats whatever the format, so an integer channel gets a float's bits.
  Texel color;
  std::transform(values.color.begin(), values.color.end(), color.begin(), texel_bits);
  for (const exec::ColorTarget& target : state.color_targets) fill(target.image, color);
  if (state.depth_target) fill(*state.depth_target, {texel_bits(values.depth), values.stencil});
}

exec::DrawState array_draw(Script& script, const DrawArray& draw) {
  const Pipeline& pipeline = script.pipelines[draw.pipeline];
  exec::DrawState state = framebuffer_state(script, pipeline);
  state.topology = draw.topology;
  state.range = draw.range;
  for (const VertexData& data : pipeline.vertex_data) {
    const std::span<const std::byte> bytes = script.buffers[data.buffer].bytes;
    state.attributes.push_back({data.location, data.format,
                                bytes.subspan(std::min<size_t>(data.offset, bytes.size())),
                                data.stride, data.per_instance});
  }
  if (draw.indexed) state.indices = read_indices(script.buffers[pipeline.index_data.value()]);
  return state;
}

std::vector<float> rectangle_vertices(const Pipeline& pipeline, const DrawRectangle& draw) {
  using Corners = std::vector<std::array<uint32_t, 2>>;
  const Corners corners = draw.cells ? Corners{{1, 1}, {0, 1}, {0, 0}, {0, 0}, {1, 0}, {1, 1}}
                                     : Corners{{0, 1}, {0, 0}, {1, 1}, {1, 0}};
  const auto [columns, rows] = draw.cells.value_or(std::array{1U, 1U});
  const auto to_clip_space = [](double pixel, uint32_t size) {
    return static_cast<float>(pixel / size * 2 - 1);
  };
  std::vector<float> vertices;
  for (uint32_t row = 0; row < rows; ++row) {
    for (uint32_t column = 0; column < columns; ++column) {
      for (const auto& [right, down] : corners) {
        const double x = draw.x + double{draw.width} * (column + right) / columns;
        const double y = draw.y + double{draw.height} * (row + down) / rows;
        vertices.push_back(to_clip_space(x, pipeline.width));
        vertices.push_back(to_clip_space(y, pipeline.height));
      }
    }
  }
  return vertices;
}

exec::DrawState rectangle_draw(Script& script, const DrawRectangle& draw,
                               std::span<const float> vertices) {
  exec::DrawState state = framebuffer_state(script, script.pipelines[draw.pipeline]);
  state.topology = draw.cells ? exec::Topology::triangle_list : exec::Topology::triangle_strip;
  state.range.count = static_cast<uint32_t>(vertices.size() / 2);
  const TexelFormat* format = find_texel_format("R32G32_SFLOAT");
  state.attributes.push_back({0, format, std::as_bytes(vertices), format->size});
  return state;
}

}  // namespace nirvana::script
