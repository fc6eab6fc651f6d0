// Modules that are damaged as a whole, or that are small and ask for much.

#include <algorithm>

#include <gmock/gmock.h>
#include <pthread.h>

#include "common/spirv_input.h"
#include "nir/passes/registry.h"
#include "nirvana/error.h"
#include "nirvana/spirv.h"
#include "nirvana/text.h"
#include "nirvana/validate.h"
#include "util/format.h"

namespace nirvana::spirv {
namespace {

using ::testing::HasSubstr;
using Module = std::vector<uint32_t>;

Module compute_module(const std::string& declarations, const std::string& body,
                      const std::string& functions = {}) {
  return assemble(R"(OpCapability Shader
      OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %main "main" %cell
      OpExecutionMode %main LocalSize 1 1 1
      %void = OpTypeVoid
      %function = OpTypeFunction %void
      %bool = OpTypeBool
      %uint = OpTypeInt 32 0
      %one = OpConstant %uint 1
      %cell_ptr = OpTypePointer Workgroup %uint
      %cell = OpVariable %cell_ptr Workgroup
      )" + declarations +
                  "\n%main = OpFunction %void None %function\n%entry = OpLabel\n" + body +
                  "\nOpReturn\nOpFunctionEnd\n" + functions);
}

/// What refuses the module, in translation or in `optimize`. Empty if nothing does.
std::string refusal(const Module& module) {
  try {
    const std::unique_ptr<Shader> shader = translate(module);
    run_passes(*shader, "optimize");
    validate(*shader);
    return {};
  } catch (const Error& error) {
    return error.what();
  }
}

Module with_word(Module module, size_t place, uint32_t word) {
  module[place] = word;
  return module;
}

const Module& small_module() {
  static const Module kModule = compute_module({}, "OpStore %cell %one");
  return kModule;
}

TEST(Header, NamesWhatIsWrong) {
  EXPECT_THAT(refusal({}), HasSubstr("the module is empty"));
  EXPECT_THAT(refusal(with_word(small_module(), 0, 0x464c457f)), HasSubstr("this is not SPIR-V"));
  EXPECT_THAT(refusal(with_word(small_module(), 1, 0x10700)),
              HasSubstr("unsupported: SPIR-V version 1.7"));
  EXPECT_THAT(refusal(with_word(small_module(), 3, 2)), HasSubstr("the module's bound"));
  EXPECT_THAT(refusal(with_word(small_module(), 5, 17)), HasSubstr("a length of zero"));
  EXPECT_THAT(refusal(with_word(small_module(), 6, 99999)),
              HasSubstr("unsupported: capability number 99999 (OpCapability at word 5)"));
}

TEST(Header, EitherByteOrderGivesTheSameShader) {
  Module swapped = small_module();
  for (uint32_t& word : swapped) word = __builtin_bswap32(word);
  EXPECT_EQ(print(*translate(swapped)), print(*translate(small_module())));
}

TEST(Header, AModuleCutAnywhereIsRefused) {
  for (auto end = small_module().begin(); end != small_module().end(); ++end) {
    EXPECT_THAT(refusal({small_module().begin(), end}), ::testing::StartsWith("invalid"));
  }
}

TEST(Limits, TheIdBound) {
  EXPECT_EQ(refusal(with_word(small_module(), 3, 4'194'303)), "");
  EXPECT_THAT(refusal(with_word(small_module(), 3, UINT32_MAX)),
              HasSubstr("past a limit: the id bound"));
}

TEST(Limits, AHugeNullConstantCostsOnlyWhereItIsExpanded) {
  const std::string huge = R"(%billion = OpConstant %uint 1000000000
      %array = OpTypeArray %uint %billion
      %array_ptr = OpTypePointer Function %array
      %null = OpConstantNull %array)";
  EXPECT_EQ(refusal(compute_module(
                huge, "%last = OpCompositeExtract %uint %null 999999999\nOpStore %cell %last")),
            "");
  EXPECT_THAT(refusal(compute_module(
                  huge, "%local = OpVariable %array_ptr Function\nOpStore %local %null")),
              HasSubstr("past a limit"));
}

