#pragma once

#include <cstddef>

#include "nirvana/arena.h"

namespace nirvana {

/// Memory for the tables of one job, such as a pass. It starts on the stack, which is enough for
/// most shaders.
class Scratch : public Arena {
 public:
  Scratch() : Arena(buffer_) { set_limit(kLimit); }

 private:
  static constexpr size_t kLimit = size_t{80} << 20;

  alignas(kAlignment) std::byte buffer_[16 << 10];
};

}  // namespace nirvana
