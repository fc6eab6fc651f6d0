// Mesa numbers built-ins and the locations of a shader's own inputs and outputs in one range.
#pragma once

#include "mesa.h"
#include "nirvana/variable.h"

namespace nirvana::mesa {

struct Place {
  nir_variable_mode mode;
  int location;
};

/// Of an input, an output or a system value, or of a member of one.
Place place_of(const VariableData& data, Mode mode, Stage stage);

}  // namespace nirvana::mesa
