// Makes a test of each case in each .nir, .spvasm and .glsl file below tests/ and examples/. It
// runs the real tool, matches the output, and checks that the output survives both stored forms.
// With --spirv, the output must be valid for Vulkan, and its disassembly is matched.

#include <algorithm>
#include <filesystem>

#include <gtest/gtest.h>

#include "common/process.h"
#include "common/spirv_input.h"
#include "nirvana/binary.h"
#include "nirvana/text.h"
#include "support/cases.h"
#include "support/spirv_checks.h"

namespace nirvana::file_tests {
namespace {

class FileTest : public ::testing::Test {
 public:
  explicit FileTest(Case test) : case_(std::move(test)) {}

  void TestBody() override {
    std::string input = case_.input;
    if (!case_.glslang_flags.empty()) {
      std::vector<std::string> command = {"glslangValidator", "--quiet", "--stdin", "-o",
                                          "/dev/stdout"};
      command.insert(command.end(), case_.glslang_flags.begin(), case_.glslang_flags.end());
      const ProgramResult compiled = run_program(command, input);
      if (compiled.status != 0 && case_.needs == "newer-glslang") {
        GTEST_SKIP() << "This needs a newer glslangValidator on PATH.";
      }
      ASSERT_EQ(compiled.status, 0) << compiled.output << compiled.errors;
      input = compiled.output;
    }
    for (const ToolRun& run : case_.runs) {
      std::vector<std::string> command = run.command;
      command[0].insert(0, NIRVANA_TOOLS "/");
      ProgramResult result = run_program(command, input);
      if (case_.needs == "newer-assembler" &&
          result.errors.find("the assembler") != std::string::npos) {
        GTEST_SKIP() << "This needs a newer spirv-as on PATH.\n" << result.errors;
      }
      if (result.status == 0 && std::ranges::count(command, "--spirv") != 0) {
        const std::vector<uint32_t> words = spirv_words(result.output);
        const std::string violation = find_vulkan_violation(words);
        if (is_beyond_validator(violation)) GTEST_SKIP() << "This needs a newer spirv-val on PATH.";
        result.output = disassemble(words);
        EXPECT_EQ(violation, "") << result.output;
      }
      check(run, result);
    }
  }

 private:
  void check(const ToolRun& run, const ProgramResult& result) const {
    const char* path = case_.path.c_str();
    const std::string& shown = run.must_fail ? result.errors : result.output;
    if (result.status != (run.must_fail ? 1 : 0)) {
      ADD_FAILURE_AT(path, run.line) << "exit status " << result.status << '\n' << result.errors;
    } else if (const std::optional<Mismatch> mismatch = match(run.checks, shown)) {
      ADD_FAILURE_AT(path, mismatch->line) << mismatch->message << '\n' << shown;
    } else if (shown.starts_with("shader: ")) {
      const std::unique_ptr<Shader> shader = parse(shown);
      EXPECT_EQ(print(*shader), shown) << "The text does not read back as itself.";
      EXPECT_EQ(print(*deserialize(serialize(*shader))), shown) << "The binary form differs.";
    }
  }

  Case case_;
};

// GoogleTest puts its report in the folder that is current when the first test is registered. This
// one comes before main() moves into the source tree.
TEST(FileTests, AreFound) { EXPECT_GT(::testing::UnitTest::GetInstance()->total_test_count(), 1); }

void register_tests(const std::string& folder) {
  for (const std::string& path : files_below(folder)) {
    if (!path.ends_with(".nir") && !path.ends_with(".spvasm") && !path.ends_with(".glsl")) continue;
    for (const Case& test : read_cases(path)) {
      if (test.runs.empty()) continue;
      ::testing::RegisterTest(path.c_str(), test.name.c_str(), nullptr, nullptr, path.c_str(),
                              static_cast<int>(test.runs[0].line),
                              [=]() -> FileTest* { return new FileTest(test); });
    }
  }
}

}  // namespace
}  // namespace nirvana::file_tests

int main(int argc, char** argv) {
  ::testing::InitGoogleTest(&argc, argv);
  std::filesystem::current_path(NIRVANA_SOURCE);
  for (const char* folder : {"tests", "examples"}) nirvana::file_tests::register_tests(folder);
  return RUN_ALL_TESTS();
}
