// What nir-run says and how it exits, and the parsers on bad input.

#include <cstdio>
#include <random>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "common/files.h"
#include "common/process.h"
#include "nir-run/script/parse.h"
#include "nir-run/script/png.h"
#include "nir-run/script_file.h"

namespace nirvana::script {
namespace {

using ::testing::HasSubstr;

const std::string kScripts = NIRVANA_SCRIPTS;

ProgramResult nir_run(std::vector<std::string> arguments, std::string_view input = {}) {
  arguments.insert(arguments.begin(), NIRVANA_NIR_RUN);
  return run_program(arguments, input);
}

void expect_refusal(const std::string& script, std::string_view message) {
  const ProgramResult result = nir_run({"-"}, script);
  EXPECT_EQ(result.status, 1) << script;
  EXPECT_THAT(result.errors, HasSubstr(message)) << script;
}

struct Refusal {
  const char* text;
  const char* message;
};

// Six lines.
const std::string kDeclarations = R"(#!amber
SHADER vertex v PASSTHROUGH
SHADER fragment f SPIRV-ASM
END
BUFFER b DATA_TYPE int32 DATA 1 -2 3 END
IMAGE i FORMAT R8G8B8A8_UNORM DIM_2D WIDTH 2 HEIGHT 2 FILL 9
)";

TEST(NirRun, ShowsTheLineTheIndexAndBothValuesOfAFailedExpectation) {
  constexpr Refusal kFailures[] = {
      {"EXPECT b IDX 0 EQ 1 2 4", "line 7: b at byte 4 (index 1): expected 2, got -2 (2 of 3"},
      {"EXPECT b IDX 4 GT -2", "expected more than -2, got -2"},
      {"EXPECT b IDX 0 NE 1", "expected other than 1, got 1"},
      {"EXPECT b IDX 0 TOLERANCE 10% EQ 2", "expected 2, got 1"},
      {"EXPECT b IDX 8 EQ 3 0", "b has 12 bytes, but the values end at byte 16"},
      {"EXPECT i IDX 1 1 SIZE 1 1 EQ_RGB 9 9 10", "pixel 1 1: expected 9 9 10, got 9 9 9"},
      {"EXPECT i IDX 1 1 SIZE 2 1 EQ_RGB 9 9 9", "the pixels lie outside i"},
      {"EXPECT i EQ_BUFFER b", "i has 16 bytes, but b has 12"},
      {"BUFFER c DATA_TYPE int32 DATA 1 -2 5 END\nEXPECT b EQ_BUFFER c",
       "expected 5 as in c, got 3"},
      {"BUFFER c DATA_TYPE int32 DATA 2 -1 4 END\nEXPECT b RMSE_BUFFER c TOLERANCE 0.9", "got 1"},
      {"BUFFER c DATA_TYPE R8G8B8A8_UNORM SIZE 4 FILL 73\n"
       "EXPECT i EQ_HISTOGRAM_EMD_BUFFER c TOLERANCE 0.2",
       "got 0.25"},
      {"BUFFER c DATA_TYPE float DATA nan END\nEXPECT c IDX 0 TOLERANCE 9 EQ 0", "got nan"},
  };
  for (const auto& [text, message] : kFailures) expect_refusal(kDeclarations + text, message);
}

TEST(NirRun, RefusesWhatItCannotRunByName) {
  constexpr Refusal kRefusals[] = {
      {"PIPELINE graphics p\nBLEND", "line 8: unsupported: blending"},
      {"PIPELINE graphics p\nSTENCIL front", "unsupported: the stencil test"},
      {"PIPELINE graphics p\nPOLYGON_MODE line", "unsupported: POLYGON_MODE line"},
      {"PIPELINE graphics p\nATTACH v\nATTACH f\nEND\nRUN p DRAW_ARRAY AS POINT_LIST",
       "unsupported: the topology POINT_LIST"},
      {"BUFFER m FORMAT R8_UNORM SAMPLES 4", "unsupported: multisampling"},
      {"BUFFER m FORMAT BC1_RGB_UNORM_BLOCK", "unsupported: the format BC1_RGB_UNORM_BLOCK"},
      {"SHADER geometry g GLSL", "unsupported: running a geometry shader"},
      {"SHADER tessellation_control t GLSL", "unsupported: running a tessellation_control"},
      {"SHADER compute h HLSL", "unsupported: the shader format HLSL"},
  };
  for (const auto& [text, message] : kRefusals) expect_refusal(kDeclarations + text, message);
  expect_refusal("[test]\nprobe all rgba 0 0 0 0", "line 2: unsupported: the VkScript command");
  expect_refusal("[vertex data]", "unsupported: the VkScript section [vertex data]");
}

TEST(NirRun, GivesTheLineOfAMistake) {
  constexpr Refusal kMistakes[] = {
      {"\n\nFROBNICATE", "line 9: invalid: expected a command, not 'FROBNICATE'"},
      {"EXPECT \\\n  b IDX 0 EQ 1.5", "line 8: invalid: expected an integer, not '1.5'"},
      {"EXPECT b IDX 0 EQ", "line 7: invalid: expected an integer before the end"},
      {"EXPECT c IDX 0 EQ 1", "line 7: invalid: there is no buffer named 'c'"},
      {"BUFFER b FORMAT R8_UNORM", "there is a buffer named 'b' already"},
      {"SHADER compute c GLSL\nvoid", "line 7: invalid: SHADER has no END"},
      {"IMAGE j FORMAT R8_UINT DIM_1D WIDTH 2 DATA 1 END", "'j' takes 2 values, not 1"},
      {"BUFFER c DATA_TYPE double SIZE 4000000000 FILL 0", "line 7: past a limit"},
      {"BUFFER c DATA_TYPE int8 FILE TEXT absent.txt", "absent.txt"},
      {"SHADER compute c GLSL\n#version 450\nvoid main() { x; }\nEND\n"
       "PIPELINE compute p\nATTACH c\nEND",
       "line 7: shader c: invalid: glslangValidator says"},
  };
  for (const auto& [text, message] : kMistakes) expect_refusal(kDeclarations + text, message);
  expect_refusal("", "the script is empty");
  expect_refusal("BUFFER b", "or #!amber on the first line");
  expect_refusal("#!amber\rEXPECT b IDX 0 EQ 1\r", "line 1: invalid: the lines end in CR alone");
}

TEST(NirRun, RefusesToRunWithoutABinding) {
  std::string script = read_file(kScripts + "/language/nir-text.amber");
  script.replace(script.find("BINDING 0"), 9, "BINDING 1");
  expect_refusal(script, "set 0, binding 0, where nothing is bound");
}

TEST(NirRun, TakesWindowsLineEndsTabsAndAByteOrderMark) {
  for (const char* name : {"/language/buffers.amber", "/language/compute.vkscript"}) {
    std::string script = "\xEF\xBB\xBF";
    for (const char letter : read_file(kScripts + name)) {
      script += letter == '\n' ? "\t\r\n" : std::string(1, letter);
    }
    const ProgramResult result = nir_run({"-"}, script);
    EXPECT_EQ(result.status, 0) << result.errors;
  }
}

TEST(NirRun, DumpsBuffersAndTracesAnInvocation) {
  const std::string path = kScripts + "/language/nir-text.amber";
  EXPECT_EQ(nir_run({"--dump", "squares", path}).output, "squares:\n     0: 0 1 4 9\n");
  EXPECT_THAT(nir_run({"--trace", "3", path}).output, ::testing::ContainsRegex("imul.* 9"));
  EXPECT_EQ(nir_run({"--dump", "circles", path}).status, 2);
  EXPECT_EQ(nir_run({"--trace", "1;2", path}).status, 2);
}

TEST(NirRun, TracesAPixelOnlyWhereATriangleCoversIt) {
  const std::string path = kScripts + "/fragment/helpers.amber";
  EXPECT_THAT(nir_run({"--trace", "1,0", path}).output, HasSubstr("@demote"));
  EXPECT_THAT(nir_run({"--trace", "0,0", path}).output, ::testing::Not(HasSubstr("@demote")));
  EXPECT_THAT(nir_run({"--trace", "0,1", path}).errors, HasSubstr("never ran"));
}

TEST(NirRun, NamesTheSourceLineOfAFinding) {
  const ProgramResult result =
      nir_run({"--check", NIRVANA_SCRIPTS "/../../examples/scripts/race.amber"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.errors, HasSubstr("race on shared memory by invocation (0, 0, 0)"));
  EXPECT_THAT(result.errors, HasSubstr(R"(at "reverse":8)"));
}

TEST(NirRun, ChecksTheBoundsOfImages) {
  const ProgramResult outside = nir_run({"--check", kScripts + "/images/storage.amber"});
  EXPECT_EQ(outside.status, 1);
  EXPECT_THAT(outside.errors, HasSubstr("the image has no texel (2, 0, 0)"));
  EXPECT_EQ(nir_run({"--check", kScripts + "/images/atomics.amber"}).status, 0);
}

TEST(NirRun, SavesAColorBufferAndLoadsItAgain) {
  const std::string file = ::testing::TempDir() + "nir-run-saved.png";
  ASSERT_EQ(nir_run({"--image", file, kScripts + "/fragment/render-targets.amber"}).status, 0);
  const Picture picture = decode_png(read_file(file));
  EXPECT_THAT(picture.rgba,
              ::testing::ElementsAre(std::byte{188}, std::byte{255}, std::byte{0}, std::byte{128}));
  const ProgramResult loaded =
      nir_run({"-"}, "#!amber\nBUFFER p FORMAT R8G8B8A8_UNORM FILE PNG " + file +
                         "\nEXPECT p IDX 0 0 SIZE 1 1 EQ_RGBA 188 255 0 128");
  EXPECT_EQ(loaded.status, 0) << loaded.errors;
  std::remove(file.c_str());
}

TEST(NirRun, SummarizesAFolder) {
  const size_t count = find_scripts(kScripts + "/language").size();
  const ProgramResult passing = nir_run({kScripts + "/language"});
  EXPECT_EQ(passing.status, 0);
  EXPECT_THAT(passing.output, HasSubstr(format("{0} of {0} scripts pass", count)));
  const ProgramResult failing = nir_run({"--step-limit", "1", kScripts + "/language"});
  EXPECT_EQ(failing.status, 1);
  EXPECT_THAT(failing.output, HasSubstr("FAIL " + kScripts + "/language/buffers.amber"));
}

TEST(ScriptParser, GivesAScriptOrALineForDamagedText) {
  constexpr std::string_view kScraps[] = {"",  " 0 ", " -1 ", " 4294967295 ", "\n",   " END ",
                                          "#", "\\",  "[",    " nan ",        "\xff", "\""};
  std::mt19937 random(1);
  for (const std::string& path : find_scripts(kScripts)) {
    const std::string original = read_file(path);
    const size_t start = original.rfind("\nEND\n\nBUFFER") + 1;
    for (int round = 0; round < 20; ++round) {
      std::string text = original;
      text.replace(start + random() % (text.size() - start), random() % 8,
                   kScraps[random() % std::size(kScraps)]);
      try {
        parse_script(text);
      } catch (const Error& error) {
        EXPECT_NE(error.position().line, 0U) << error.what() << '\n' << text;
      }
    }
  }
}

}  // namespace
}  // namespace nirvana::script
