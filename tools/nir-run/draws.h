// From a script's graphics commands to the rasterizer's terms.
#pragma once

#include <span>
#include <vector>

#include "exec/graphics/draw_state.h"
#include "nir-run/script/script.h"

namespace nirvana::script {

struct ClearValues {
  std::array<float, 4> color{};
  float depth = 1;
  uint32_t stencil = 0;
};

void clear_attachments(Script& script, const Pipeline& pipeline, const ClearValues& values);

exec::DrawState array_draw(Script& script, const DrawArray& draw);

/// x and y of each vertex.
std::vector<float> rectangle_vertices(const Pipeline& pipeline, const DrawRectangle& draw);
exec::DrawState rectangle_draw(Script& script, const DrawRectangle& draw,
                               std::span<const float> vertices);

}  // namespace nirvana::script
