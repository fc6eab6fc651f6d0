#include "support/cases.h"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <map>
#include <sstream>
#include <stdexcept>

#include "common/files.h"

namespace nirvana::file_tests {
namespace {

std::string trimmed(const std::string& text) {
  const size_t first = text.find_first_not_of(" \t\r");
  return first == text.npos ? "" : text.substr(first, text.find_last_not_of(" \t\r") + 1 - first);
}

std::vector<std::string> words_in(const std::string& text) {
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

std::vector<std::string> command_for(const char* tool, const std::string& flags) {
  std::vector<std::string> command = {tool};
  for (const std::string& word : words_in(flags)) {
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

}  // namespace

std::vector<Case> read_cases(const std::string& path) {
  const char* tool = path.ends_with(".nir") ? "nir-opt" : "spirv2nir";
  const std::string comment = path.ends_with(".spvasm") ? "; " : "// ";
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
      if (directive == "needs") cases.back().needs = rest;
      if (directive == "glslang") cases.back().glslang_flags = words_in(rest);
      if (directive == "run") cases.back().runs.push_back({command_for(tool, rest), number});
      if (directive == "execute")
        cases.back().runs.push_back({command_for("nir-run", rest), number});
      add_check(cases.back(), directive, rest, number);
    }
    cases.back().input += line + '\n';
  }
  if (cases.size() > 1) cases.erase(cases.begin());
  return cases;
}

std::vector<std::string> files_below(const std::string& folder) {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) paths.push_back(entry.path().string());
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

}  // namespace nirvana::file_tests
