// The writer through the C API and the tools.

#include <filesystem>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "api/owned.h"
#include "common/files.h"
#include "common/process.h"
#include "common/spirv_input.h"
#include "nirvana/builder.h"
#include "nirvana/error.h"
#include "nirvana/spirv_writer.h"
#include "nirvana/text.h"
#include "support/spirv_checks.h"

namespace nirvana::api_tests {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using Module = std::vector<uint32_t>;

constexpr std::string_view kScaledStore = R"(; Version: 1.3
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "scale"
    OpExecutionMode %main LocalSize 1 1 1
    OpName %data "data"
    OpDecorate %factor SpecId 7
    OpDecorate %Data Block
    OpMemberDecorate %Data 0 Offset 0
    OpDecorate %data DescriptorSet 1
    OpDecorate %data Binding 2
    %void = OpTypeVoid
    %function = OpTypeFunction %void
    %uint = OpTypeInt 32 0
    %zero = OpConstant %uint 0
    %three = OpConstant %uint 3
    %factor = OpSpecConstant %uint 5
    %Data = OpTypeStruct %uint
    %to_data = OpTypePointer StorageBuffer %Data
    %to_uint = OpTypePointer StorageBuffer %uint
    %data = OpVariable %to_data StorageBuffer
    %main = OpFunction %void None %function
    %start = OpLabel
    %product = OpIMul %uint %factor %three
    %place = OpAccessChain %to_uint %data %zero
    OpStore %place %product
    OpReturn
    OpFunctionEnd)";

OwnedOptions options_with(std::initializer_list<nirvana_switch> switches) {
  OwnedOptions options;
  nirvana_options_create(options.out());
  for (const nirvana_switch which : switches)
    nirvana_options_set_switch(options.get(), which, true);
  return options;
}

/// Calls a function that ends with the words, their count and an error, and disassembles those.
template <typename Function, typename... Arguments>
std::string listing_from(Function function, Arguments... arguments) {
  Result<uint32_t, nirvana_free> words;
  size_t count = 0;
  must(function, arguments..., words.out(), &count);
  EXPECT_EQ(find_vulkan_violation({words.get(), count}), "");
  return disassemble({words.get(), count});
}

std::string optimized(const Module& module, const nirvana_options* options) {
  return listing_from(nirvana_optimize_spirv, module.data(), module.size(), options);
}

TEST(OptimizeSpirv, KeepsConstantsOpenUnlessAsked) {
  const Module module = assemble(kScaledStore);
  const std::string open = optimized(module, nullptr);
  EXPECT_THAT(open, HasSubstr("SpecId 7"));
  EXPECT_THAT(open, HasSubstr("Version: 1.3"));
  EXPECT_THAT(open, Not(HasSubstr("OpName")));

  const std::string frozen =
      optimized(module, options_with({NIRVANA_SPEC_DEFAULTS, NIRVANA_SPIRV_NAMES}).get());
  EXPECT_THAT(frozen, Not(HasSubstr("SpecId")));
  EXPECT_THAT(frozen, HasSubstr("OpConstant %uint 15"));
  EXPECT_THAT(frozen, HasSubstr("OpName %data \"data\""));
}

TEST(OptimizeSpirv, ClearsItsResultsOnFailure) {
  const uint32_t garbage[] = {1, 2, 3};
  uint32_t unused = 0;
  uint32_t* words = &unused;
  size_t count = 9;
  EXPECT_EQ(nirvana_optimize_spirv(garbage, 3, nullptr, &words, &count, nullptr),
            NIRVANA_ERROR_INVALID);
  EXPECT_EQ(words, nullptr);
  EXPECT_EQ(count, 0U);
  const Module module = assemble(kScaledStore);
  EXPECT_EQ(nirvana_optimize_spirv(module.data(), module.size(), nullptr, &words, nullptr, nullptr),
            NIRVANA_ERROR_INVALID);
}

TEST(WriteSpirv, WritesAVariantOfAnOptimizedShader) {
  const OwnedShader shader =
      translated(assemble(kScaledStore), options_with({NIRVANA_FOR_SPIRV}).get());
  must(nirvana_run_passes, shader.get(), "optimize");
  const OwnedOptions variant = options_with({});
  const uint32_t factor = 11;
  nirvana_options_specialize(variant.get(), 7, &factor, sizeof factor);
  must(nirvana_specialize, shader.get(), variant.get());
  must(nirvana_run_passes, shader.get(), "optimize");
  EXPECT_THAT(listing_from(nirvana_write_spirv, shader.get(), nullptr),
              HasSubstr("OpConstant %uint 33"));
}

