#pragma once

#include <cstdint>

#include "exec/mask.h"

namespace nirvana::exec {

/// A register at run time. While all lanes have one value it is uniform: then only the first chunk
/// is stored, and an operation on uniform registers computes that chunk alone.
struct Register {
  static constexpr uint32_t kUniform = 0;
  static constexpr uint32_t kVarying = ~0U;

  bool is_uniform() const { return lane_mask == kUniform; }
  uint32_t operator[](uint32_t lane) const { return words[lane & lane_mask]; }
  uint32_t* chunk(uint32_t index) const { return words + ((index * kChunkLanes) & lane_mask); }
  /// Those that hold these lanes.
  uint64_t chunks_for(const Mask& lanes) const { return is_uniform() ? 1 : lanes.chunks(); }

  uint32_t* words;
  uint32_t lane_mask;
};

/// Reads the lanes of a value of any width, zero-extended. A narrow one has its register twice.
struct ValueReader {
  uint64_t operator[](uint32_t lane) const {
    return (low[lane] | uint64_t{high[lane]} << 32) & value_bits;
  }

  Register low;
  Register high;
  uint64_t value_bits;
};

/// The reverse.
struct ValueWriter {
  void set(uint32_t lane, uint64_t value) const {
    high[lane] = static_cast<uint32_t>(value >> 32);
    low[lane] = static_cast<uint32_t>(is_boolean ? -value : value);
  }

  uint32_t* low;
  uint32_t* high;
  bool is_boolean;
};

}  // namespace nirvana::exec
