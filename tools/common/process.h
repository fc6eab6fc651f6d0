#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nirvana {

struct ProgramResult {
  /// As a shell gives it: 127 if there is no such program, 128 + N after the signal N.
  int status = 0;
  std::string output;
  std::string errors;
};

/// Runs a program, found through PATH, to its end. No shell is involved. It starts in `folder`,
/// unless that is empty.
ProgramResult run_program(const std::vector<std::string>& command, std::string_view input = {},
                          const std::string& folder = {});

}  // namespace nirvana
