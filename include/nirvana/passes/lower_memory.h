// The passes that take memory access from derefs to the offsets and sizes that a target has.
#pragma once

#include <cstdint>

#include "nirvana/passes/variables.h"

namespace nirvana {

/// The payload that a ray-tracing shader was called with, and the attributes of a hit. The shaders
/// that share one declare the same type, and so agree on its layout.
inline constexpr Mode kRayModes = Mode::shader_call_data | Mode::ray_hit_attrib;
inline constexpr Mode kHeapModes = Mode::resource_heap | Mode::sampler_heap;
/// The memory whose layout and place the compiler chooses. Of `uniform`, that is a kernel's
/// arguments; of `constant` and `global`, a kernel's variables.
inline constexpr Mode kPlacedModes = kTemporaryModes | Mode::shared | Mode::task_payload |
                                     Mode::constant | Mode::global | Mode::uniform | kRayModes;
/// The memory that has byte offsets or addresses: all that lower_explicit_io takes.
inline constexpr Mode kAddressedModes =
    kPlacedModes | Mode::ubo | Mode::ssbo | Mode::push_const | kHeapModes;

struct LowerVarsToExplicitTypesOptions {
  Mode modes = kPlacedModes;
  /// Whether a vector is aligned to its component, and not to its size.
  bool scalar = false;
};

/// Gives a layout to the variables and casts that have none, and to each variable its place, in
/// VariableData::offset. It adds to the shader's sizes. What holds an opaque object is left out.
NIRVANA_API bool lower_vars_to_explicit_types(Shader& shader,
                                              const LowerVarsToExplicitTypesOptions& options = {});

struct LowerExplicitIoOptions {
  Mode modes = kAddressedModes;
  /// The buffers whose bounds are always checked. They are also checked for an access that is
  /// marked robust, and in an address format that has a size.
  Mode robust = Mode::none;
};

/// Turns derefs into addresses, and accesses through them into the intrinsics of their memory. It
/// first places variables, and lowers copies and initializers. An instruction that needs a deref
/// gets a cast of the address.
NIRVANA_API bool lower_explicit_io(Shader& shader, const LowerExplicitIoOptions& options = {});

struct LowerRobustAccessOptions {
  /// An access that is marked robust is checked in any mode.
  Mode modes = Mode::ubo | Mode::ssbo;
  InstrFilter filter = {};
};

/// Checks the bounds of each load_ubo, load_ssbo, store_ssbo and atomic. Outside them a component
/// reads as zero, and is not written.
NIRVANA_API bool lower_robust_access(Shader& shader, const LowerRobustAccessOptions& options = {});

/// Turns each memcpy_deref into a loop of loads and stores.
NIRVANA_API bool lower_memcpy(Shader& shader, const FilterOptions& options = {});

struct LowerIndirectDerefsOptions {
  Mode modes = kTemporaryModes;
  /// An access that can reach more places stays.
  uint32_t max_elements = 64;
  /// It is asked about the load, the store or the copy.
  InstrFilter filter = {};
};

/// Replaces an access with computed indices by a tree of ifs over accesses with constant ones.
NIRVANA_API bool lower_indirect_derefs(Shader& shader,
                                       const LowerIndirectDerefsOptions& options = {});

/// What one load or store of a target can do. Its components must be aligned to their width.
struct LowerMemAccessBitSizesOptions {
  Mode modes = kAddressedModes;
  /// The narrowest component: 8 or 32.
  uint32_t min_bits = 8;
  /// The widest component: 32 or 64.
  uint32_t max_bits = 32;
  uint32_t max_components = 4;
  InstrFilter filter = {};
};

/// Splits and merges the components of loads and stores until they have such sizes, and no write
/// mask. A store below the least width changes its word by atomics, so it harms no neighbour.
NIRVANA_API bool lower_mem_access_bit_sizes(Shader& shader,
                                            const LowerMemAccessBitSizesOptions& options = {});

}  // namespace nirvana
