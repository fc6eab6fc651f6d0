// Where divergence starts: what each instruction does to it, apart from control flow.
#pragma once

#include <cstdint>

#include "nirvana/shader.h"

namespace nirvana {

enum class Uniformity : uint8_t {
  always,           ///< The result is uniform whatever the sources are.
  follows_sources,  ///< It is uniform if all sources are.
  follows_index,    ///< It is uniform if the second source is, which picks an invocation.
  never,
};

Uniformity uniformity_of(const Instr& instr, Scope scope);

}  // namespace nirvana