TEST(Limits, AnInsertionIntoALongArrayLeavesEachEarlierValueAsItWas) {
  const std::string declarations = R"(%billion = OpConstant %uint 1000000000
      %array = OpTypeArray %uint %billion
      %v0 = OpConstantNull %array
      %seven = OpConstant %uint 7
      %nine = OpConstant %uint 9)";
  const auto element = [&](const char* value, uint32_t index) {
    const std::string text = print(*translate(compute_module(declarations, format(R"(
        %v1 = OpCompositeInsert %array %seven %v0 999999999
        %v2 = OpCompositeInsert %array %nine %v1 999999998
        %v3 = OpCompositeInsert %array %one %v2 999999999
        %v4 = OpCopyObject %array %v3
        %element = OpCompositeExtract %uint {} {}
        OpStore %cell %element)",
                                                                                  value, index))));
    return std::stoul(text.substr(text.find("load_const (") + 12), nullptr, 16);
  };
  EXPECT_EQ(element("%v1", 999999999), 7U);
  EXPECT_EQ(element("%v1", 999999998), 0U);
  EXPECT_EQ(element("%v2", 999999999), 7U);
  EXPECT_EQ(element("%v4", 999999999), 1U);
  EXPECT_EQ(element("%v4", 999999998), 9U);
  EXPECT_EQ(element("%v4", 999999999 - (1 << 29)), 0U);
}

TEST(Limits, ConstantsThatTakeCodeInEachOther) {
  const auto chain_of = [](unsigned length) {
    std::string constants = "%p0 = OpSpecConstantOp %cell_ptr AccessChain %cell\n";
    for (unsigned i = 1; i < length; ++i) {
      constants += format("%p{} = OpSpecConstantOp %cell_ptr AccessChain %p{}\n", i, i - 1);
    }
    return compute_module(constants, format("OpStore %p{} %one", length - 1));
  };
  EXPECT_EQ(refusal(chain_of(64)), "");
  EXPECT_THAT(refusal(chain_of(65)), HasSubstr("are nested more than 64 deep"));
}

TEST(Limits, TypesInTypes) {
  const auto nested = [](int depth) {
    std::string types = "%t0 = OpTypeStruct %uint";
    for (int i = 1; i < depth; ++i) types += format("\n%t{} = OpTypeStruct %t{}", i, i - 1);
    return compute_module(types + format("\n%deep_ptr = OpTypePointer Function %t{}", depth - 1),
                          "%a = OpVariable %deep_ptr Function\nOpCopyMemory %a %a");
  };
  EXPECT_EQ(refusal(nested(255)), "");
  EXPECT_THAT(refusal(nested(501)), HasSubstr("past a limit: a type is nested"));
}

TEST(Limits, CallsThatDouble) {
  constexpr int kLevels = 40;
  std::string functions;
  for (int i = 0; i <= kLevels; ++i) {
    functions += format("%f{0} = OpFunction %void None %function\n%b{0} = OpLabel\n", i);
    functions +=
        i == kLevels
            ? "OpStore %cell %one Volatile\n"
            : format("%x{0} = OpFunctionCall %void %f{1}\n%y{0} = OpFunctionCall %void %f{1}\n", i,
                     i + 1);
    functions += "OpReturn\nOpFunctionEnd\n";
  }
  EXPECT_THAT(refusal(compute_module({}, "%call = OpFunctionCall %void %f0", functions)),
              HasSubstr("past a limit"));
}

TEST(Limits, ALibraryTooLargeToInlineKeepsItsLargerFunctions) {
  constexpr int kLevels = 40;
  std::string text = R"(OpCapability Kernel
      OpCapability Addresses
      OpCapability Linkage
      OpMemoryModel Physical32 OpenCL
      OpDecorate %f0 LinkageAttributes "top" Export
      %uint = OpTypeInt 32 0
      %unary = OpTypeFunction %uint %uint
      )";
  for (int i = 0; i <= kLevels; ++i) {
    text += format("%f{0} = OpFunction %uint None %unary\n%p{0} = OpFunctionParameter %uint\n", i);
    text += format("%b{} = OpLabel\n", i);
    text += i == kLevels ? format("%y{0} = OpIMul %uint %p{0} %p{0}\n", i)
                         : format(
                               "%x{0} = OpFunctionCall %uint %f{1} %p{0}\n"
                               "%y{0} = OpFunctionCall %uint %f{1} %x{0}\n",
                               i, i + 1);
    text += format("OpReturnValue %y{}\nOpFunctionEnd\n", i);
  }
  const std::unique_ptr<Shader> library = translate(assemble(text));
  run_passes(*library, "optimize");
  validate(*library);
  const auto kept = std::ranges::distance(library->functions());
  EXPECT_GT(kept, 1);
  EXPECT_LT(kept, kLevels);
}