TEST(WriteSpirv, LeavesTheShaderAsItIs) {
  const OwnedShader shader =
      translated(assemble(kScaledStore), options_with({NIRVANA_SPEC_DEFAULTS}).get());
  const std::string before = text_of(shader);
  ASSERT_THAT(before, HasSubstr("store_ssbo"));
  const std::string first = listing_from(nirvana_write_spirv, shader.get(), nullptr);
  EXPECT_EQ(text_of(shader), before);
  EXPECT_EQ(listing_from(nirvana_write_spirv, shader.get(), nullptr), first);
}

TEST(WriteSpirv, RefusesToFreezeAConstantUnasked) {
  const OwnedShader shader = translated(assemble(kScaledStore));
  EXPECT_THAT([&] { listing_from(nirvana_write_spirv, shader.get(), nullptr); },
              ::testing::ThrowsMessage<std::runtime_error>(HasSubstr("constant 7")));
}

std::unique_ptr<Shader> nested_ifs(unsigned depth) {
  auto shader = parse("shader: MESA_SHADER_FRAGMENT\nimpl main {}");
  Builder b(*shader->entry_point());
  Def* condition = b.is_helper_invocation();
  for (unsigned i = 0; i < depth; ++i) b.push_if(condition);
  b.demote();
  return shader;
}

TEST(WriteSpirv, KeepsToTheLimitOnNesting) {
  EXPECT_NO_THROW(spirv::write(*nested_ifs(1023)));
  EXPECT_THAT([] { spirv::write(*nested_ifs(1024)); },
              ::testing::ThrowsMessage<Error>(HasSubstr("nested more than 1023 deep")));
}

TEST(WriteSpirv, KeepsToTheLimitOnAnInstructionsWords) {
  auto shader = parse("impl main {}");
  shader->set_entry_point(shader->add_function(std::string(300'000, 'x')));
  shader->entry_point()->add_body();
  EXPECT_THAT([&] { spirv::write(*shader); },
              ::testing::ThrowsMessage<Error>(HasSubstr("more than 65535 words")));
}

ProgramResult run_tool(const std::string& tool, std::vector<std::string> arguments,
                       std::string_view input = kScaledStore) {
  arguments.insert(arguments.begin(), NIRVANA_TOOLS "/" + tool);
  return run_program(arguments, input);
}

TEST(SpirvFlag, WritesAFolderOfModules) {
  namespace fs = std::filesystem;
  const fs::path folder =
      fs::temp_directory_path() / ("nirvana-writer-" + std::to_string(getpid()));
  fs::create_directories(folder / "in/deep");
  write_file(folder / "in/a.spvasm", kScaledStore);
  write_file(folder / "in/deep/b.spv", spirv_bytes(assemble(kScaledStore)));
  const std::string in = folder / "in";

  EXPECT_EQ(run_tool("spirv2nir", {"--spirv", in, "-o", folder / "out/"}).status, 0);
  const std::string module = read_file(folder / "out/a.spv");
  EXPECT_EQ(find_vulkan_violation(spirv_words(module)), "");
  EXPECT_EQ(read_file(folder / "out/deep/b.spv"), module);
  EXPECT_THAT(run_tool("spirv2nir", {"--spirv", in}).errors, HasSubstr("needs -o FOLDER/"));
  EXPECT_THAT(run_tool("spirv2nir", {"--spirv", in, "-o", in}).errors,
              HasSubstr("both an input and the output"));
  fs::remove_all(folder);
}

TEST(SpirvFlag, GivesTheSameThroughNirText) {
  const std::string text = run_tool("spirv2nir", {"--for-spirv", "--optimize", "-"}).output;
  const ProgramResult direct = run_tool("spirv2nir", {"--spirv", "--optimize", "-"});
  ASSERT_EQ(direct.status, 0) << direct.errors;
  EXPECT_EQ(run_tool("nir-opt", {"--spirv", "-"}, text).output, direct.output);
}

TEST(SpirvFlag, RefusesOptionsThatContradictIt) {
  EXPECT_EQ(run_tool("spirv2nir", {"--spirv", "--stats", "-"}).status, 2);
  EXPECT_EQ(run_tool("spirv2nir", {"--names", "-"}).status, 2);
  EXPECT_EQ(run_tool("nir-opt", {"--spirv", "--serialize", "-"}).status, 2);
}

}  // namespace
}  // namespace nirvana::api_tests
