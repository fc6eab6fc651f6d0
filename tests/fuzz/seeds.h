#pragma once

#include <string>
#include <vector>

namespace nirvana::fuzz {

/// Inputs that each target accepts.
struct Seeds {
  std::vector<std::string> translate;
  std::vector<std::string> text;
  std::vector<std::string> binary;
  std::vector<std::string> script;

  /// Takes what it can from the file tests, modules and scripts below that folder.
  void add_folder(const std::string& folder);

 private:
  void add_input(const std::string& path, const std::string& content);
};

}  // namespace nirvana::fuzz
