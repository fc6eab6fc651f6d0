// The optimizations whose results need more cases, or more of the API, than a file test has.
#include "nirvana/passes/optimize.h"

#include <algorithm>
#include <random>
#include <vector>

#include <gtest/gtest.h>

#include "nir/eval/evaluate.h"
#include "nirvana/builder.h"
#include "nirvana/text.h"
#include "nirvana/validate.h"
#include "probe.h"

namespace nirvana {
namespace {

/// A function that stores the quotient, or remainder, of an undefined value and a constant.
class DivisionByConstant {
 public:
  DivisionByConstant(Op op, unsigned bits, std::span<const uint64_t> divisors)
      : function_(*shader_.add_function("f")) {
    shader_.set_entry_point(&function_);
    Builder b(function_);
    Def* dividend = b.undef({1, bits});
    store_ = b.store_shared(b.alu(op, {dividend, b.constant(divisors, bits)}), b.imm(0),
                            {.align_mul = 8});
    opt_idiv_const(shader_);
  }

  const Shader& shader() const { return shader_; }

  /// Evaluates the function with the dividend in place of the undefined value.
  Components result_for(uint64_t dividend) const {
    std::vector<Components> values(function_.instr_count());
    for (const Instr& instr : function_.instrs()) {
      Components& value = values[instr.index()];
      if (const LoadConst* constant = instr.as<LoadConst>()) {
        std::ranges::copy(constant->values(), value.begin());
      } else if (const Alu* alu = instr.as<Alu>()) {
        Components sources[4] = {};
        for (unsigned i = 0; i < alu->srcs().size(); ++i) {
          const ConstOperand source = alu->operand(i);
          for (unsigned c = 0; c < source.components(); ++c) {
            sources[i][c] = values[source.def()->index()][source.swizzle()[c]];
          }
        }
        value = evaluate(alu->op(), alu->def()->components(), unsized_bits(*alu), sources);
      } else {
        value[0] = dividend;
      }
    }
    return values[store_->src(0)->index()];
  }

 private:
  Shader shader_{Stage::compute};
  Function& function_;
  const Instr* store_;
};

constexpr Op kDivisions[] = {Op::udiv, Op::umod, Op::idiv, Op::irem, Op::imod};

/// The multiples of the divisor at both ends of each range, and their neighbours, are where a
/// multiplier that is slightly wrong shows.
std::vector<uint64_t> hard_dividends(uint64_t divisor, unsigned bits) {
  const uint64_t all = low_bits(bits);
  const uint64_t sign = all / 2 + 1;
  const uint64_t magnitude = std::min(divisor, (0 - divisor) & all);
  std::vector<uint64_t> found;
  for (const uint64_t centre : {uint64_t{0}, divisor, sign, all - all % divisor,
                                sign - sign % magnitude, sign + sign % magnitude}) {
    for (const uint64_t near : {centre - 1, centre, centre + 1}) found.push_back(near & all);
  }
  return found;
}

void check_division(unsigned bits, uint64_t divisor) {
  for (const Op op : kDivisions) {
    const DivisionByConstant division(op, bits, {&divisor, 1});
    ASSERT_FALSE(has_op(division.shader(), op));
    for (const uint64_t dividend : hard_dividends(divisor, bits)) {
      ASSERT_EQ(division.result_for(dividend)[0], AluEvaluator(op, bits)(dividend, divisor))
          << name_of(op) << " of " << dividend << " by " << divisor << " at " << bits << " bits";
    }
  }
}

TEST(OptIdivConst, GivesWhatTheDivisionGives) {
  for (uint64_t divisor = 1; divisor < 256; ++divisor) check_division(8, divisor);
  std::mt19937_64 random(1);
  for (const unsigned bits : {16, 32, 64}) {
    for (unsigned shift = 0; shift < bits; ++shift) {
      const uint64_t power = uint64_t{1} << shift;
      for (const uint64_t divisor : {power, power + 1, 0 - power, power | (random() % power)}) {
        check_division(bits, divisor & low_bits(bits));
      }
    }
  }
}

TEST(OptIdivConst, DividesEachComponentByItsOwnConstant) {
  const uint64_t divisors[] = {7, 8, 1};
  const Components quotients = DivisionByConstant(Op::udiv, 32, divisors).result_for(100);
  EXPECT_EQ(quotients, (Components{14, 12, 100}));
}

TEST(OptIdivConst, LeavesADivisionByZero) {
  const uint64_t divisors[] = {7, 0};
  EXPECT_TRUE(has_op(DivisionByConstant(Op::udiv, 32, divisors).shader(), Op::udiv));
}

TEST(OptLargeConstants, ConstantDataHoldsEachTableAtItsBase) {
  const auto shader = parse(R"(
      decl_var shader_temp uint16_t[3] first (access=readonly) = {1, 2, 772}
      decl_var shader_temp uvec3[2] second (access=readonly) = {{5, 6, 7}, {8, 9, 10}}
      impl main {
          32 %i = @load_subgroup_id
          32 %first = deref_var &first
          32 %a = deref_array &(*%first)[%i]
          16 %x = @load_deref (%a)
          32 %second = deref_var &second
          32 %b = deref_array &(*%second)[%i]
          32x3 %y = @load_deref (%b)
      })");
  ASSERT_TRUE(opt_large_constants(*shader));
  validate(*shader);
  EXPECT_NE(print(*shader).find("(base=16, range=28,"), std::string::npos);

  std::vector<int> bytes;
  for (const std::byte byte : constant_data(*shader)) bytes.push_back(std::to_integer<int>(byte));
  EXPECT_EQ(bytes, (std::vector<int>{1, 0, 2, 0, 4, 3, 0, 0, 0,  0, 0, 0, 0, 0, 0, 0,  //
                                     5, 0, 0, 0, 6, 0, 0, 0, 7,  0, 0, 0, 0, 0, 0, 0,  //
                                     8, 0, 0, 0, 9, 0, 0, 0, 10, 0, 0, 0}));
}

}  // namespace
}  // namespace nirvana
