// The pass has three steps. int64_expansion.cpp first builds the rarer operations from a basic set
// of 64-bit ones. Then each phi is split, and last each basic operation is done on two 32-bit
// halves.
#include "nir/passes/lower/int64_expansion.h"
#include "nir/passes/lower/lower.h"
#include "nir/passes/lower/split_phis.h"

namespace nirvana {
namespace {

bool works_on_int64(Alu& alu) {
  const auto is_int64 = [](const OpInfo::Port& port, const Def& value) {
    return value.bits() == 64 && unsized(port.type) != AluType::float_;
  };
  const Op op = alu.op();
  if (alu.info().kind == AluKind::move || is_declared(op) || op == Op::pack_64_2x32_split ||
      op == Op::unpack_64_2x32_split_x || op == Op::unpack_64_2x32_split_y) {
    return false;
  }
  return is_int64(alu.info().output, *alu.def()) || is_int64(alu.info().inputs[0], *alu.src(0));
}

struct Halves {
  Operand low;
  Operand high;
};

/// Builds one basic operation from the halves of its operands.
class Splitter {
 public:
  Splitter(Builder& b, Alu& alu) : b_(b), alu_(alu) {}

  Def* split() {
    using enum Op;
    const Operand x = alu_.operand(0);
    switch (alu_.op()) {
      case iadd: return add(operand(0), operand(1));
      case isub: return subtract(operand(0), operand(1));
      case imul: return multiply(operand(0), operand(1));
      case imul_2x32_64:
        return join({b_.imul(x, alu_.operand(1)), b_.imul_high(x, alu_.operand(1))});
      case umul_2x32_64:
        return join({b_.imul(x, alu_.operand(1)), b_.umul_high(x, alu_.operand(1))});
      case ishl:
      case ishr:
      case ushr: return shift(operand(0), alu_.operand(1));
      case b2i64: return join({b_.b2i32(x), b_.imm(0)});
      case u2u64: return x.bits() == 64 ? b_.value(x) : join({b_.u2u(x, 32), b_.imm(0)});
      case i2i64: return x.bits() == 64 ? b_.value(x) : extend_sign(b_.i2i(x, 32));
      case inot:
      case iand:
      case ior:
      case ixor:
      case bcsel:
      case b32csel: return each_half();
      default: break;
    }
    if (unsized(alu_.info().output.type) != AluType::bool_) {
      return b_.u2u(operand(0).low, alu_.def()->bits());
    }
    Def* holds = compare(operand(0), operand(1));
    return alu_.def()->bits() == 32 ? b_.b2b32(holds) : holds;
  }

 private:
  Halves operand(unsigned i) {
    const Operand whole = alu_.operand(i);
    Alu* pair = whole.def()->as<Alu>();
    if (pair && pair->op() == Op::pack_64_2x32_split) {
      return {pair->operand(0).swizzled(whole.swizzle(), whole.components()),
              pair->operand(1).swizzled(whole.swizzle(), whole.components())};
    }
    return {b_.unpack_64_2x32_split_x(whole), b_.unpack_64_2x32_split_y(whole)};
  }

  Def* join(const Halves& halves) { return b_.pack_64_2x32_split(halves.low, halves.high); }
  Def* sign_of(const Operand& word) { return b_.ishr(word, b_.imm(31)); }
  Def* extend_sign(Def* word) { return join({word, sign_of(word)}); }

  /// Applies a bitwise operation or a select to each half alone.
  Def* each_half() {
    Operand lows[3];
    Operand highs[3];
    const unsigned count = alu_.info().input_count;
    for (unsigned i = 0; i < count; ++i) {
      const Halves halves =
          alu_.src(i)->bits() == 64 ? operand(i) : Halves{alu_.operand(i), alu_.operand(i)};
      lows[i] = halves.low;
      highs[i] = halves.high;
    }
    Def* low = b_.alu(alu_.op(), {lows, count});
    return join({low, b_.alu(alu_.op(), {highs, count})});
  }

