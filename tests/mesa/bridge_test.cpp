#include <cstdlib>
#include <thread>

#include <gmock/gmock.h>
#include <malloc.h>
#include <spirv-tools/libspirv.hpp>

#include "differences.h"
#include "driver.h"
#include "signatures.h"

namespace nirvana::mesa {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using Words = std::vector<uint32_t>;

/// The parts of a module that a test adds to the usual types and a function `main`.
struct Parts {
  std::string capabilities;
  std::string entry = R"(OpEntryPoint GLCompute %main "main"
                         OpExecutionMode %main LocalSize 4 2 1)";
  std::string decorations;
  std::string declarations;
  std::string code;
};

Words assemble(const Parts& parts) {
  const std::string text = "OpCapability Shader\n" + parts.capabilities +
                           "\nOpMemoryModel Logical GLSL450\n" + parts.entry + "\n" +
                           parts.decorations + R"(
      %void = OpTypeVoid
      %function = OpTypeFunction %void
      %bool = OpTypeBool
      %uint = OpTypeInt 32 0
      %float = OpTypeFloat 32
      %vec4 = OpTypeVector %float 4
      %0 = OpConstant %uint 0
      %2 = OpConstant %uint 2
      )" + parts.declarations +
                           R"(
      %main = OpFunction %void None %function
      %start = OpLabel
      )" + parts.code + "\nOpReturn\nOpFunctionEnd";
  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_1);
  tools.SetMessageConsumer([](auto, auto, const spv_position_t& at, const char* message) {
    ADD_FAILURE() << "line " << at.line << ": " << message;
  });
  Words words;
  EXPECT_TRUE(tools.Assemble(text, &words));
  return words;
}

/// Stores a specialization constant in a buffer.
Words storing_module() {
  return assemble({.decorations = R"(OpDecorate %block Block
                                     OpMemberDecorate %block 0 Offset 0
                                     OpDecorate %buffer DescriptorSet 1
                                     OpDecorate %buffer Binding 3
                                     OpDecorate %constant SpecId 7)",
                   .declarations = R"(%constant = OpSpecConstant %uint 100
                                      %block = OpTypeStruct %uint
                                      %block_pointer = OpTypePointer StorageBuffer %block
                                      %pointer = OpTypePointer StorageBuffer %uint
                                      %buffer = OpVariable %block_pointer StorageBuffer)",
                   .code = "%at = OpAccessChain %pointer %buffer %0\nOpStore %at %constant"});
}

Words fragment_module(const std::string& terminator) {
  return assemble({.capabilities = R"(OpExtension "SPV_KHR_terminate_invocation")",
                   .entry = R"(OpEntryPoint Fragment %main "main"
                               OpExecutionMode %main OriginUpperLeft)",
                   .code = terminator + "\n%unreached = OpLabel"});
}

std::string text_of(const NirShader& shader) {
  nir_validate_shader(shader.get(), "in a test");
  return nir_shader_as_str(shader.get(), shader.get());
}

template <typename Operation>
void expect_all_differences_listed(size_t count, std::span<const Difference<Operation>> listed) {
  for (size_t i = 0; i < count; ++i) {
    const auto op = static_cast<Operation>(i);
    const auto row = std::ranges::find(listed, op, &Difference<Operation>::op);
    const Differs expected = row == listed.end() ? Differs::not_at_all : row->how;
    EXPECT_EQ(static_cast<int>(compare_signatures(op)), static_cast<int>(expected))
        << "The row for " << info_of(op).name << " in src/mesa/signatures.cpp is wrong or missing.";
  }
}

TEST(Signatures, OfAluOperationsAreMesasOrListed) {
  expect_all_differences_listed(kOpCount, alu_differences());
}

TEST(Signatures, OfIntrinsicsAreMesasOrListed) {
  expect_all_differences_listed(kIntrinsicCount, intrinsic_differences());
}

class Bridge : public ::testing::Test, public Driver {
 protected:
  Differences differences(const Words& words, mesa_shader_stage stage) {
    const NirShader ours = by_nirvana(words, stage);
    nir_validate_shader(ours.get(), "in a test");
    return differences_between(*through(__real_spirv_to_nir, words, stage), *ours);
  }
};

TEST_F(Bridge, DeclaresABufferAsMesaDoes) {
  EXPECT_THAT(differences(storing_module(), MESA_SHADER_COMPUTE), IsEmpty());
}

