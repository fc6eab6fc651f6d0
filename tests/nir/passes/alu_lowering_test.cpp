// Runs each ALU operation at each width before and after a pass that lowers it.

#include <cmath>
#include <functional>
#include <random>

#include <gtest/gtest.h>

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

/// Every operation that has something left over before the passes is tried.
void expect_lowered(const std::string& passes, const IsLeftOver& is_left_over) {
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
