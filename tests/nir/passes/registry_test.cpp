#include "nir/passes/registry.h"

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "nirvana/builder.h"
#include "nirvana/error.h"
#include "nirvana/passes/lower.h"
#include "nirvana/text.h"

namespace nirvana {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Registry : public testing::Test, public PassObserver {
 protected:
  Registry() {
    shader_.set_entry_point(shader_.add_function("main"));
    Builder(*shader_.entry_point()).imm(1);
  }

  void after_pass(std::string_view name, Shader& /*shader*/, bool changed) override {
    seen_.push_back(std::string(name) + (changed ? "!" : ""));
  }

  void expect_refusal(std::string_view passes, const char* message) {
    EXPECT_THAT([&] { run_passes(shader_, passes, this); },
                ThrowsMessage<Error>(HasSubstr(message)));
    EXPECT_THAT(seen_, testing::IsEmpty());
  }

  Shader shader_{Stage::compute};
  std::vector<std::string> seen_;
};

TEST_F(Registry, RefusesAMistakeByNameBeforeAnythingRuns) {
  expect_refusal("opt_dce,opt_nothing", "no pass named 'opt_nothing'");
  expect_refusal("opt_dce,opt_cse:fast", "the pass 'opt_cse' has no option 'fast'");
  expect_refusal("opt_dce,optimize:lacks=fsub+fnothing", "'fnothing' is not a value");
  expect_refusal("opt_dce,remove_dead_variables:modes", "'' is not a value");
  expect_refusal("lower_image_format:swizzle=rgbx", "'rgbx' is not a value");
  expect_refusal("lower_image_format:swizzle=rgb", "'rgb' is not a value");
  expect_refusal("lower_output_format:convert=yuv", "'yuv' is not a value");
  expect_refusal("lower_gathers:fold_offsets=maybe", "'maybe' is not a value");
  expect_refusal("opt_loop_unroll:max_trips=3x", "'3x' is not a value");
}

TEST_F(Registry, ReportsEachPassAndWhetherItChangedTheShader) {
  EXPECT_TRUE(run_passes(shader_, "opt_dce, opt_dce", this));
  EXPECT_THAT(seen_, testing::ElementsAre("opt_dce!", "opt_dce"));
  EXPECT_FALSE(run_passes(shader_, ""));
}

TEST_F(Registry, ReportsThePassesOfAPipelineByTheirOwnNames) {
  run_passes(shader_, "optimize", this);
  EXPECT_EQ(seen_.back(), "optimize!");
  EXPECT_THAT(seen_, testing::Contains("inline_functions"));
  for (const std::string& name : seen_)
    EXPECT_TRUE(find_pass(name.substr(0, name.find('!')))) << name;
}

TEST_F(Registry, GivesOptionsToTheirPass) {
  run_passes(shader_, "opt_algebraic:lacks=fsub+fdiv");
  EXPECT_TRUE(shader_.lacks(Op::fsub) && shader_.lacks(Op::fdiv));
  EXPECT_FALSE(shader_.lacks(Op::fadd));
  EXPECT_THAT(describe_passes(), HasSubstr(":modes=shader_temp+function_temp"));
}

TEST(TypedPasses, AFilterKeepsAPassFromTheInstructionsThatItRejects) {
  const std::unique_ptr<Shader> shader = parse(R"(impl main {
      16x2 %halves = undefined
      32x2 %floats = undefined
      16x2 %packed_sum = fadd %halves, %halves
      32x2 %sum = fadd %floats, %floats
    })");
  const auto is_wide = [](const Instr& instr) { return instr.def()->bits() == 32; };
  EXPECT_TRUE(lower_alu_to_scalar(*shader, {.filter = is_wide}));
  EXPECT_FALSE(lower_alu_to_scalar(*shader, {.filter = is_wide}));
  std::vector<unsigned> sums;
  for (const Instr& instr : shader->entry_point()->instrs()) {
    if (instr.is<Alu>() && instr.as<Alu>()->op() == Op::fadd)
      sums.push_back(instr.def()->components());
  }
  EXPECT_THAT(sums, testing::ElementsAre(2, 1, 1));
}

}  // namespace
}  // namespace nirvana
