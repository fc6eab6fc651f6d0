// The back-end passes on memory.
#pragma once

#include <cstdint>

#include "nirvana/pass.h"

namespace nirvana {

/// The memory whose layout and place the compiler chooses. Of `uniform`, that is a kernel's
/// arguments; of `constant` and `global`, its variables.
inline constexpr Mode kPlacedModes = Mode::function_temp | Mode::shader_temp | Mode::shared |
                                     Mode::task_payload | Mode::constant | Mode::global |
                                     Mode::uniform;
/// All that lower_explicit_io takes.
inline constexpr Mode kAddressedModes = kPlacedModes | Mode::ubo | Mode::ssbo | Mode::push_const;

/// Makes a workgroup wait until all that it has written to shared memory can be read.
inline constexpr Indices kSharedMemoryBarrier = {
    .execution_scope = Scope::workgroup,
    .memory_modes = Mode::shared,
    .memory_scope = Scope::workgroup,
    .memory_semantics = Semantics::acquire | Semantics::release};

/// Gives a layout to the variables and casts that have none, and to each variable its place, in
/// VariableData::offset. Adds to the shader's sizes. What holds an opaque object is left out.
bool lower_vars_to_explicit_types(Shader& shader, Mode modes, LayoutRule rule);

/// Turns derefs into addresses, and accesses through them into the intrinsics of their memory. A
/// pointer's shape tells its AddressFormat. It first places variables, and lowers copies and
/// initializers. Where an instruction needs a deref, it gets a cast of the address.
///
/// Bounds are checked for the modes in `robust`, for a robust access, and in bounded_global64.
bool lower_explicit_io(Shader& shader, Mode modes, Mode robust = Mode::none);

/// Checks the bounds of each load_ubo, load_ssbo, store_ssbo and atomic that is robust or of those
/// modes. Outside them a component reads as zero, and is not written.
bool lower_robust_access(Function& function, Mode modes);

/// Turns each memcpy_deref into a loop of loads and stores.
bool lower_memcpy(Function& function);

/// Replaces an access with computed indices by a tree of ifs over constant ones, if it can reach
/// no more than `most_elements` places.
bool lower_indirect_derefs(Function& function, Mode modes, uint32_t most_elements);
/// The same for one access, and for the array steps that `is_wanted` accepts.
Rewrite branch_on_indices(Builder& b, Intrinsic& access, bool (*is_wanted)(const Deref& step),
                          uint32_t most_elements);

/// What one load or store of a target can do. Its components must be aligned to their width.
struct AccessSizes {
  Mode modes = Mode::none;
  uint32_t least_bits = 8;
  uint32_t most_bits = 32;
  uint32_t most_components = 4;
};

/// Splits and merges the components of loads and stores until they have such sizes, and no write
/// mask. A store below the least width changes its word by atomics, and so no neighbour.
bool lower_mem_access_bit_sizes(Shader& shader, const AccessSizes& sizes);

}  // namespace nirvana
