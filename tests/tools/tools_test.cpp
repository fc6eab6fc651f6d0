// How spirv2nir and nir-opt treat their arguments and files. The file tests cover what they print.

#include <algorithm>
#include <filesystem>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "common/files.h"
#include "common/process.h"
#include "common/spirv_input.h"

namespace nirvana {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::StartsWith;
using Arguments = std::vector<std::string>;

ProgramResult run(const std::string& tool, Arguments arguments, std::string_view input = {}) {
  arguments.insert(arguments.begin(), NIRVANA_TOOLS "/" + tool);
  return run_program(arguments, input);
}

std::string binary_of(const std::string& assembly) {
  return std::string(spirv_bytes(assemble(assembly)));
}

/// Each test runs in an empty folder.
class Tools : public ::testing::Test {
 protected:
  Tools() {
    fs::create_directories(folder_);
    fs::current_path(folder_);
  }
  ~Tools() override {
    fs::current_path(NIRVANA_SOURCE);
    fs::remove_all(folder_);
  }

  static void put(const fs::path& path, std::string_view content) {
    fs::create_directories(fs::absolute(path).parent_path());
    write_file(path, content);
  }

  static std::string output_of(const Arguments& arguments, std::string_view input = {}) {
    const ProgramResult result = run("spirv2nir", arguments, input);
    EXPECT_EQ(result.status, 0) << result.errors;
    return result.output;
  }

  static void expect_failure(const Arguments& arguments, std::string_view input, int status,
                             std::string_view message) {
    const ProgramResult result = run("spirv2nir", arguments, input);
    EXPECT_EQ(result.status, status) << message;
    EXPECT_EQ(result.output, "");
    EXPECT_THAT(result.errors, HasSubstr(message));
  }

