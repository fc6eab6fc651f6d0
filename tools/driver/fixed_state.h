#pragma once

#include <vector>

#include "driver/structures.h"
#include "exec/graphics/draw_state.h"

namespace nirvana::driver {

/// What a graphics pipeline says besides its shaders, as far as the executor's rasterizer has it.
struct FixedState {
  /// Throws an Error that names what the rasterizer lacks.
  explicit FixedState(const VkGraphicsPipelineCreateInfo& info);

  /// Its size is the scissor's. It has no attributes and no targets.
  exec::DrawState draw;
  bool is_clockwise = false;
  std::vector<VkVertexInputBindingDescription> bindings;
  std::vector<VkVertexInputAttributeDescription> attributes;
};

}  // namespace nirvana::driver
