#pragma once

#include "exec/graphics/draw_state.h"
#include "exec/run.h"

namespace nirvana::exec {

/// Draws triangles, in order, on the calling thread. RunOptions::traced names a pixel: (x, y, 0).
void draw(const Program& vertex_shader, const Program& fragment_shader, const Resources& resources,
          const DrawState& state, const RunOptions& options = {});

}  // namespace nirvana::exec