  const fs::path folder_ =
      fs::temp_directory_path() / ("nirvana-tools-" + std::to_string(getpid()));
  const std::string square_ = read_file(NIRVANA_SOURCE "/examples/square.spvasm");
  const std::string two_entries_ = read_file(NIRVANA_SOURCE "/tests/api/two_entries.spvasm");
};

TEST_F(Tools, EachFormOfAModuleGivesTheSameNir) {
  const std::string expected = output_of({"-"}, square_);
  EXPECT_THAT(expected, HasSubstr("fmul"));
  std::string binary = binary_of(square_);
  put("größe 1.spv", binary);
  EXPECT_EQ(output_of({"größe 1.spv"}), expected);
  for (auto word = binary.begin(); word != binary.end(); word += 4) std::reverse(word, word + 4);
  EXPECT_EQ(output_of({"--validate-spirv", "-"}, binary), expected);
  std::string from_windows = "\xef\xbb\xbf";
  for (const char c : square_) from_windows += c == '\n' ? "\t\r\n\r\n" : std::string(1, c);
  EXPECT_EQ(output_of({"-"}, from_windows), expected);
}

TEST_F(Tools, NameAWrongKindOfInputAndTheCommandThatTakesIt) {
  const std::string nir = run("spirv2nir", {"-"}, square_).output;
  const std::pair<std::string, std::string> inputs[] = {
      {"// A comment.\n#version 450\nvoid main() {}\n", "GLSL source: `glslangValidator"},
      {"float4 main() : SV_Target { return 1; }", "HLSL source: `dxc"},
      {"kernel void zero(global int* p) { *p = 0; }", "OpenCL C source: `clang"},
      {"const uint32_t code[] = {\n0x07230203, 0x00010000};", "a C array: `grep"},
      {"unsigned char code[] = {0x03, 0x02, 0x23, 0x07};", "a C array"},
      {std::string("DXBC\0\0\0\0", 8), "DXBC container"},
      {std::string("BC\xc0\xde\0", 5), "LLVM bitcode"},
      {"#!amber\nSHADER compute s GLSL\n#version 450\n", "a script: `nir-run"},
  };
  for (const auto& [input, message] : inputs) {
    expect_failure({"-"}, input, 1, message);
    EXPECT_THAT(run("nir-opt", {"-"}, input).errors, HasSubstr(message));
  }
  for (const std::string& form : {nir, run("nir-opt", {"-", "--serialize"}, nir).output}) {
    expect_failure({"-"}, form, 1, "this is NIR: `nir-opt");
  }
  for (const std::string& form : {square_, binary_of(square_)}) {
    EXPECT_THAT(run("nir-opt", {"-"}, form).errors, HasSubstr("this is SPIR-V: `spirv2nir"));
  }
}

TEST_F(Tools, BadInputGetsItsCauseAndStatusOne) {
  const std::string binary = binary_of(square_);
  expect_failure({"-"}, "", 1, "empty");
  expect_failure({"-"}, binary.substr(0, 12), 1, "cut short");
  expect_failure({"-"}, binary.substr(0, 101), 1, "cut short at word 25");
  expect_failure({"-"}, binary.substr(0, binary.size() - 4), 1, "cut short inside a function");
  expect_failure({"-"}, std::string(64, '\0'), 1, "not SPIR-V");
  expect_failure({"-"}, "hello", 1, "not a SPIR-V binary");
  expect_failure({"-"}, "\xff\xfeO", 1, "UTF-16");
  expect_failure({"-"}, "; A comment\rOpCapability Shader\r", 1, "CR alone");
  EXPECT_THAT(run("nir-opt", {"-"}, "// A comment\rimpl {\r").errors, HasSubstr("CR alone"));
  expect_failure({"absent.spv"}, "", 1, "cannot read absent.spv");
  expect_failure({"."}, "", 1, "has no .spv or .spvasm file");
  expect_failure({"--validate-spirv", "-"}, "OpCapability Shader", 1, "the SPIR-V validator says");
  expect_failure({"--capabilities=Shader", "-e", "sum", "-"}, two_entries_, 1, "Int64");
}

TEST_F(Tools, WrongUsageGetsStatusTwo) {
  expect_failure({}, "", 2, "no FILE");
  for (const char* flag :
       {"--colour", "--stage=pixel", "--spec=3", "--spec=1=x", "--buffers=both", "--passes=polish",
        "--lacks=fnothing", "--capabilities=Telepathy", "--ssbo-format=offset32", "--jobs=many"}) {
    expect_failure({flag, "-"}, square_, 2, "See --help");
  }
  expect_failure({"--dot", "--stats", "-"}, square_, 2, "only one of");
  EXPECT_EQ(run("nir-opt", {}).status, 2);
  EXPECT_THAT(output_of({"-h"}), HasSubstr("--optimize"));
}

TEST_F(Tools, PicksAnEntryPointByStageOrName) {
  expect_failure({"-"}, two_entries_, 1, "shade");
  expect_failure({"-e", "other", "-"}, two_entries_, 1, "sum");
  expect_failure({"-s", "vs", "-"}, two_entries_, 1, "sum");
  EXPECT_THAT(output_of({"-s", "FS", "-"}, two_entries_), HasSubstr("MESA_SHADER_FRAGMENT"));
  EXPECT_THAT(output_of({"--stage", "Compute", "-"}, two_entries_),
              HasSubstr("MESA_SHADER_COMPUTE"));
  EXPECT_THAT(output_of({"--entry=shade", "-"}, two_entries_), HasSubstr("MESA_SHADER_FRAGMENT"));
}

TEST_F(Tools, ASpecializationIsConvertedToItsConstantsType) {
  for (const char* spec : {"7=-2", "7=-2.0", "7=0xc0000000"}) {
    EXPECT_THAT(output_of({"-e", "sum", "--spec", spec, "-"}, two_entries_),
                HasSubstr("load_const (0xc0000000 = -2.0"));
  }
}

TEST_F(Tools, AFailureLeavesTheOutputFileAsItWas) {
  put("kept.nir", "precious");
  put("bad.spv", "");
  expect_failure({"-o", "kept.nir", "bad.spv"}, "", 1, "bad.spv");
  expect_failure({"-o", "kept.nir", "bad.spv", "absent.spv"}, "", 1, "0 translated, 2 refused");
  expect_failure({"-o", "kept.nir", "kept.nir"}, "", 2, "both an input and the output");
  EXPECT_EQ(run("nir-opt", {"-o", "kept.nir", "-"}, "impl {").status, 1);
  EXPECT_EQ(read_file("kept.nir"), "precious");
  expect_failure({"-o", "absent/new.nir", "-"}, square_, 1, "cannot write absent/new.nir");
  output_of({"-o", "kept.nir", "-"}, square_);
  EXPECT_EQ(read_file("kept.nir"), output_of({"-"}, square_));
}

TEST_F(Tools, GoesOnPastABadFileAndKeepsTheOrder) {
  put("in/a.spvasm", square_);
  put("in/b.spv", "");
  put("in/deep/c.spv", binary_of(square_));
  put("in/notes.txt", "not a module");
  const std::string nir = output_of({"-"}, square_);
  const ProgramResult result = run("spirv2nir", {"-j3", "in"});
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.output, "// \"in/a.spvasm\"\n" + nir + "// \"in/deep/c.spv\"\n" + nir);
  EXPECT_THAT(result.errors, AllOf(StartsWith("spirv2nir: in/b.spv: "),
                                   HasSubstr("\n2 translated, 1 refused, in ")));

