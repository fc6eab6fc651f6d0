// Runs each ALU operation at each width before and after a pass that lowers it.

#include <cmath>
#include <functional>
#include <random>

#include <gmock/gmock.h>

#include "nir/passes/emulate/emulate.h"
#include "nirvana/error.h"
#include "probe.h"

namespace nirvana {
namespace {

constexpr unsigned kCasesOfEachOp = 256;

uint64_t edge_or_random(std::mt19937_64& dice, const OpInfo::Port& port, unsigned bits) {
  if (unsized(port.type) == AluType::bool_) return dice() % 2 ? low_bits(bits) : 0;
  if (unsized(port.type) == AluType::float_ && dice() % 4 != 0) {
    constexpr double kEdges[] = {0, 0.3, 0.5, 1, 1.5, 2.5, 70000, 0x1p32, 0x1p63, INFINITY, NAN};
    return float_to_bits(kEdges[dice() % std::size(kEdges)] * (dice() % 2 ? 1 : -1), bits);
  }
  const uint64_t near_a_power = (uint64_t{1} << dice() % bits) + dice() % 3 - 1;
  const uint64_t choices[] = {dice() % 17,   dice() % 66, near_a_power,
                              -near_a_power, dice(),      dice() >> dice() % bits};
  return choices[dice() % std::size(choices)] & low_bits(bits);
}

std::vector<unsigned> widths_of(Op op) {
  const OpInfo& info = info_of(op);
  const auto has_any_width = [](const OpInfo::Port& port) { return bits_of(port.type) == 0; };
  if (std::none_of(info.inputs, info.inputs + info.input_count, has_any_width)) return {32};
  std::vector<unsigned> widths;
  for (const unsigned bits : {1, 8, 16, 32, 64}) {
    const auto allows = [&](const OpInfo::Port& port) {
      if (!has_any_width(port)) return true;
      if (port.type == AluType::bool_) return bits == 1 || bits == 32;
      return bits >= (port.type == AluType::float_ ? 16 : 8);
    };
    if (allows(info.output) && std::all_of(info.inputs, info.inputs + info.input_count, allows)) {
      widths.push_back(bits);
    }
  }
  return widths;
}

using IsLeftOver = std::function<bool(const Alu&)>;

bool has_float_result(Op op) { return unsized(info_of(op).output.type) == AluType::float_; }

/// Runs both shaders on numbers near one, where the errors of rounding stay small.
void expect_close(const Probe& probe, Op op, const Shader& before, const Shader& after,
                  std::mt19937_64& dice) {
  const OpInfo& info = info_of(op);
  Numbers operands;
  for (unsigned i = 0; i < kCasesOfEachOp; ++i) {
    for (const OpInfo::Port& port : probe.inputs()) {
      const double number = 1 + static_cast<double>(dice() % 32) / 32;
      const unsigned bits = probe.width_of(port);
      operands.push_back(unsized(port.type) == AluType::float_ ? float_to_bits(number, bits)
                         : info.bfloat                         ? bfloat16_from_double(number)
                                                               : dice() & 0x3f3f3f3f);
    }
  }
  const Numbers got = probe.run(after, operands);
  const Numbers wanted = probe.run(before, operands);
  const unsigned bits = probe.width_of(info.output);
  const auto number = [&](uint64_t code) {
    return has_float_result(op) ? float_from_bits(code, bits) : float_from_bfloat16(code);
  };
  for (size_t i = 0; i < got.size(); ++i) {
    const double tolerance =
        (bits == 16 ? 0.02 : 1e-5) * std::max(1.0, std::fabs(number(wanted[i])));
    ASSERT_NEAR(number(got[i]), number(wanted[i]), tolerance)
        << name_of(op) << " at " << bits << " bits";
  }
}

/// Every operation that has something left over before the passes is tried. Results must be the
/// same to the bit, but for the operations that are `approximate`.
void expect_lowered(const std::string& passes, const IsLeftOver& is_left_over,
                    const std::function<bool(Op)>& is_approximate = {}) {
  const auto has_left_over = [&](const Shader& shader) {
    for (const Instr& instr : shader.entry_point()->instrs()) {
      if (instr.is<Alu>() && is_left_over(*instr.as<Alu>())) return true;
    }
    return false;
  };
  std::mt19937_64 dice(1);
  unsigned tried = 0;
  for (unsigned number = 0; number < kOpCount; ++number) {
    const auto op = static_cast<Op>(number);
    for (const unsigned bits : widths_of(op)) {
      const Probe probe(op, bits, 2);
      const std::unique_ptr<Shader> before = probe.shader();
      if (!has_left_over(*before)) continue;
      ++tried;
      const std::unique_ptr<Shader> after = probe.shader(passes);
      EXPECT_FALSE(has_left_over(*after)) << name_of(op) << " at " << bits << " bits";
      if (is_approximate && is_approximate(op)) {
        expect_close(probe, op, *before, *after, dice);
        continue;
      }
      Numbers operands;
      for (unsigned i = 0; i < kCasesOfEachOp; ++i) {
        for (const OpInfo::Port& port : probe.inputs()) {
          operands.push_back(edge_or_random(dice, port, probe.width_of(port)));
        }
      }
      EXPECT_EQ(
          probe.difference(operands, probe.run(*after, operands), probe.run(*before, operands)),
          "");
    }
  }
  EXPECT_GT(tried, 0U);
}

IsLeftOver is_one_of(std::vector<Op> ops) {
  return [ops = std::move(ops)](const Alu& alu) { return std::ranges::count(ops, alu.op()) != 0; };
}

TEST(AluLowering, Saturation) {
  expect_lowered("lower_saturate", is_one_of({Op::fsat, Op::fsat_signed}));
  expect_lowered("lower_saturate,optimize", is_one_of({Op::fsat, Op::fsat_signed}));
}

TEST(AluLowering, SaturationComesBack) {
  for (const Op op : {Op::fsat, Op::fsat_signed}) {
    const std::unique_ptr<Shader> shader = Probe(op, 32).shader("lower_saturate,opt_saturate");
    EXPECT_TRUE(has_op(*shader, op));
    EXPECT_FALSE(has_op(*shader, Op::fmin));
  }
}

TEST(AluLowering, BitOperations) {
  expect_lowered("lower_bit_ops", is_one_of({std::begin(kBitOps), std::end(kBitOps)}));
}

TEST(AluLowering, ShiftCounts) {
  const IsLeftOver is_shift = is_one_of({Op::ishl, Op::ishr, Op::ushr, Op::urol, Op::uror});
  expect_lowered("lower_shift_counts", [&](const Alu& alu) {
    if (!is_shift(alu) || alu.src(1)->constant()) return false;
    const Alu* mask = alu.src(1)->as<Alu>();
    return !mask || mask->op() != Op::iand || mask->operand(1).constant(0) != alu.def()->bits() - 1;
  });
}

TEST(AluLowering, Int64) {
  const IsLeftOver stays = is_one_of(
      {Op::mov, Op::pack_64_2x32_split, Op::unpack_64_2x32_split_x, Op::unpack_64_2x32_split_y});
  expect_lowered("lower_int64", [&](const Alu& alu) {
    const auto is_int64 = [](const OpInfo::Port& port, const Def* value) {
      return value->bits() == 64 && unsized(port.type) != AluType::float_;
    };
    return !stays(alu) && !is_vec(alu.op()) &&
           (is_int64(alu.info().output, alu.def()) || is_int64(alu.info().inputs[0], alu.src(0)));
  });
}

TEST(AluLowering, IntegerDivision) {
  expect_lowered("lower_idiv", is_one_of({Op::udiv, Op::umod, Op::idiv, Op::irem, Op::imod}));
}

TEST(AluLowering, DivisionAtTheEdgesOfEachQuotient) {
  std::mt19937_64 dice(1);
  Numbers operands;
  for (unsigned i = 0; i < 20000; ++i) {
    const uint64_t divisor = std::max<uint64_t>(edge_or_random(dice, {AluType::uint}, 32), 1);
    const uint64_t multiple = (UINT32_MAX - dice() % 3 * (dice() % (1U << 31))) / divisor * divisor;
    operands.insert(operands.end(), {(multiple - i % 2) & UINT32_MAX, divisor});
  }
  const Probe probe(Op::udiv, 32);
  for (const FloatControls controls : {FloatControls::none, FloatControls::round_zero_fp32}) {
    const std::unique_ptr<Shader> shader = probe.shader("lower_idiv");
    shader->info().float_controls = controls;
    EXPECT_EQ(probe.difference(operands, probe.run(*shader, operands), probe.fold(operands)), "");
  }
}

TEST(AluLowering, BitSizes) {
  const auto is_narrow = [](const Alu& alu) {
    if (alu.info().kind == AluKind::move || alu.info().kind == AluKind::conversion) return false;
    for (unsigned i = 0; i < alu.srcs().size(); ++i) {
      const unsigned bits = alu.src(i)->bits();
      if (!bits_of(alu.info().inputs[i].type) && (bits == 8 || bits == 16)) return true;
    }
    return false;
  };
  // These round more than once, and now do so more finely.
  expect_lowered("lower_bit_size", is_narrow, [](Op op) {
    using enum Op;
    return info_of(op).kind == AluKind::dot_product || op == fmod || op == frem || op == flrp ||
           op == fmad || op == frsq || op == ffma || op == ffma_weak || op == fpow;
  });
}

/// The operations that docs/lowerings.md says a target must have.
bool is_basic(Op op) {
  using enum Op;
  const std::vector<Op> basic = {bcsel, iadd,  imul,  iand,  ior,   ishl,  ushr,  ieq,   ilt,
                                 ult,   fadd,  fmul,  feq,   flt,   fexp2, flog2, f2f16, f2f32,
                                 f2f64, i2f16, i2f32, i2f64, u2f16, u2f32, u2f64, f2i8,  f2i16,
                                 f2i32, f2i64, f2u8,  f2u16, f2u32, f2u64, i2i8,  i2i16, i2i32,
                                 i2i64, u2u8,  u2u16, u2u32, u2u64};
  return info_of(op).kind == AluKind::move || std::ranges::count(basic, op) != 0;
}

/// Lacks all that it can, but the one operation of each pair that the other is built from.
void expect_only_basic_ops_and(const std::vector<Op>& kept, const IsLeftOver& is_tried) {
  using enum Op;
  std::string passes = "lower_lacked_ops:ops=fsub";
  for (unsigned number = 0; number < kOpCount; ++number) {
    const auto op = static_cast<Op>(number);
    if (!is_basic(op) && std::ranges::count(kept, op) == 0) passes.append("+").append(name_of(op));
  }
  const std::vector<Op> approximate = {fdiv,           frcp,
                                       fsqrt,          frsq,
                                       fsin,           fcos,
                                       fpow,           ffma,
                                       ffma_weak,      ffmaz,
                                       fmod,           frem,
                                       bffma,          e4m3fn_dot4_fadd,
                                       e5m2_dot4_fadd, e4m3fn_e5m2_dot4_fadd};
  expect_lowered(
      passes,
      [&](const Alu& alu) {
        return !is_basic(alu.op()) && std::ranges::count(kept, alu.op()) == 0 && is_tried(alu);
      },
      [&](Op op) { return std::ranges::count(approximate, op) != 0; });
}

TEST(LackedOps, AllButTheBasicOnesCanGoAtOnce) {
  // Every probe has some of the lacked operations around its own.
  expect_only_basic_ops_and({Op::fdiv, Op::fsqrt, Op::fsin, Op::ixor},
                            [](const Alu&) { return true; });
}

TEST(LackedOps, EitherOfAPairCanGo) {
  const std::vector<Op> lacked = {Op::fdiv, Op::fsqrt, Op::fsin, Op::ixor};
  expect_lowered("optimize:lacks=fdiv+fsqrt+fsin+ixor", is_one_of(lacked), has_float_result);
}

TEST(LackedOps, OneThatCannotGoIsNamed) {
  const auto expect_named = [](Op op, const std::string& passes) {
    EXPECT_THAT([&] { Probe(op, 32).shader(passes); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("the target lacks")))
        << passes;
  };
  expect_named(Op::fexp2, "optimize:lacks=fexp2");
  expect_named(Op::fpow, "optimize:lacks=fpow+flog2");
  expect_named(Op::fdiv, "optimize:lacks=fdiv+frcp");
  expect_named(Op::fsqrt, "optimize:lacks=fsqrt+frsq");
  expect_named(Op::fsin, "optimize:lacks=fsin+fcos");
  expect_named(Op::inot, "optimize:lacks=ixor+inot");
}

TEST(LackedOps, LaterPassesBringNoneBack) {
  EXPECT_FALSE(has_op(*Probe(Op::ffma_weak, 32).shader("optimize:lacks=ffma"), Op::ffma_weak));
  EXPECT_FALSE(
      has_op(*Probe(Op::imul, 64).shader("optimize:lacks=umul_high,lower_int64"), Op::umul_high));
}

TEST(AluLowering, Booleans) {
  expect_lowered("lower_bool_to_int32", [](const Alu& alu) {
    // It has no twin of 32 bits, so a conversion follows it.
    if (alu.op() == Op::fisnormal || alu.op() == Op::b2b32) return false;
    return alu.def()->bits() == 1 || alu.src(0)->bits() == 1;
  });
}

TEST(AluLowering, Scalars) {
  expect_lowered("lower_alu_to_scalar", [](const Alu& alu) {
    return !is_vec(alu.op()) && (alu.def()->components() > 1 || alu.operand(0).components() > 1);
  });
}

}  // namespace
}  // namespace nirvana
