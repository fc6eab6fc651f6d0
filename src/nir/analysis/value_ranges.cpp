// One walk in the order of the text meets each value after its operands. Only the phis of a loop's
// header come before some of theirs: a counter gets its bounds from the trip count, and any other
// has none.
#include "nirvana/analysis/value_ranges.h"

#include <cmath>

#include "nir/analysis/interval_arithmetic.h"
#include "nirvana/analysis/loops.h"

namespace nirvana {
namespace {

using Bounds = ValueRanges::Bounds;

/// Vulkan's limit, which is the width of a ballot.
constexpr uint64_t kLargestSubgroup = 128;

Bounds no_bounds(unsigned bits) { return {any_integer(bits), {}}; }

Bounds joined(const Bounds& a, const Bounds& b) {
  return {hull(a.integer, b.integer), hull(a.real, b.real)};
}

Bounds bounds_of_constant(uint64_t value, unsigned bits) {
  const double real = bits >= 16 ? float_from_bits(value, bits) : NAN;
  return {unsigned_range(value, value, bits),
          std::isnan(real) ? FloatRange{} : FloatRange{real, real, false}};
}

BuiltIn system_value_read_by(const Intrinsic& load) {
  if (load.op() != IntrinsicOp::load_deref) return load.info().system_value;
  const Variable* variable = load.deref()->variable();
  return variable && variable->mode() == Mode::system_value ? variable->data().builtin
                                                            : BuiltIn::none;
}

IntegerRange range_of_intrinsic(const Intrinsic& load, unsigned component, const ShaderInfo& info) {
  const unsigned bits = load.def()->bits();
  const auto below = [&](uint64_t count) {
    return count == 0 || count > low_bits(bits) ? any_integer(bits)
                                                : unsigned_range(0, count - 1, bits);
  };
  const auto size = [&](unsigned axis) -> uint64_t {
    const bool is_fixed =
        axis < 3 && !info.workgroup_size_variable && info.workgroup_size_spec[axis] == 0;
    return is_fixed ? info.workgroup_size[axis] : 0;
  };
  const uint64_t lanes = info.subgroup_size != 0 ? info.subgroup_size : kLargestSubgroup;
  switch (system_value_read_by(load)) {
    case BuiltIn::local_invocation_id: return below(size(component));
    case BuiltIn::local_invocation_index:
    case BuiltIn::subgroup_id: return below(size(0) * size(1) * size(2));
    case BuiltIn::subgroup_invocation: return below(lanes);
    case BuiltIn::subgroup_size: return below(lanes + 1);
    default: break;
  }
  switch (load.op()) {
    case IntrinsicOp::first_invocation:
    case IntrinsicOp::last_invocation: return below(lanes);
    case IntrinsicOp::ballot_bit_count_reduce:
    case IntrinsicOp::ballot_bit_count_inclusive:
    case IntrinsicOp::ballot_bit_count_exclusive: return below(kLargestSubgroup + 1);
    default: return any_integer(bits);
  }
}

IntegerRange range_of_counter(const InductionVariable& counter, const IntegerRange& initial,
                              uint64_t trips) {
  const unsigned bits = counter.initial->bits();
  if (trips - 1 > low_bits(bits)) return any_integer(bits);
  const IntegerRange distance = range_of_product(
      unsigned_range(0, trips - 1, bits), signed_range(counter.step, counter.step, bits), bits);
  return range_of_sum(initial, distance, bits);
}

}  // namespace

ValueRanges::ValueRanges(const Function& function) : starts_(function.instr_count(), kUnknown) {
  const LoopAnalysis loops(function);
  const auto add = [&](const Def& value, auto bounds_of_component) {
    const auto start = static_cast<uint32_t>(bounds_.size());
    for (unsigned i = 0; i < value.components(); ++i) bounds_.push_back(bounds_of_component(i));
    starts_[value.index()] = start;
  };
  for (const Block& block : function.blocks()) {
    const LoopInfo* loop = loops.innermost(block);
    const bool is_header = loop && &block == loop->loop->header();
    if (is_header && loop->max_trips) {
      for (const InductionVariable& counter : loop->induction_variables) {
        add(*counter.phi->def(), [&](unsigned) {
          return Bounds{range_of_counter(counter, as_integer(*counter.initial), *loop->max_trips),
                        {}};
        });
      }
    }
    for (const Instr& instr : block.instrs()) {
      if (const Alu* alu = instr.as<Alu>()) {
        add(*alu->def(), [&](unsigned i) { return bounds_of_alu(*alu, i); });
      } else if (const Phi* phi = instr.as<Phi>(); phi && !is_header) {
        add(*phi->def(), [&](unsigned i) { return bounds_of_phi(*phi, i); });
      } else if (const Intrinsic* load = instr.as<Intrinsic>(); load && load->def()) {
        add(*load->def(), [&](unsigned i) {
          return Bounds{range_of_intrinsic(*load, i, function.shader().info()), {}};
        });
      }
    }
  }
}

IntegerRange ValueRanges::as_integer(const Def& value, unsigned component) const {
  return bounds_of(value, component).integer;
}

FloatRange ValueRanges::as_float(const Def& value, unsigned component) const {
  return bounds_of(value, component).real;
}

Bounds ValueRanges::bounds_of(const Def& value, unsigned component) const {
  if (const std::optional<uint64_t> known = value.constant(component)) {
    return bounds_of_constant(*known, value.bits());
  }
  const uint32_t start = value.index() < starts_.size() ? starts_[value.index()] : kUnknown;
  return start == kUnknown ? no_bounds(value.bits()) : bounds_[start + component];
}

Bounds ValueRanges::bounds_of_alu(const Alu& alu, unsigned component) const {
  const auto operand = [&](unsigned i, unsigned channel) {
    return bounds_of(*alu.src(i), alu.srcs()[i].swizzle()[channel]);
  };
  const OpInfo& info = alu.info();
  if (is_vec(alu.op())) return operand(component, 0);
  if (info.kind == AluKind::move) return operand(0, component);
  if (info.kind == AluKind::select) return joined(operand(1, component), operand(2, component));

  Bounds result = no_bounds(alu.def()->bits());
  if (info.output.components != 0 || info.input_count == 0) return result;
  Bounds operands[kMaxComponents];
  for (unsigned i = 0; i < info.input_count; ++i) operands[i] = operand(i, component);
  if (unsized(info.output.type) == AluType::float_) {
    result.real = float_range_of(alu, {operands, info.input_count});
  } else {
    result.integer = integer_range_of(alu, {operands, info.input_count});
  }
  return result;
}

Bounds ValueRanges::bounds_of_phi(const Phi& phi, unsigned component) const {
  if (phi.srcs().empty()) return no_bounds(phi.def()->bits());
  Bounds result = bounds_of(*phi.src(0), component);
  for (const Src& source : phi.srcs()) result = joined(result, bounds_of(*source.def(), component));
  return result;
}

}  // namespace nirvana
