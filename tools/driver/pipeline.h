#pragma once

#include <vector>

#include "driver/structures.h"
#include "exec/program.h"

struct VkPipeline_T {
  /// The part of the program's table of descriptors that one binding fills.
  struct Range {
    nirvana::exec::BindingPoint point;
    uint32_t first = 0;
    uint32_t count = 0;
  };

  nirvana::exec::Program program;
  /// For the bindings that the code uses, in the table's order.
  std::vector<Range> ranges;
};
