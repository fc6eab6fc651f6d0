#pragma once

#include <cstdint>
#include <span>

namespace nirvana::driver {

/// The linker's hash of the driver's library. The compiler is linked into that library, so the
/// hash changes whenever the compiler does.
std::span<const uint8_t> build_id();

}  // namespace nirvana::driver
