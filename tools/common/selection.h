#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/command_line.h"
#include "nirvana/spirv.h"

namespace nirvana {

/// The options that pick one shader out of a module: its entry point, environment and constants.
class Selection {
 public:
  void add_to(CommandLine& command_line);
  bool empty() const { return stage_.empty() && entry_.empty() && !opengl_ && specs_.empty(); }
  /// After parsing. The result refers to this object. Throws a UsageError.
  spirv::Options options();

 private:
  std::string stage_;
  std::string entry_;
  bool opengl_ = false;
  std::vector<std::string> specs_;
  std::vector<spirv::Specialization> specializations_;
};

/// The longest name that --stage has for it, such as "fragment" or "rgen".
std::string_view stage_name(Stage stage);

}  // namespace nirvana
