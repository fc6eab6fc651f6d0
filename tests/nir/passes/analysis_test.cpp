// The installed analyses. Divergence is tested through the passes that use it.

#include <cmath>
#include <random>

#include <gmock/gmock.h>

#include "nir/eval/evaluate.h"
#include "nirvana/analysis/divergence.h"
#include "nirvana/analysis/liveness.h"
#include "nirvana/analysis/loops.h"
#include "nirvana/analysis/value_ranges.h"
#include "nirvana/builder.h"
#include "nirvana/text.h"
#include "util/format.h"

namespace nirvana {
namespace {

/// The values of the entry point, in the order of the text.
std::vector<const Def*> values_of(const Shader& shader) {
  std::vector<const Def*> values;
  for (const Instr& instr : shader.entry_point()->instrs()) {
    if (instr.def()) values.push_back(instr.def());
  }
  return values;
}

std::unique_ptr<Shader> counted_loop(unsigned first, unsigned step, std::string_view test,
                                     unsigned limit, std::string_view more = {}) {
  return parse(format(R"(impl main {{
      block start:
      8 %first = load_const ({})
      8 %step = load_const ({})
      8 %limit = load_const ({})
      1 %unknown = @elect
      loop {{
        8 %i = phi start: %first, latch: %next
        8 %next = iadd %i, %step
        1 %done = {}
        {}
        if %done {{ break }}
        block latch:
      }}
    }})",
                      first, step, limit, test, more));
}

TEST(LoopAnalysis, CountsTripsAsRunningTheLoopDoes) {
  std::mt19937 dice(1);
  unsigned exact = 0;
  for (unsigned round = 0; round < 600; ++round) {
    constexpr Op kTests[] = {Op::ieq, Op::ine, Op::ilt, Op::ige, Op::ult, Op::uge};
    constexpr unsigned kEdges[] = {0, 127, 128, 255};
    const Op op = kTests[dice() % std::size(kTests)];
    const unsigned first = dice() % 256;
    const unsigned step = (dice() % 2 ? dice() % 7 - 3 : dice()) % 256;
    const unsigned limit = dice() % 4 ? dice() % 256 : kEdges[dice() % 4];
    const bool is_limit_first = dice() % 2;
    const bool tests_next = dice() % 2;
    const std::string counter = tests_next ? "%next" : "%i";
    const std::string test = is_limit_first ? format("{} %limit, {}", name_of(op), counter)
                                            : format("{} {}, %limit", name_of(op), counter);
    std::optional<uint64_t> trips;
    const AluEvaluator holds(op, 8);
    for (unsigned k = 0; k < 256 && !trips; ++k) {
      const unsigned value = (first + (k + tests_next) * step) % 256;
      if (is_limit_first ? holds(limit, value) : holds(value, limit)) trips = k + 1;
    }

    const std::unique_ptr<Shader> shader = counted_loop(first, step, test, limit);
    const LoopAnalysis analysis(*shader->entry_point());
    const LoopInfo& loop = analysis.loops()[0];
    SCOPED_TRACE(format("from {} by {} until {}, with {}", first, step, test, limit));
    if (loop.max_trips) {
      EXPECT_EQ(loop.max_trips, trips);
    }
    exact += loop.is_exact;
    const IntegerRange range =
        ValueRanges(*shader->entry_point()).as_integer(*values_of(*shader)[4]);
    for (unsigned k = 0; k < trips.value_or(256); ++k) {
      const uint64_t value = (first + k * step) % 256;
      ASSERT_TRUE(value >= range.unsigned_min && value <= range.unsigned_max);
      ASSERT_TRUE(sign_extend(value, 8) >= range.signed_min &&
                  sign_extend(value, 8) <= range.signed_max);
    }
  }
  EXPECT_GT(exact, 400U);
}

TEST(LoopAnalysis, AnotherWayOutMakesTheCountABound) {
  for (const char* exit : {"if %unknown { break }", "if %unknown { return }",
                           "@terminate_if (%unknown)", "loop { if %unknown { halt } break }"}) {
    const std::unique_ptr<Shader> shader = counted_loop(0, 1, "uge %i, %limit", 200, exit);
    const LoopAnalysis analysis(*shader->entry_point());
    EXPECT_EQ(analysis.loops()[0].max_trips, 201U) << exit;
    EXPECT_FALSE(analysis.loops()[0].is_exact) << exit;
  }
}

