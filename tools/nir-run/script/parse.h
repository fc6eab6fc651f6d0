#pragma once

#include <string>
#include <string_view>

#include "nir-run/script/script.h"

namespace nirvana::script {

/// Where the files that a script names come from.
class FileSource {
 public:
  virtual ~FileSource() = default;
  /// Throws an Error if it cannot.
  virtual std::string read(std::string_view name) const = 0;
};

/// AmberScript if the text starts with "#!amber", and VkScript otherwise. Any text gives a script
/// or an Error with a line number. Without `files`, a script that names one is refused.
Script parse_script(std::string_view text, const FileSource* files = nullptr);

}  // namespace nirvana::script
