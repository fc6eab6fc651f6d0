#pragma once

#include <vector>

#include "nirvana/passes/common.h"
#include "nirvana/specialization.h"

namespace nirvana {

struct SpecializeOptions {
  std::vector<Specialization> values;
  /// Whether the open constants that `values` leaves out get their defaults. Otherwise they stay
  /// open.
  bool defaults = false;
};

/// Sets specialization constants that the translator has left open, in the code and in the
/// workgroup size. It folds nothing, so `optimize` should follow. A value for a constant that is no
/// longer open is an error, since the code can no longer take it.
NIRVANA_API bool specialize(Shader& shader, const SpecializeOptions& options);

}  // namespace nirvana
