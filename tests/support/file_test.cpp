// Makes a test of each case in each .nir and .spvasm file below tests/ and examples/. It runs the
// real tool, matches the output, and checks that the output survives both stored forms.

#include <algorithm>
#include <filesystem>
#include <sstream>

#include <gtest/gtest.h>

#include "common/files.h"
#include "common/process.h"
#include "nir/binary/binary.h"
#include "nirvana/text.h"
#include "support/patterns.h"

namespace nirvana::file_tests {
namespace {

struct ToolRun {
  std::vector<std::string> command;
  unsigned line = 0;
  bool must_fail = false;
  std::vector<Check> checks;
};

struct Case {
  std::string path;
  std::string name;
  std::string input;
  bool needs_newer_assembler = false;
  std::vector<ToolRun> runs;
};

std::string trimmed(const std::string& text) {
  const size_t first = text.find_first_not_of(" \t\r");
  return first == text.npos ? "" : text.substr(first, text.find_last_not_of(" \t\r") + 1 - first);
}

std::vector<std::string> command_for(bool is_nir, const std::string& flags) {
  std::vector<std::string> command = {is_nir ? NIRVANA_TOOLS "/nir-opt"
                                             : NIRVANA_TOOLS "/spirv2nir"};
  std::istringstream words(flags);
  for (std::string word; words >> word;) {
    const bool names_passes = command.size() == 1 && !word.starts_with('-');
    command.push_back(names_passes ? "--passes=" + word : word);
  }
  command.emplace_back("-");
  return command;
}

void add_check(Case& test, const std::string& directive, const std::string& pattern,
               unsigned line) {
  using enum Check::Kind;
  static const std::map<std::string, Check::Kind> kKinds = {{"check", later},
                                                            {"check-next", next},
                                                            {"check-not", absent},
                                                            {"check-count", count},
                                                            {"error", later}};
  const auto kind = kKinds.find(directive);
  if (kind == kKinds.end() && !directive.starts_with("check-")) return;
  if (kind == kKinds.end() || test.runs.empty()) {
    throw std::runtime_error(test.path + ": '" + directive + ":' is unknown, or has no 'run:'");
  }
  test.runs.back().must_fail |= directive == "error";
  test.runs.back().checks.push_back({kind->second, pattern, line});
}

std::vector<Case> read_cases(const std::string& path) {
  const bool is_nir = path.ends_with(".nir");
  const std::string comment = is_nir ? "// " : "; ";
  // The first holds what all cases share, or is the only one.
  std::vector<Case> cases = {{.path = path, .name = "all"}};
  std::istringstream lines(read_file(path));
  unsigned number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    const std::string text = trimmed(line);
    const size_t colon = text.starts_with(comment) ? text.find(':') : text.npos;
    if (colon != text.npos) {
      const std::string directive = text.substr(comment.size(), colon - comment.size());
      const std::string rest = trimmed(text.substr(colon + 1));
      if (directive == "case") cases.emplace_back(Case(cases.front())).name = rest;
      if (directive == "needs") cases.back().needs_newer_assembler = rest == "newer-assembler";
      if (directive == "run") cases.back().runs.push_back({command_for(is_nir, rest), number});
      add_check(cases.back(), directive, rest, number);
    }
    cases.back().input += line + '\n';
  }
  if (cases.size() > 1) cases.erase(cases.begin());
  return cases;
}

class FileTest : public ::testing::Test {
 public:
  explicit FileTest(Case test) : case_(std::move(test)) {}

  void TestBody() override {
    for (const ToolRun& run : case_.runs) {
      const ProgramResult result = run_program(run.command, case_.input);
      if (case_.needs_newer_assembler && result.errors.find("the assembler") != std::string::npos) {
        GTEST_SKIP() << "This needs a newer spirv-as on PATH.\n" << result.errors;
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

void register_tests() {
  std::vector<std::string> paths;
  for (const char* folder : {"tests", "examples"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      const std::string path = entry.path().string();
      if (path.ends_with(".nir") || path.ends_with(".spvasm")) paths.push_back(path);
    }
  }
  std::sort(paths.begin(), paths.end());
  for (const std::string& path : paths) {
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
  nirvana::file_tests::register_tests();
  return RUN_ALL_TESTS();
}
