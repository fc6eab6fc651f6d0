#include "exec/graphics/draw.h"

#include "exec/graphics/fragment_stage.h"
#include "exec/graphics/vertex_stage.h"

namespace nirvana::exec {
namespace {

/// The first is the provoking vertex, which gives flat inputs their value.
std::array<uint32_t, 3> corners_of(Topology topology, uint32_t triangle) {
  const uint32_t odd = triangle % 2;
  switch (topology) {
    case Topology::triangle_strip: return {triangle, triangle + 1 + odd, triangle + 2 - odd};
    case Topology::triangle_fan: return {triangle + 1, triangle + 2, 0};
    case Topology::triangle_list: break;
  }
  return {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
}

uint32_t triangle_count(Topology topology, uint32_t vertices) {
  if (vertices < 3) return 0;
  return topology == Topology::triangle_list ? vertices / 3 : vertices - 2;
}

}  // namespace

void draw(const Program& vertex_shader, const Program& fragment_shader, const Resources& resources,
          const DrawState& state, const RunOptions& options) {
  RunOptions vertex_options = options;
  vertex_options.traced.reset();
  VertexStage vertices(vertex_shader, resources, state, vertex_options);
  FragmentStage fragments(fragment_shader, resources, state, options, vertices);
  for (uint32_t instance = 0; instance < state.range.instance_count; ++instance) {
    vertices.shade(instance);
    for (uint32_t i = 0; i < triangle_count(state.topology, state.range.count); ++i) {
      fragments.add_triangle(corners_of(state.topology, i), i);
    }
  }
  fragments.flush();
}

}  // namespace nirvana::exec
