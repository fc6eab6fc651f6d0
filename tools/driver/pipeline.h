#pragma once

#include <optional>
#include <vector>

#include "driver/fixed_state.h"
#include "driver/structures.h"
#include "exec/program.h"

struct VkPipeline_T {
  /// The part of the programs' table of descriptors that one binding fills.
  struct Range {
    nirvana::exec::BindingPoint point;
    uint32_t first = 0;
    uint32_t count = 0;
  };

  /// With 64-bit indexing, a pointer into a storage buffer is an address. Each descriptor of the
  /// table has a window of addresses, above those of the host, and its buffer lies at the start of
  /// it. The rest of the window is out of bounds, which keeps the access robust.
  static constexpr uint64_t kFirstWindow = uint64_t{1} << 58;
  static constexpr uint64_t kWindowBytes = uint64_t{1} << 39;

  /// A compute shader, or a vertex and a fragment shader.
  std::vector<nirvana::exec::Program> programs;
  std::optional<nirvana::driver::FixedState> fixed;
  /// For the bindings that the code uses, in the table's order.
  std::vector<Range> ranges;
  bool has_windows = false;
};
