#pragma once

#include "nirvana/dominator_tree.h"

namespace nirvana {
class Function;
}

namespace nirvana::spirv {

/// The place where an id is defined, as far as its uses need to know it.
struct BlockScope {
  /// Null for the module's own scope.
  const Function* function = nullptr;
  /// Which of the function's SPIR-V blocks it dominates.
  DominatedRange dominated;
  /// Whether its NIR is sure to have run before the code that is now being emitted. That holds
  /// until the if or loop that it was emitted into is closed.
  bool is_open = false;
};

}  // namespace nirvana::spirv
