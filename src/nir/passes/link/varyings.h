// What one stage does with its side of an interface.
#pragma once

#include <cstdint>
#include <vector>

#include "nirvana/shader.h"

namespace nirvana {

/// A load, an interpolation or a store of a scalar or a vector at a known place.
struct VaryingAccess {
  Intrinsic* intrinsic;
  /// Four times the location of its first component, plus that component.
  int64_t first_component;
};

/// An input or an output that has a location.
struct Varying {
  Variable* variable;
  bool is_patch = false;
  int64_t first_location = INT64_MAX;
  int64_t end_location = 0;
  /// Every deref of it, each before its parent.
  std::vector<Deref*> derefs = {};
  bool is_read = false;
  /// Whether its components can go their own ways. Only then is `accesses` complete.
  bool is_splittable = false;
  std::vector<VaryingAccess> accesses = {};

  /// Whether transform feedback captures it.
  bool is_captured() const;
};

/// The shader must have no copies of that mode, and no pointers to it that are passed on.
std::vector<Varying> find_varyings(Shader& shader, Mode mode);

}  // namespace nirvana
