// What each ALU operation makes of the ranges of its operands.
#pragma once

#include <span>

#include "nirvana/analysis/value_ranges.h"

namespace nirvana {

IntegerRange unsigned_range(uint64_t min, uint64_t max, unsigned bits);
IntegerRange signed_range(int64_t min, int64_t max, unsigned bits);
inline IntegerRange any_integer(unsigned bits) { return unsigned_range(0, low_bits(bits), bits); }

/// Returns the narrowest range that holds both.
IntegerRange hull(const IntegerRange& a, const IntegerRange& b);
FloatRange hull(const FloatRange& a, const FloatRange& b);

IntegerRange range_of_sum(const IntegerRange& a, const IntegerRange& b, unsigned bits);
IntegerRange range_of_product(const IntegerRange& a, const IntegerRange& b, unsigned bits);

/// These two take one component of each operand of an operation that works on each component.
IntegerRange integer_range_of(const Alu& alu, std::span<const ValueRanges::Bounds> operands);
FloatRange float_range_of(const Alu& alu, std::span<const ValueRanges::Bounds> operands);

}  // namespace nirvana