  run("spirv2nir", {"-o", "out/", "in"});
  EXPECT_EQ(read_file("out/a.nir"), nir);
  EXPECT_EQ(read_file("out/deep/c.nir"), nir);
  EXPECT_FALSE(fs::exists("out/b.nir"));

  put("in/a.spv", binary_of(square_));
  expect_failure({"-o", "out", "in"}, "", 2, "would both go to out/a.nir");
  expect_failure({"--serialize", "in"}, "", 2, "needs -o FOLDER/");
}

TEST_F(Tools, ManyFilesGiveOneTableOrALineOfJsonEach) {
  put("a.spvasm", square_);
  put("=b,\"c\".spvasm", square_);
  EXPECT_THAT(output_of({"--stats", "a.spvasm", "=b,\"c\".spvasm"}),
              ContainsRegex("^file,[a-z_,]*\na.spvasm,compute,main,[0-9,]*\n"
                            "\"'=b,\"\"c\"\".spvasm\",compute,main,[0-9,]*\n$"));
  EXPECT_THAT(output_of({"--reflect", "a.spvasm", "a.spvasm"}),
              ContainsRegex("^(\\{\"file\":\"a.spvasm\"[^\n]*\\}\n){2}$"));
}

TEST_F(Tools, NirOptReadsAndWritesBothForms) {
  const std::string text = output_of({"-"}, square_);
  const std::string binary = output_of({"--serialize", "-"}, square_);
  EXPECT_LT(binary.size(), text.size());
  EXPECT_EQ(run("nir-opt", {"-"}, binary).output, text);
  EXPECT_EQ(run("nir-opt", {"--serialize", "-"}, text).output, binary);
  EXPECT_EQ(run("nir-opt", {"--optimize", "-"}, text).output,
            output_of({"--optimize", "-"}, square_));
  EXPECT_THAT(run("nir-opt", {"--passes=opt_dce", "--print-after=opt_dce", "-"}, text).errors,
              StartsWith("// After opt_dce\nshader: "));
}

TEST_F(Tools, LinksTheStagesInTheOrderOfTheFiles) {
  const auto stage = [](const std::string& model, const std::string& storage,
                        const std::string& access) {
    return "OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpEntryPoint " + model +
           " %main \"main\" %unread\nOpName %unread \"unread\"\nOpDecorate %unread Location 5\n"
           "%void = OpTypeVoid\n%function = OpTypeFunction %void\n%float = OpTypeFloat 32\n"
           "%one = OpConstant %float 1\n%pointer = OpTypePointer " +
           storage + " %float\n%unread = OpVariable %pointer " + storage +
           "\n%main = OpFunction %void None %function\n%entry = OpLabel\n" + access +
           "\nOpReturn\nOpFunctionEnd\n";
  };
  put("a.spvasm", stage("Vertex", "Output", "OpStore %unread %one"));
  put("b.spvasm", stage("Fragment", "Input", ""));
  EXPECT_THAT(output_of({"a.spvasm"}), HasSubstr("unread"));
  EXPECT_THAT(
      output_of({"--link", "--optimize", "a.spvasm", "b.spvasm"}),
      AllOf(HasSubstr("VERTEX"), HasSubstr("FRAGMENT"), ::testing::Not(HasSubstr("unread"))));
  expect_failure({"--link", "b.spvasm", "a.spvasm"}, "", 1, "cannot take its inputs from");
  expect_failure({"--link", "a.spvasm"}, "", 2, "--link needs at least two files");
}

TEST_F(Tools, LacksIsKeptWithoutAnyPass) {
  const std::string text = "impl main { 32 %a = @load_subgroup_id  32 %b = udiv %a, %a }";
  const ProgramResult lowered = run("nir-opt", {"--lacks=udiv", "-"}, text);
  EXPECT_THAT(lowered.output, AllOf(HasSubstr("= frcp"), ::testing::Not(HasSubstr("= udiv"))));
  const ProgramResult refused = run("nir-opt", {"--lacks=udiv,imul", "-"}, text);
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.errors, HasSubstr("the target lacks imul"));
}

}  // namespace
}  // namespace nirvana
