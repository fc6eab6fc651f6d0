// Reads file tests. docs/contributing.md describes them.
#pragma once

#include <string>
#include <vector>

#include "support/patterns.h"

namespace nirvana::file_tests {

struct ToolRun {
  /// The first word is the tool's name.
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

/// Of a .nir or a .spvasm file.
std::vector<Case> read_cases(const std::string& path);

/// At any depth, in order.
std::vector<std::string> files_below(const std::string& folder);

}  // namespace nirvana::file_tests
