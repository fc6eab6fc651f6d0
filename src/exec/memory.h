// Memory at run time. Every access is checked against its bounds: outside them a load gives zero,
// and a store is dropped.
#pragma once

#include <cstdint>

#include "exec/code.h"

namespace nirvana::exec {

enum class Space : uint8_t {
  private_,  ///< The variables and scratch memory of an invocation.
  input,
  output,
  shared,
  push_constant,
  constant,
  buffer,   ///< The base is a descriptor's handle.
  global,   ///< The base is the high word of an address, and the offset its low word.
  generic,  ///< As global, but the address has a PointerTag.
  // These two exist only in the compiler.
  descriptors,   ///< The base is a handle, and offsets count elements.
  system_value,  ///< One that is computed, not stored.
};

/// Whether the base and the offset are the two words of one address.
constexpr bool is_addressed(Space space) {
  return space == Space::global || space == Space::generic;
}

/// The closure of a step that accesses memory. Its sources are a base, an offset, and the values.
struct MemoryAccess {
  Space space = Space::private_;
  /// 1, 2 or 4. An atomic operation may also take 8.
  uint8_t bytes = 4;
  /// False for a load whose result nothing reads, which may be uninitialized.
  bool is_used = true;
  /// The word may end past the end of its memory, and then only the bytes inside count.
  bool is_padded = false;
  AtomicOp atomic_op = AtomicOp::iadd;
  /// Is added to the offset.
  uint32_t displacement = 0;
  /// The offsets of the variable, if that is known.
  uint32_t begin = 0;
  uint32_t end = UINT32_MAX;
};

void run_load(Batch& batch, const Step& step);
void run_store(Batch& batch, const Step& step);
/// Takes the value, then the one to compare with.
void run_atomic(Batch& batch, const Step& step);

/// The closure of a copy. Its sources are the base and offset of each side, then the size.
struct MemoryCopy {
  MemoryAccess to;
  MemoryAccess from;
};
void run_copy(Batch& batch, const Step& step);

}  // namespace nirvana::exec
