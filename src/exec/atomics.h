#pragma once

#include <cstddef>
#include <cstdint>

#include "nirvana/enums.h"

namespace nirvana::exec {

/// What an atomic operation leaves in memory that held `old`. Values are zero-extended.
uint64_t atomic_result(AtomicOp op, unsigned bits, uint64_t old, uint64_t value, uint64_t compare);

/// Does it to memory that other threads may use, and returns the old value. A misaligned address
/// is left alone, and gives zero.
uint64_t apply_atomic(AtomicOp op, std::byte* address, unsigned bits, uint64_t value,
                      uint64_t compare);

}  // namespace nirvana::exec
