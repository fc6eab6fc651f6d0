#pragma once

#include <cstdint>

#include "nirvana/records.h"
#include "nirvana/shape.h"

namespace nirvana {

/// The fields of an IEEE 754 float of 16, 32 or 64 bits.
struct FloatLayout {
  constexpr explicit FloatLayout(unsigned width)
      : bits(width),
        mantissa_bits(width == 16   ? 10
                      : width == 32 ? 23
                                    : 52) {}

  /// The bias is also the greatest exponent.
  constexpr int bias() const { return (1 << (bits - mantissa_bits - 2)) - 1; }
  constexpr uint64_t sign_mask() const { return uint64_t{1} << (bits - 1); }
  constexpr uint64_t magnitude_mask() const { return sign_mask() - 1; }
  constexpr uint64_t mantissa_mask() const { return low_bits(mantissa_bits); }
  /// This is also the mask of the exponent.
  constexpr uint64_t infinity() const { return magnitude_mask() & ~mantissa_mask(); }

  bool is_flushed(const ShaderInfo& info) const {
    using enum FloatControls;
    return has(info.float_controls, pick(denorm_flush_fp16, denorm_flush_fp32, denorm_flush_fp64));
  }
  bool rounds_toward_zero(const ShaderInfo& info) const {
    using enum FloatControls;
    return has(info.float_controls, pick(round_zero_fp16, round_zero_fp32, round_zero_fp64));
  }

  unsigned bits;
  unsigned mantissa_bits;

 private:
  FloatControls pick(FloatControls half, FloatControls single, FloatControls wide) const {
    return bits == 16 ? half : bits == 32 ? single : wide;
  }
};

}  // namespace nirvana
