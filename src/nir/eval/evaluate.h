// ALU operations on known values. The constant folder and the executor both compute through this.
//
// A value is the bits of a component, zero-extended. In all of it, `bits` is the width of the
// operands whose type has none; for an operation without such operands it is ignored.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "nir/eval/alu_functions.h"
#include "nirvana/opcode_info.h"

namespace nirvana {

class Alu;

using Components = std::array<uint64_t, kMaxComponents>;

/// The sources are already swizzled. `components` counts those of the result.
Components evaluate(Op op, unsigned components, unsigned bits, std::span<const Components> sources,
                    FloatControls controls = FloatControls::none);

/// The result of an instruction whose sources are all constants, under its shader's float controls.
std::optional<Components> fold(const Alu& alu);

/// The `bits` of an instruction.
unsigned unsized_bits(const Alu& alu);

/// One operation at one width, ready to be applied many times.
class AluEvaluator {
 public:
  /// The most components that the sources of an operation have together.
  static constexpr unsigned kMaxInputs = 2 * kMaxComponents;

  /// Throws an Error if the operation has no form of that width.
  AluEvaluator(Op op, unsigned bits, FloatControls controls = FloatControls::none);

  /// Computes one component, or all of an operation with fixed sizes. The inputs are the
  /// components of each source in turn.
  void operator()(const uint64_t* inputs, uint64_t* outputs) const {
    if (needs_adjustments_) return apply_with_adjustments(inputs, outputs);
    function_(inputs, outputs);
  }
  /// For an operation on two scalars.
  uint64_t operator()(uint64_t a, uint64_t b) const {
    const uint64_t inputs[] = {a, b};
    uint64_t result = 0;
    (*this)(inputs, &result);
    return result;
  }

  const OpInfo& info() const { return *info_; }
  unsigned width_of(const OpInfo::Port& port) const {
    return bits_of(port.type) != 0 ? bits_of(port.type) : bits_;
  }
  static unsigned size_of(const OpInfo::Port& port) {
    return port.components != 0 ? port.components : 1;
  }
  /// Whether the float controls make it differ from the processor's default arithmetic.
  bool is_controlled() const { return flushes_ || unpacks_flushed_halves_ || toward_zero_; }

 private:
  bool flushes(const OpInfo::Port& port) const;
  void apply_with_adjustments(const uint64_t* inputs, uint64_t* outputs) const;

  const OpInfo* info_;
  AluFunction function_;
  FloatControls controls_;
  uint8_t bits_;
  bool flushes_ = false;
  bool unpacks_flushed_halves_ = false;
  bool toward_zero_ = false;
  bool needs_adjustments_ = false;
};

}  // namespace nirvana
