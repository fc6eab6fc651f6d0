#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "nirvana/shader.h"

namespace nirvana {

/// Bounds on an integer, read without and with a sign. Both ends are included. A boolean is 0 or 1
/// without a sign if it has one bit.
struct IntegerRange {
  uint64_t unsigned_min;
  uint64_t unsigned_max;
  int64_t signed_min;
  int64_t signed_max;

  bool operator==(const IntegerRange&) const = default;
};

/// Bounds on a float that is not NaN. Both ends are included, and the two zeros count as one.
struct FloatRange {
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
  bool may_be_nan = true;

  bool operator==(const FloatRange&) const = default;
};

/// Finds bounds on each component of each value, from constants, arithmetic, the workgroup's size
/// and the trip counts of loops. They hold wherever the value is used: the conditions of ifs do not
/// narrow them. Float bounds allow for any rounding mode, and for flushed denormals.
///
/// It is a snapshot. Nothing is known of a value that is made later.
class NIRVANA_API ValueRanges {
 public:
  explicit ValueRanges(const Function& function);

  /// NIR's values have no types, so the caller says how it reads the bits.
  IntegerRange as_integer(const Def& value, unsigned component = 0) const;
  FloatRange as_float(const Def& value, unsigned component = 0) const;

  struct Bounds {
    IntegerRange integer;
    FloatRange real;
  };

 private:
  static constexpr uint32_t kUnknown = UINT32_MAX;

  Bounds bounds_of(const Def& value, unsigned component) const;
  Bounds bounds_of_alu(const Alu& alu, unsigned component) const;
  Bounds bounds_of_phi(const Phi& phi, unsigned component) const;

  /// By instruction: where the bounds of its components start.
  std::vector<uint32_t> starts_;
  std::vector<Bounds> bounds_;
};

}  // namespace nirvana
