#include "nir/passes/emulate/chosen_ops.h"
#include "nir/passes/emulate/emulate.h"

namespace nirvana {
namespace {

/// Returns the mask of every other group of that many bits: 0x55..., 0x33... and so on.
uint64_t lower_groups(unsigned group) { return UINT64_MAX / ((uint64_t{1} << group) + 1); }

/// Sums neighbouring groups of bits, until one byte holds all.
Def* count_bits(Builder& b, const Operand& x) {
  if (x.bits() == 64) {
    Def* low = count_bits(b, b.unpack_64_2x32_split_x(x));
    return b.iadd(low, count_bits(b, b.unpack_64_2x32_split_y(x)));
  }
  Def* sums = b.u2u(x, 32);
  const auto upper = [&](unsigned group) { return b.ushr(sums, b.imm(group)); };
  sums = b.isub(sums, b.iand_imm(upper(1), lower_groups(1)));
  sums = b.iadd({b.iand_imm(sums, lower_groups(2)), b.iand_imm(upper(2), lower_groups(2))});
  sums = b.iand_imm(b.iadd(sums, upper(4)), lower_groups(4));
  return b.ushr({b.imul_imm(sums, 0x01010101), b.imm(24)});
}

Def* reverse_bits(Builder& b, const Operand& x) {
  Def* result = b.value(x);
  for (unsigned group = 1; group < x.bits(); group *= 2) {
    Def* raised = b.ishl({b.iand_imm(result, lower_groups(group)), b.imm(group)});
    result = b.ior(raised, b.iand_imm(b.ushr(result, b.imm(group)), lower_groups(group)));
  }
  return result;
}

Def* select_bits(Builder& b, const Operand& mask, const Operand& set, const Operand& clear) {
  return b.ixor(clear, b.iand(mask, b.ixor(set, clear)));
}

/// A bit field of an integer. One that is empty or does not fit makes the result zero.
class Field {
 public:
  Field(Builder& b, unsigned width, const Operand& offset, const Operand& count)
      : b_(b),
        width_(width),
        offset_(offset),
        count_(count),
        spare_bits_(b.isub(b.imm(width), count)) {}

  Def* extract(const Operand& from, Op right_shift) {
    return if_it_fits(
        b_.alu(right_shift, {b_.ishl(from, b_.isub(spare_bits_, offset_)), spare_bits_}));
  }

  Def* insert(const Operand& into, const Operand& value) {
    Def* mask = b_.ishl(b_.ushr(b_.imm(UINT64_MAX, width_), spare_bits_), offset_);
    Def* merged = if_it_fits(select_bits(b_, mask, b_.ishl(value, offset_), into));
    return b_.bcsel(b_.ieq(count_, b_.imm(0)), into, merged);
  }

 private:
  Def* if_it_fits(Def* result) {
    Def* has_good_count = b_.ult(spare_bits_, b_.imm(width_));
    Def* fits = b_.iand(has_good_count, b_.uge(spare_bits_, offset_));
    return b_.bcsel(fits, result, b_.imm(0, width_));
  }

  Builder& b_;
  unsigned width_;
  Operand offset_;
  Operand count_;
  /// The number of bits outside the field.
  Def* spare_bits_;
};

/// Builds ibfe or ubfe, which are Direct3D's form: the field stops at the top bit.
Def* extract_wrapped(Builder& b, Alu& alu, Op right_shift) {
  Def* offset = b.iand_imm(alu.operand(1), 31);
  Def* count = b.iand_imm(alu.operand(2), 31);
  return Field(b, 32, offset, b.umin(count, b.isub(b.imm(32), offset)))
      .extract(alu.operand(0), right_shift);
}

bool is_masked(const Operand& count, unsigned width) {
  Alu* mask = count.def()->as<Alu>();
  const bool is_and = mask && mask->op() == Op::iand;
  const Operand bound =
      is_and ? mask->operand(1).swizzled(count.swizzle(), count.components()) : count;
  for (unsigned i = 0; i < count.components(); ++i) {
    if (bound.constant(i).value_or(width) >= width) return false;
  }
  return true;
}

}  // namespace

Def* build_bit_operation(Builder& b, Alu& alu) {
  const Operand x = alu.operand(0);
  const auto field_at = [&](unsigned first) {
    return Field(b, x.bits(), alu.operand(first), alu.operand(first + 1));
  };
  switch (alu.op()) {
    case Op::bit_count: return count_bits(b, x);
    case Op::bitfield_reverse: return reverse_bits(b, x);
    case Op::bitfield_insert: return field_at(2).insert(x, alu.operand(1));
    case Op::ibitfield_extract: return field_at(1).extract(x, Op::ishr);
    case Op::ubitfield_extract: return field_at(1).extract(x, Op::ushr);
    case Op::bitfield_select: return select_bits(b, x, alu.operand(1), alu.operand(2));
    case Op::ibfe: return extract_wrapped(b, alu, Op::ishr);
    case Op::ubfe: return extract_wrapped(b, alu, Op::ushr);
    case Op::bfm: return b.ishl(b.iadd_imm(b.ishl(b.imm(1), x), UINT32_MAX), alu.operand(1));
    case Op::bfi: {
      // Multiplying by the mask's lowest bit shifts the value up to that bit.
      Def* placed = b.imul(alu.operand(1), b.iand(x, b.ineg(x)));
      return select_bits(b, x, placed, alu.operand(2));
    }
    default: return nullptr;
  }
}

bool lower_bit_ops(Shader& shader, const LowerBitOpsOptions& options) {
  const std::span<const Op> ops = give_up_ops(shader, "lower_bit_ops", options.ops, kBitOps);
  return rewrite<Alu>(shader, [&](Builder& b, Alu& alu) {
    return is_among(alu.op(), ops) ? build_bit_operation(b, alu) : nullptr;
  });
}

bool lower_shift_counts(Shader& shader, const FilterOptions& options) {
  static constexpr Op kShifts[] = {Op::ishl, Op::ishr, Op::ushr, Op::urol, Op::uror};
  return rewrite<Alu>(shader, options.filter, [](Builder& b, Alu& shift) -> Rewrite {
    const unsigned width = shift.def()->bits();
    if (!is_among(shift.op(), kShifts) || is_masked(shift.operand(1), width)) return nullptr;
    shift.set_operand(1, b.iand_imm(shift.operand(1), width - 1));
    return Rewrite::changed();
  });
}

}  // namespace nirvana