TEST_F(Bridge, KeepsAnArrayOfFeedbackBlocksWhole) {
  const Words words = assemble({.capabilities = "OpCapability TransformFeedback",
                                .entry = R"(OpEntryPoint Vertex %main "main" %out
                                            OpExecutionMode %main Xfb)",
                                .decorations = R"(OpDecorate %block Block
                                                  OpMemberDecorate %block 0 Offset 16
                                                  OpMemberDecorate %block 1 Offset 4
                                                  OpDecorate %out Location 3
                                                  OpDecorate %out XfbBuffer 1
                                                  OpDecorate %out XfbStride 32)",
                                .declarations = R"(%block = OpTypeStruct %vec4 %float
                                                   %blocks = OpTypeArray %block %2
                                                   %pointer = OpTypePointer Output %blocks
                                                   %out = OpVariable %pointer Output)"});
  EXPECT_THAT(differences(words, MESA_SHADER_VERTEX), IsEmpty());
}

TEST_F(Bridge, DescribesPatchesAsMesaDoes) {
  const Words words =
      assemble({.capabilities = "OpCapability Tessellation",
                .entry = R"(OpEntryPoint TessellationEvaluation %main "main" %in %all
                                            OpExecutionMode %main Quads
                                            OpExecutionMode %main SpacingFractionalOdd
                                            OpExecutionMode %main VertexOrderCcw)",
                .decorations = R"(OpDecorate %in Patch
                                                  OpDecorate %in Location 2
                                                  OpDecorate %all Location 4
                                                  OpDecorate %block Block)",
                .declarations = R"(%block = OpTypeStruct %vec4 %float
                                                   %blocks = OpTypeArray %block %2
                                                   %to_blocks = OpTypePointer Input %blocks
                                                   %to_float = OpTypePointer Input %float
                                                   %all = OpVariable %to_blocks Input
                                                   %in = OpVariable %to_float Input)"});
  EXPECT_THAT(differences(words, MESA_SHADER_TESS_EVAL), IsEmpty());
}

TEST_F(Bridge, TakesTheFirstValueForAConstant) {
  constants = {{7, {.u64 = 0x1234}}, {7, {.u64 = 0x5678}}};
  EXPECT_THAT(text_of(by_nirvana(storing_module(), MESA_SHADER_COMPUTE)), HasSubstr("0x1234"));
}

TEST_F(Bridge, GivesDescriptorsTheDriversFormatAndAlignment) {
  options.ssbo_addr_format = nir_address_format_64bit_global_32bit_offset;
  options.min_ssbo_alignment = 64;
  options.workarounds.force_ssbo_non_uniform = true;
  const std::string text = text_of(by_nirvana(storing_module(), MESA_SHADER_COMPUTE));
  EXPECT_THAT(text, ::testing::ContainsRegex("32x4 +%[0-9]+ = @vulkan_resource_index"));
  EXPECT_THAT(text, HasSubstr("align_mul=64"));
  EXPECT_THAT(text, HasSubstr("non-uniform"));
}

TEST_F(Bridge, DemotesWhereTheDriverAsks) {
  const auto ending = [&](const std::string& terminator) {
    return text_of(by_nirvana(fragment_module(terminator), MESA_SHADER_FRAGMENT));
  };
  EXPECT_THAT(ending("OpKill"), HasSubstr("@demote"));
  EXPECT_THAT(ending("OpTerminateInvocation"), HasSubstr("@terminate"));
  options.workarounds.lower_terminate_to_discard = true;
  EXPECT_THAT(ending("OpTerminateInvocation"), HasSubstr("@demote"));
  nir_options.discard_is_demote = false;
  EXPECT_THAT(ending("OpKill"), Not(HasSubstr("@demote")));
}

TEST_F(Bridge, UnrollsAsFarAsTheDriverWould) {
  const auto keeps_loop = [&](unsigned trips, const std::string& control) {
    const Words words =
        assemble({.declarations =
                      "%1 = OpConstant %uint 1\n%trips = OpConstant %uint " + std::to_string(trips),
                  .code = R"(OpBranch %head
                                             %head = OpLabel
                                             %i = OpPhi %uint %0 %start %next %body
                                             %goes_on = OpULessThan %bool %i %trips
                                             OpLoopMerge %end %body )" +
                          control + R"(
                                             OpBranchConditional %goes_on %body %end
                                             %body = OpLabel
                                             OpControlBarrier %2 %2 %0
                                             %next = OpIAdd %uint %i %1
                                             OpBranch %head
                                             %end = OpLabel)"});
    return text_of(by_nirvana(words, MESA_SHADER_COMPUTE)).find("loop") != std::string::npos;
  };
  EXPECT_FALSE(keeps_loop(32, "None"));
  EXPECT_TRUE(keeps_loop(33, "None"));
  EXPECT_FALSE(keeps_loop(500, "Unroll"));
  EXPECT_TRUE(keeps_loop(2, "DontUnroll"));
  nir_options.max_unroll_iterations = 0;
  EXPECT_TRUE(keeps_loop(2, "None"));
}