TEST(LoopAnalysis, AContinueCanSkipAnExitButNotTheContinueRegion) {
  const auto trips_with = [](const char* in_body, const char* in_region) {
    const std::unique_ptr<Shader> shader = parse(format(R"(impl main {{
        block start:
        32 %one = load_const (1)
        32 %limit = load_const (1000)
        1 %unknown = @elect
        loop {{
          32 %i = phi start: %limit, latch: %next
          32 %next = isub %i, %one
          1 %goes_on = ult %one, %i
          1 %done = inot %goes_on
          if %unknown {{ continue }}
          {}
        }} continue {{
          {}
          block latch:
        }}
      }})",
                                                        in_body, in_region));
    return LoopAnalysis(*shader->entry_point()).loops()[0].max_trips;
  };
  EXPECT_EQ(trips_with("", "if %done { break }"), 1000U);
  EXPECT_EQ(trips_with("if %done { break }", "if %unknown { break }"), std::nullopt);
}

TEST(LoopAnalysis, FindsNestingAndCounters) {
  const std::unique_ptr<Shader> shader =
      counted_loop(9, 254, "ilt %i, %limit", 0, "loop { break }");
  const LoopAnalysis analysis(*shader->entry_point());
  ASSERT_EQ(analysis.loops().size(), 2U);
  const LoopInfo& outer = analysis.loops()[0];
  const LoopInfo& inner = analysis.of(*analysis.loops()[1].loop);
  EXPECT_EQ(inner.parent, outer.loop);
  EXPECT_EQ(inner.depth, 2U);
  EXPECT_EQ(analysis.innermost(*inner.loop->block_after()), &outer);
  EXPECT_EQ(analysis.innermost(*outer.loop->block_after()), nullptr);
  ASSERT_EQ(outer.induction_variables.size(), 1U);
  EXPECT_EQ(outer.induction_variables[0].step, -2);
  EXPECT_EQ(outer.induction_variables[0].initial->constant(), 9U);
  EXPECT_EQ(outer.max_trips, 6U);
}

TEST(Liveness, FollowsValuesAroundLoopsAndIntoPhis) {
  const std::unique_ptr<Shader> shader = parse(R"(impl main {
      block start:
      32 %first = @load_subgroup_id
      32 %step = @load_subgroup_size
      32 %late = @load_subgroup_invocation
      32 %unused = undefined
      loop {
        32 %i = phi start: %first, latch: %next
        1 %done = uge %i, %step
        if %done { break }
        block latch:
        32 %next = iadd %i, %step
      }
      32 %sum = iadd %i, %late
      @store_shared (%sum, %unused) (align_mul=4)
    })");
  const std::vector<const Def*> v = values_of(*shader);
  const Def &first = *v[0], &step = *v[1], &late = *v[2], &unused = *v[3], &i = *v[4],
            &done = *v[5], &next = *v[6], &sum = *v[7];
  const Liveness liveness(*shader->entry_point());
  using testing::ElementsAre;
  EXPECT_THAT(liveness.live_out(*first.block()), ElementsAre(&first, &step, &late));
  EXPECT_THAT(liveness.live_in(*i.block()), ElementsAre(&step, &late));
  EXPECT_THAT(liveness.live_out(*next.block()), ElementsAre(&step, &late, &next));
  EXPECT_THAT(liveness.live_in(*sum.block()), ElementsAre(&late, &i));

  EXPECT_TRUE(liveness.is_live_after(done, *done.instr()));
  EXPECT_FALSE(liveness.is_live_out(done, *done.block()));
  EXPECT_FALSE(liveness.is_live_after(late, *first.instr()));
  EXPECT_TRUE(liveness.is_live_after(sum, *sum.instr()));
  EXPECT_TRUE(liveness.interfere(step, next));
  EXPECT_TRUE(liveness.interfere(done, i));
  EXPECT_FALSE(liveness.interfere(i, next));
  EXPECT_FALSE(liveness.interfere(i, first));
  EXPECT_FALSE(liveness.interfere(sum, late));
  EXPECT_FALSE(liveness.interfere(unused, late));
}

TEST(DivergenceAnalysis, ACallThatMayTerminateLeavesLaterBlocksDivergent) {
  for (const bool terminates : {false, true}) {
    const std::unique_ptr<Shader> shader = parse(format(R"(
        shader: MESA_SHADER_FRAGMENT
        decl_function helper ()
        decl_function main () (entrypoint)
        impl helper {{ 1 %some = @elect {} }}
        impl main {{ call helper }})",
                                                        terminates ? "@terminate_if (%some)" : ""));
    const Function& main = *shader->entry_point();
    EXPECT_EQ(Divergence(main, Scope::subgroup).is_divergent(*main.start_block()), terminates);
  }
}

