// The parts of the lowerings on memory that other passes build on.
#pragma once

#include <cstdint>

#include "nir/offset_access.h"
#include "nirvana/pass.h"
#include "nirvana/passes/lower_memory.h"

namespace nirvana {

/// Makes a workgroup wait until all that it has written to shared memory can be read.
inline constexpr Indices kSharedMemoryBarrier = {
    .execution_scope = Scope::workgroup,
    .memory_modes = Mode::shared,
    .memory_scope = Scope::workgroup,
    .memory_semantics = Semantics::acquire | Semantics::release};

/// Does what lower_indirect_derefs does for one access, and for the array steps that `is_wanted`
/// accepts.
Rewrite branch_on_indices(Builder& b, Intrinsic& access, bool (*is_wanted)(const Deref& step),
                          uint32_t most_elements);

/// Emits the access again, for the components that end within `size` bytes of where `offset`
/// counts from. Returns what it loads, with zeros for the others, or null for a store.
Def* build_checked_access(Builder& b, const OffsetAccess& access, const Operand& offset,
                          const Operand& size);

}  // namespace nirvana