TEST_F(Bridge, MakesNoComparisonThatMesasTranslatorAvoids) {
  const Words words =
      assemble({.entry = R"(OpEntryPoint Vertex %main "main" %in %out)",
                .decorations = "OpDecorate %in Location 0\nOpDecorate %out Location 0",
                .declarations = R"(%to_in = OpTypePointer Input %float
                                                   %to_out = OpTypePointer Output %uint
                                                   %in = OpVariable %to_in Input
                                                   %out = OpVariable %to_out Output
                                                   %half = OpConstant %float 0.5)",
                .code = R"(%x = OpLoad %float %in
                                           %equal = OpFUnordEqual %bool %x %half
                                           %chosen = OpSelect %uint %equal %0 %2
                                           OpStore %out %chosen)"});
  const std::string text = text_of(by_nirvana(words, MESA_SHADER_VERTEX));
  EXPECT_THAT(text, HasSubstr(" flt"));
  EXPECT_THAT(text, Not(HasSubstr(" fequ")));
}

TEST_F(Bridge, GivesOneResultOnManyThreads) {
  const Words words = storing_module();
  std::vector<std::string> texts(8);
  std::vector<std::jthread> threads;
  for (std::string& text : texts) {
    threads.emplace_back([&] {
      for (int i = 0; i < 100; ++i) text = text_of(by_nirvana(words, MESA_SHADER_COMPUTE));
    });
  }
  threads.clear();
  EXPECT_THAT(texts, ::testing::Each(text_of(by_nirvana(words, MESA_SHADER_COMPUTE))));
}

// The interlock is refused late, when part of the nir_shader is built.
TEST_F(Bridge, LeaksNothingWhetherItTranslatesOrRefuses) {
  const Words taken = storing_module();
  const Words refused =
      assemble({.capabilities = R"(OpCapability FragmentShaderShadingRateInterlockEXT
                                                     OpExtension "SPV_EXT_fragment_shader_interlock")",
                .entry = R"(OpEntryPoint Fragment %main "main"
                                              OpExecutionMode %main ShadingRateInterlockOrderedEXT)"});
  const auto bytes_in_use_after = [&](int turns) {
    for (int i = 0; i < turns; ++i) {
      by_nirvana(taken, MESA_SHADER_COMPUTE);
      EXPECT_THROW(by_nirvana(refused, MESA_SHADER_FRAGMENT), Error);
    }
    return mallinfo2().uordblks;
  };
  const size_t settled = bytes_in_use_after(100);
  EXPECT_LT(bytes_in_use_after(1000), settled + 1000);
}

/// The bridge reads NIRVANA_MESA once, so each of these tests has a process of its own.
class BridgeDeathTest : public Bridge {
 protected:
  [[noreturn]] void exit_with_result(const char* setting) {
    setenv("NIRVANA_MESA", setting, 1);
    std::_Exit(through(spirv_to_nir, storing_module(), MESA_SHADER_COMPUTE) ? 0 : 1);
  }
};

TEST_F(BridgeDeathTest, LeavesWhatItRefusesToMesaAndSaysWhy) {
  options.mediump_16bit_alu = true;
  EXPECT_EXIT(exit_with_result(""), ::testing::ExitedWithCode(0),
              "RelaxedPrecision; Mesa translates");
  EXPECT_EXIT(exit_with_result("off"), ::testing::ExitedWithCode(0), "^$");
  EXPECT_DEATH(exit_with_result("strict"), "RelaxedPrecision");
}

TEST_F(BridgeDeathTest, LeavesOpenGlToMesaEvenWhenStrict) {
  options.mediump_16bit_alu = true;
  options.environment = NIR_SPIRV_OPENGL;
  EXPECT_EXIT(exit_with_result("strict"), ::testing::ExitedWithCode(0), "^$");
}

}  // namespace
}  // namespace nirvana::mesa