TEST(ValueRanges, BoundsAnIndexFromTheWorkgroupSize) {
  const std::unique_ptr<Shader> shader = parse(R"(
      workgroup_size: 8, 4, 1
      impl main {
        32x3 %id = @load_local_invocation_id
        32 %eight = load_const (8)
        32 %row = imul %id.y, %eight
        32 %index = iadd %row, %id.x
        32 %lane = @load_subgroup_invocation
        32 %real = u2f32 %index
        32 %unknown = @load_shared (%index) (align_mul=4)
        32 %square = fmul %unknown, %unknown
      })");
  const std::vector<const Def*> v = values_of(*shader);
  const ValueRanges ranges(*shader->entry_point());
  EXPECT_EQ(ranges.as_integer(*v[0], 2), (IntegerRange{0, 0, 0, 0}));
  EXPECT_EQ(ranges.as_integer(*v[3]), (IntegerRange{0, 31, 0, 31}));
  EXPECT_EQ(ranges.as_integer(*v[4]).unsigned_max, 127U);
  EXPECT_EQ(ranges.as_float(*v[5]).min, 0);
  EXPECT_NEAR(ranges.as_float(*v[5]).max, 31, 0.001);
  EXPECT_FALSE(ranges.as_float(*v[5]).may_be_nan);
  EXPECT_EQ(ranges.as_integer(*v[6]), (IntegerRange{0, UINT32_MAX, INT32_MIN, INT32_MAX}));
  EXPECT_EQ(ranges.as_float(*v[7]), (FloatRange{0, INFINITY, true}));
}

uint64_t random_number(std::mt19937_64& dice, bool is_float, unsigned bits) {
  constexpr double kFloats[] = {0,   1e-310, 1e-40, 1e-6,  0.3,      1,  2.5,
                                200, 65504,  3e38,  1e308, INFINITY, NAN};
  const uint64_t magnitude = dice() >> dice() % 64 >> (64 - bits);
  if (!is_float) return (dice() % 3 ? magnitude : -magnitude) & low_bits(bits);
  return float_to_bits(kFloats[dice() % std::size(kFloats)] * (dice() % 2 ? 1 : -1), bits);
}

/// Each operand is a select between two numbers, and takes those and one between them.
void expect_results_in_range(Op op, unsigned bits, std::mt19937_64& dice) {
  Shader shader(Stage::compute);
  shader.set_entry_point(shader.add_function("main"));
  Builder b(*shader.entry_point());
  const OpInfo& info = info_of(op);
  std::vector<Operand> operands;
  std::vector<std::array<uint64_t, 3>> choices;
  for (const OpInfo::Port& port : std::span(info.inputs, info.input_count)) {
    const unsigned width = bits_of(port.type) ? bits_of(port.type) : bits;
    const bool is_float = unsized(port.type) == AluType::float_;
    const uint64_t x = random_number(dice, is_float, width);
    const uint64_t y = random_number(dice, is_float, width);
    const uint64_t z = random_number(dice, is_float, width);
    operands.emplace_back(
        b.bcsel(b.elect(), b.imm(x, width), b.bcsel(b.elect(), b.imm(y, width), b.imm(z, width))));
    choices.push_back({x, y, z});
  }
  const Def& result = *b.alu(op, operands);
  const ValueRanges ranges(*shader.entry_point());
  const IntegerRange integer = ranges.as_integer(result);
  const FloatRange real = ranges.as_float(result);
  for (unsigned pick = 0; pick < 9; ++pick) {
    std::vector<Components> sources;
    for (const std::array<uint64_t, 3>& three : choices)
      sources.push_back({three[(sources.empty() ? pick / 3 : pick) % 3]});
    const uint64_t got = evaluate(op, 1, bits, sources)[0];
    const int64_t with_sign = sign_extend(got, result.bits());
    const double number = result.bits() >= 16 ? float_from_bits(got, result.bits()) : 0;
    ASSERT_TRUE(got >= integer.unsigned_min && got <= integer.unsigned_max &&
                with_sign >= integer.signed_min && with_sign <= integer.signed_max &&
                (std::isnan(number) ? real.may_be_nan : number >= real.min && number <= real.max))
        << got << " from\n"
        << print(shader);
  }
}

TEST(ValueRanges, HoldForEveryOperationOnRandomOperands) {
  std::mt19937_64 dice(1);
  for (unsigned number = 0; number < kOpCount; ++number) {
    const auto op = static_cast<Op>(number);
    const OpInfo& info = info_of(op);
    if (info.output.components != 0) continue;
    for (unsigned round = 0; round < 60 && !HasFailure(); ++round) {
      const unsigned bits = info.inputs[0].type == AluType::bool_ ? 1 : 16U << round % 3;
      expect_results_in_range(op, bits, dice);
    }
  }
}

}  // namespace
}  // namespace nirvana