  Def* add(const Halves& x, const Halves& y) {
    Def* low = b_.iadd(x.low, y.low);
    Def* carry = b_.b2i32(b_.ult(low, x.low));
    return join({low, b_.iadd(b_.iadd(x.high, y.high), carry)});
  }

  Def* subtract(const Halves& x, const Halves& y) {
    Def* low = b_.isub(x.low, y.low);
    Def* borrow = b_.b2i32(b_.ult(x.low, y.low));
    return join({low, b_.isub(b_.isub(x.high, y.high), borrow)});
  }

  Def* multiply(const Halves& x, const Halves& y) {
    Def* low = b_.imul(x.low, y.low);
    Def* crossed = b_.iadd({b_.imul(x.low, y.high), b_.imul(x.high, y.low)});
    return join({low, b_.iadd(b_.umul_high(x.low, y.low), crossed)});
  }

  /// Bits leave the half `from`, and enter the half `to`. A 32-bit shift uses only five bits of its
  /// count, so the sixth bit selects whether a whole half has moved across.
  Def* shift(const Halves& x, const Operand& count) {
    const bool is_left = alu_.op() == Op::ishl;
    const Operand from = is_left ? x.low : x.high;
    const Operand to = is_left ? x.high : x.low;
    const Op forward = is_left ? Op::ishl : Op::ushr;
    const Op backward = is_left ? Op::ushr : Op::ishl;

    Def* shifted = b_.alu(alu_.op(), {from, count});
    // This shifts by 32 - count in two steps, so that a count of zero carries nothing.
    Def* carried = b_.alu(backward, {b_.alu(backward, {from, b_.imm(1)}), b_.inot(count)});
    Def* filled = b_.ior(b_.alu(forward, {to, count}), carried);
    Def* is_long = b_.ine({b_.iand_imm(count, 32), b_.imm(0)});
    Def* new_from = b_.bcsel(is_long, alu_.op() == Op::ishr ? sign_of(from) : b_.imm(0), shifted);
    Def* new_to = b_.bcsel(is_long, shifted, filled);
    return is_left ? join({new_from, new_to}) : join({new_to, new_from});
  }

  Def* compare(const Halves& x, const Halves& y) {
    using enum Op;
    const auto ordered = [&](Op on_high, Op on_low) {
      Def* is_tie = b_.ieq(x.high, y.high);
      Def* by_low = b_.alu(on_low, {x.low, y.low});
      return b_.bcsel(is_tie, by_low, b_.alu(on_high, {x.high, y.high}));
    };
    switch (alu_.op()) {
      case ieq:
      case ieq32: return b_.iand({b_.ieq(x.low, y.low), b_.ieq(x.high, y.high)});
      case ine:
      case ine32: return b_.ior({b_.ine(x.low, y.low), b_.ine(x.high, y.high)});
      case ilt:
      case ilt32: return ordered(ilt, ult);
      case ige:
      case ige32: return ordered(ige, uge);
      case ult:
      case ult32: return ordered(ult, ult);
      default: return ordered(uge, uge);
    }
  }

  Builder& b_;
  Alu& alu_;
};

}  // namespace

bool lower_int64(Shader& shader, const FilterOptions& options) {
  bool progress = rewrite<Alu>(shader, options.filter, [](Builder& b, Alu& alu) {
    return works_on_int64(alu) ? expand_int64(b, alu) : nullptr;
  });
  progress |= split_phis(
      shader, options.filter, [](Shape shape) { return shape.bits == 64 ? 2U : 1U; },
      [](Builder& b, Def* whole, unsigned half) {
        return half == 0 ? b.unpack_64_2x32_split_x(whole) : b.unpack_64_2x32_split_y(whole);
      },
      [](Builder& b, std::span<const Operand> halves) {
        return b.pack_64_2x32_split(halves[0], halves[1]);
      });
  progress |= rewrite<Alu>(shader, options.filter, [](Builder& b, Alu& alu) {
    return works_on_int64(alu) ? Splitter(b, alu).split() : nullptr;
  });
  return progress;
}

}  // namespace nirvana
