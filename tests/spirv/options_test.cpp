// What only a driver's C++ caller needs: its options, and Mesa's own instruction set.
#include <cstring>

#include <gmock/gmock.h>

#include "common/spirv_input.h"
#include "nirvana/spirv.h"
#include "nirvana/text.h"
#include "nirvana/validate.h"

namespace nirvana::spirv {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::string fragment_shader(const std::string& body, const Options& options,
                            const std::string& version = {}) {
  const std::unique_ptr<Shader> shader = translate(assemble(R"(OpCapability Shader
      %printf = OpExtInstImport "NonSemantic.DebugPrintf"
      %break = OpExtInstImport "NonSemantic.DebugBreak"
      OpMemoryModel Logical GLSL450
      OpEntryPoint Fragment %main "main"
      OpExecutionMode %main OriginUpperLeft
      %text = OpString "here"
      %void = OpTypeVoid
      %function = OpTypeFunction %void
      %sampler = OpTypeSampler
      %sampler_ptr = OpTypePointer UniformConstant %sampler
      %unused = OpVariable %sampler_ptr UniformConstant
      %main = OpFunction %void None %function
      %entry = OpLabel
      )" + body + "\nOpFunctionEnd",
                                                            version),
                                                   options);
  validate(*shader);
  return print(*shader);
}

TEST(Options, DemotionChoosesWhichExitsLeaveAHelper) {
  EXPECT_THAT(fragment_shader("OpKill", {}), HasSubstr("@terminate"));
  EXPECT_THAT(fragment_shader("OpKill", {.demotion = Demotion::kill}), HasSubstr("@demote"));
  EXPECT_THAT(fragment_shader("OpTerminateInvocation", {.demotion = Demotion::kill}),
              HasSubstr("@terminate"));
  EXPECT_THAT(fragment_shader("OpTerminateInvocation", {.demotion = Demotion::kill_and_terminate}),
              HasSubstr("@demote"));
}

TEST(Options, UnusedGlobalsOfAnOldModuleCanBeLeftOut) {
  EXPECT_THAT(fragment_shader("OpReturn", {}, "spv1.3"), HasSubstr("decl_var"));
  EXPECT_THAT(fragment_shader("OpReturn", {.keep_unused_globals = false}, "spv1.3"),
              Not(HasSubstr("decl_var")));
}

TEST(Options, DebugInstructionsCanBeLeftOut) {
  const std::string body = R"(%1 = OpExtInst %void %printf 1 %text
      %2 = OpExtInst %void %break 1
      OpReturn)";
  const std::string without_printf = fragment_shader(body, {.keep_debug_printf = false});
  EXPECT_THAT(without_printf, Not(HasSubstr("@printf")));
  EXPECT_THAT(without_printf, HasSubstr("@debug_break"));
  const std::string without_break = fragment_shader(body, {.keep_debug_break = false});
  EXPECT_THAT(without_break, HasSubstr("@printf"));
  EXPECT_THAT(without_break, Not(HasSubstr("@debug_break")));
}

// No assembler knows this set, so the test gives the import of another one its name.
TEST(InstructionSets, MesaInternalRoundsUpAndDown) {
  std::vector<uint32_t> words = assemble(R"(OpCapability Shader
      OpCapability Float16
      %set = OpExtInstImport "NonSemantic.X"
      OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %main "main"
      %void = OpTypeVoid
      %function = OpTypeFunction %void
      %half = OpTypeFloat 16
      %float = OpTypeFloat 32
      %third = OpConstant %float 0.333333
      %main = OpFunction %void None %function
      %entry = OpLabel
      %up = OpExtInst %half %set 0 %third
      %down = OpExtInst %half %set 1 %third
      OpReturn
      OpFunctionEnd)");
  constexpr char kName[16] = "MesaInternal";
  std::memcpy(reinterpret_cast<char*>(words.data()) + spirv_bytes(words).find("NonSemantic.X"),
              kName, sizeof kName);
  EXPECT_THAT(print(*translate(words)), ::testing::ContainsRegex("f2f16_ru.*f2f16_rd"));
}

}  // namespace
}  // namespace nirvana::spirv
