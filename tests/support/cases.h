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
  /// "newer-assembler" or "newer-glslang": without it, the test is skipped.
  std::string needs;
  /// For GLSL, which is compiled first.
  std::vector<std::string> glslang_flags;
  std::vector<ToolRun> runs;
};

/// Of a .nir, a .spvasm or a .glsl file.
std::vector<Case> read_cases(const std::string& path);

/// At any depth, in order.
std::vector<std::string> files_below(const std::string& folder);

}  // namespace nirvana::file_tests