/// Loops and selections take turns.
Module nested_control_flow(int depth) {
  std::string body;
  for (int i = 0; i < depth; ++i) {
    body += format(
        "OpBranch %h{0}\n%h{0} = OpLabel\n%v{0} = OpLoad %uint %cell\n%c{0} = OpIEqual %bool %v{0} "
        "%one\n",
        i);
    body += i % 2 ? format("OpLoopMerge %m{0} %n{0} None\n", i)
                  : format("OpSelectionMerge %m{} None\n", i);
    body += format("OpBranchConditional %c{0} %b{0} %m{0}\n%b{0} = OpLabel\n", i);
  }
  for (int i = depth; i-- != 0;) {
    body += format("%s{0} = OpIAdd %uint %v{0} %one\nOpStore %cell %s{0}\n", i);
    body += i % 2 ? format("OpBranch %n{0}\n%n{0} = OpLabel\nOpBranch %h{0}\n", i)
                  : format("OpBranch %m{}\n", i);
    body += format("%m{} = OpLabel\n", i);
  }
  return compute_module({}, body);
}

TEST(Limits, TheDeepestNestingThatSpirvAllowsFitsASmallStack) {
  struct Job {
    Module module = nested_control_flow(1023);
    std::string refused = "not run";
  } job;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 512 << 10);
  const auto work = [](void* argument) -> void* {
    Job& mine = *static_cast<Job*>(argument);
    mine.refused = refusal(mine.module);
    return nullptr;
  };
  pthread_t thread;
  ASSERT_EQ(pthread_create(&thread, &attributes, work, &job), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  EXPECT_EQ(job.refused, "");
}

/// Selections in each other, with `innermost` at the bottom. Ids start with the prefix.
std::string nested_selections(int depth, std::string_view prefix, const std::string& innermost) {
  std::string body =
      format("%{0}v = OpLoad %uint %cell\n%{0}c = OpIEqual %bool %{0}v %one\n", prefix);
  for (int i = 0; i < depth; ++i) {
    body += format(
        "OpSelectionMerge %{0}m{1} None\nOpBranchConditional %{0}c %{0}t{1} %{0}m{1}\n"
        "%{0}t{1} = OpLabel\n",
        prefix, i);
  }
  body += innermost;
  for (int i = depth; i-- != 0;)
    body += format("OpBranch %{0}m{1}\n%{0}m{1} = OpLabel\n", prefix, i);
  return body;
}

TEST(Limits, SelectionsUpToTheLimitStoreAndLoad) {
  const auto nested = [](int depth) {
    return compute_module({}, nested_selections(depth, "", "OpStore %cell %one\n"));
  };
  const std::string text = print(*translate(nested(2048)));
  EXPECT_TRUE(print(*parse(text)) == text);
  EXPECT_THAT(refusal(nested(2049)), HasSubstr("nested more than 2048 deep"));
}

TEST(Limits, InliningDoesNotNestDeeperThanLoadingAllows) {
  constexpr int kFunctions = 9;
  std::string functions;
  for (int i = 0; i < kFunctions; ++i) {
    const std::string innermost = i + 1 == kFunctions
                                      ? "OpStore %cell %one\n"
                                      : format("%x{} = OpFunctionCall %void %f{}\n", i, i + 1);
    functions += format("%f{0} = OpFunction %void None %function\n%b{0} = OpLabel\n{1}", i,
                        nested_selections(2000, format("f{}", i), innermost));
    functions += "OpReturn\nOpFunctionEnd\n";
  }
  EXPECT_THAT(refusal(compute_module({}, "%call = OpFunctionCall %void %f0", functions)),
              HasSubstr("nested more than 16384 deep"));
}

TEST(Limits, DeeperNestingIsRefused) {
  EXPECT_THAT(refusal(nested_control_flow(4200)),
              HasSubstr("past a limit: control flow is nested"));
}

}  // namespace
}  // namespace nirvana::spirv
