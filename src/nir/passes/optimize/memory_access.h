// What an instruction does to memory, and whether two accesses can touch the same bytes.
#pragma once

#include <cstdint>
#include <optional>

#include "nirvana/shader.h"

namespace nirvana {

/// An address may point into any storage buffer, and a texel buffer may be a view of one.
inline constexpr Mode kDeviceMemory = Mode::ssbo | Mode::global | Mode::image;
/// The invocations of a workgroup see each other's writes to this memory without any decoration
/// (GLSL 4.60, section 4.3.8, "Shared Variables").
inline constexpr Mode kWorkgroupMemory = Mode::shared | Mode::task_payload;
/// An access with one of these flags takes part in communication between invocations.
inline constexpr Access kOrderedAccess = Access::volatile_ | Access::coherent | Access::atomic;

/// A byte offset or an address, as a value plus a constant.
struct SplitOffset {
  /// Null if the whole offset is constant.
  Def* base = nullptr;
  uint64_t constant = 0;
};
SplitOffset split_offset(Def& offset);

/// The descriptor set and the binding, as one number, that a buffer's index, descriptor or deref
/// comes from. Empty if that is not known.
std::optional<uint64_t> binding_of(const Def& buffer);
inline uint64_t binding_key(uint32_t set, uint32_t binding) {
  return uint64_t{set} << 32 | binding;
}

/// What a load or a store reaches: a deref, or some bytes at an offset or an address.
struct Location {
  Mode modes = Mode::none;
  /// Whether no other binding leads to the same memory.
  bool is_restrict = false;
  /// The variable that it is a part of, if no other variable shares that memory.
  const Variable* variable = nullptr;
  /// Where there is no such variable: the deref at which the path starts, or the buffer's index.
  const Def* root = nullptr;

  /// Null for bytes.
  const Deref* deref = nullptr;
  /// The steps from the root to the deref.
  uint32_t depth = 0;

  uint32_t size = 0;
  SplitOffset offset;
  /// Offsets wrap around at this width.
  uint8_t offset_bits = 0;
};

enum class Overlap : uint8_t { none, possible, same };

Overlap compare(const Location& a, const Location& b);

struct MemoryAccess {
  enum class Kind : uint8_t {
    none,        ///< It neither writes, nor reads what anything writes.
    load,        ///< Of one scalar or vector, by deref, offset or address.
    store,       ///< Likewise.
    reads_any,   ///< It may read any memory of `modes`.
    writes_any,  ///< It may also write that, or make other invocations' writes to it visible.
  };

  /// Of an intrinsic or a call.
  explicit MemoryAccess(Instr& instr);

  bool is_load_or_store() const { return address != nullptr; }

  Kind kind = Kind::none;
  Mode modes = Mode::none;

  // The rest is only for loads and stores.

  Location location() const;
  bool is_whole() const { return mask == low_bits(value->components()); }

  Intrinsic* intrinsic = nullptr;
  Access access = Access::none;
  /// The deref, the offset or the address.
  Def* address = nullptr;
  /// The value that is loaded or stored, and the components of it that are.
  Def* value = nullptr;
  uint32_t mask = 0;
};

}  // namespace nirvana
