// What the translator refuses to go past. None is below SPIR-V's universal limits.
#pragma once

#include <cstddef>
#include <cstdint>

namespace nirvana::spirv {

inline constexpr size_t kMaxModuleBytes = size_t{256} << 20;
inline constexpr uint32_t kMaxIdBound = 4'194'303;
/// Of arrays and structs in each other.
inline constexpr unsigned kMaxTypeDepth = 500;
/// Selections, switches and loops inside each other.
inline constexpr unsigned kMaxNesting = 2048;
/// The scalars and vectors that all loads, stores, copies, phis, calls and initializers of
/// aggregates in a module come to.
inline constexpr uint64_t kMaxExpansion = 4 << 20;
/// Of constants that take code to compute, each an operand of the next.
inline constexpr unsigned kMaxDeferredDepth = 64;
/// Of one module. It is read again when a pointer's qualifiers are found after code that needs
/// them.
inline constexpr unsigned kMaxReadings = 16;

}  // namespace nirvana::spirv
