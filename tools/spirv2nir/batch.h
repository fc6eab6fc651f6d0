// Works through many files on all cores.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "common/command_line.h"

namespace nirvana {

struct Input {
  std::string path;
  /// Below the folder that it was found in, or else the file's own name.
  std::string relative_path;
};

/// A folder stands for the .spv and .spvasm files below it, in order of their names.
std::vector<Input> find_inputs(std::span<const std::string> arguments);

struct Batch {
  std::span<const Input> inputs;
  /// Zero: one for each core.
  unsigned thread_count = 0;
  /// It runs on many threads at once. What it throws is shown, and the batch goes on.
  std::function<std::string(const Input&)> convert;
  /// It gets the results one at a time, in the order of the inputs.
  std::function<void(const Input&, const std::string&)> deliver;

  /// Shows progress on a terminal, and then a summary. Returns the worst status.
  ExitStatus run() const;
};

}  // namespace nirvana
