// What the translator refuses to go past. None is below the limits of the SPIR-V specification's
// section 2.17, "Universal Limits".
#pragma once

#include <cstddef>
#include <cstdint>

namespace nirvana::spirv {

inline constexpr size_t kMaxModuleBytes = size_t{256} << 20;
inline constexpr uint32_t kMaxIdBound = 4'194'303;
/// How deeply arrays and structs may be nested.
inline constexpr unsigned kMaxTypeDepth = 500;
/// Selections, switches and loops inside each other.
inline constexpr unsigned kMaxNesting = 2048;
/// The scalars and vectors that all loads, stores, copies, phis, calls and initializers of
/// aggregates in a module come to.
inline constexpr uint64_t kMaxExpansion = 4 << 20;
/// The longest row of constants that take code to compute, each an operand of the next.
inline constexpr unsigned kMaxDeferredDepth = 64;
/// How often one module may be read. It is read again when a pointer's qualifiers are found after
/// code that needs them.
inline constexpr unsigned kMaxReadings = 16;

}  // namespace nirvana::spirv
