#include "nir/eval/evaluate.h"

#include <bit>
#include <cfenv>

#include "nirvana/shader.h"
#include "util/error.h"

namespace nirvana {
namespace {

/// One-bit integers borrow the functions for eight bits.
unsigned width_index(unsigned bits) { return std::bit_width(bits / 16); }

/// Takes a control for 16 bits, which those for 32 and 64 bits follow.
bool is_set(FloatControls controls, FloatControls for_half, unsigned bits) {
  return has(controls, static_cast<FloatControls>(static_cast<unsigned>(for_half)
                                                  << (width_index(bits) - 1)));
}

unsigned mantissa_bits(unsigned bits) { return bits == 16 ? 10 : bits == 32 ? 23 : 52; }

uint64_t flush_denormal(uint64_t value, unsigned bits) {
  const uint64_t magnitude = value & low_bits(bits - 1);
  return magnitude >> mantissa_bits(bits) == 0 ? value - magnitude : value;
}

/// Processors differ in the sign and the payload of a NaN that they compute, and what is folded
/// must not depend on the machine.
uint64_t with_usual_nan(uint64_t value, unsigned bits) {
  const uint64_t quiet_nan = low_bits(bits - 1) & ~low_bits(mantissa_bits(bits) - 1);
  const uint64_t infinity = low_bits(bits - 1) & ~low_bits(mantissa_bits(bits));
  return (value & low_bits(bits - 1)) > infinity ? quiet_nan : value;
}

std::span<const OpInfo::Port> inputs_of(const OpInfo& info) {
  return {info.inputs, info.input_count};
}

const OpInfo& built_in_info(Op op) {
  if (is_declared(op)) fail(ErrorKind::unsupported, "evaluating an operation of a back end's own");
  return info_of(op);
}

}  // namespace

AluEvaluator::AluEvaluator(Op op, unsigned bits, FloatControls controls)
    : info_(&built_in_info(op)), controls_(controls), bits_(bits) {
  const AluFunctions& functions = kAluFunctions[static_cast<unsigned>(op)];
  function_ = functions.by_width[width_index(bits)];
  if (!function_) fail(ErrorKind::invalid, "{} has no form of {} bits", info_->name, bits);
  needs_adjustments_ = bits == 1 || width_of(info_->output) == 1;
  if (controls == FloatControls::none) return;

  toward_zero_ = functions.follows_rounding_mode &&
                 is_set(controls, FloatControls::round_zero_fp16, width_of(info_->output));
  flushes_ = flushes(info_->output);
  for (const OpInfo::Port& port : inputs_of(*info_)) flushes_ |= flushes(port);
  unpacks_flushed_halves_ =
      op == Op::unpack_half_2x16 && has(controls, FloatControls::denorm_flush_fp16);
  needs_adjustments_ |= is_controlled();
}

bool AluEvaluator::flushes(const OpInfo::Port& port) const {
  return controls_ != FloatControls::none && unsized(port.type) == AluType::float_ &&
         is_set(controls_, FloatControls::denorm_flush_fp16, width_of(port));
}

void AluEvaluator::apply_with_adjustments(const uint64_t* inputs, uint64_t* outputs) const {
  uint64_t adjusted[kMaxInputs];
  unsigned next = 0;
  for (const OpInfo::Port& port : inputs_of(*info_)) {
    const bool is_signed_bit = width_of(port) == 1 && unsized(port.type) == AluType::int_;
    for (unsigned i = 0; i < size_of(port); ++i, ++next) {
      const uint64_t value = is_signed_bit ? -inputs[next] : inputs[next];
      adjusted[next] = flushes(port) ? flush_denormal(value, width_of(port)) : value;
    }
  }
  if (unpacks_flushed_halves_) {
    adjusted[0] =
        flush_denormal(inputs[0] >> 16, 16) << 16 | flush_denormal(inputs[0] & 0xffff, 16);
  }

  // The compiler cannot see into the function, so it cannot move arithmetic out of this mode.
  if (toward_zero_) std::fesetround(FE_TOWARDZERO);
  function_(adjusted, outputs);
  if (toward_zero_) std::fesetround(FE_TONEAREST);

  const unsigned bits = width_of(info_->output);
  for (uint64_t& output : std::span(outputs, size_of(info_->output))) {
    if (bits == 1) output &= 1;
    if (flushes(info_->output)) output = flush_denormal(output, bits);
  }
}

Components evaluate(Op op, unsigned components, unsigned bits, std::span<const Components> sources,
                    FloatControls controls) {
  const AluEvaluator evaluator(op, bits, controls);
  const OpInfo& info = evaluator.info();
  Components result{};
  for (unsigned first = 0; first < components; first += AluEvaluator::size_of(info.output)) {
    uint64_t inputs[AluEvaluator::kMaxInputs];
    uint64_t* next = inputs;
    for (unsigned source = 0; source < info.input_count; ++source) {
      for (unsigned i = 0; i < AluEvaluator::size_of(info.inputs[source]); ++i) {
        *next++ = sources[source][first + i];
      }
    }
    evaluator(inputs, &result[first]);
  }
  if (unsized(info.output.type) == AluType::float_ && op != Op::fneg && op != Op::fabs) {
    for (uint64_t& value : std::span(result).first(components)) {
      value = with_usual_nan(value, evaluator.width_of(info.output));
    }
  }
  return result;
}

unsigned unsized_bits(const Alu& alu) {
  const OpInfo& info = alu.info();
  for (unsigned i = 0; i < info.input_count; ++i) {
    if (bits_of(info.inputs[i].type) == 0) return alu.src(i)->bits();
  }
  return alu.def()->bits();
}

std::optional<Components> fold(const Alu& alu) {
  if (is_declared(alu.op())) return std::nullopt;
  for (const Src& source : alu.srcs()) {
    if (!source.def()->as<LoadConst>()) return std::nullopt;
  }
  Components sources[kMaxComponents];
  for (unsigned i = 0; i < alu.srcs().size(); ++i) {
    const ConstOperand operand = alu.operand(i);
    const std::span<const uint64_t> values = operand.def()->as<LoadConst>()->values();
    for (unsigned c = 0; c < operand.components(); ++c)
      sources[i][c] = values[operand.swizzle()[c]];
  }
  return evaluate(alu.op(), alu.def()->components(), unsized_bits(alu),
                  {sources, alu.srcs().size()},
                  alu.block()->function()->shader().info().float_controls);
}

}  // namespace nirvana
