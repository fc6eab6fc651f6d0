// Passes by name, as the tools and the C API take them.
#pragma once

#include <any>
#include <string>
#include <string_view>
#include <vector>

#include "nirvana/passes/common.h"

namespace nirvana {

struct Pass;

/// Passes with their options, parsed once from text such as `a,b:flag,c:size=4:modes=ubo+ssbo`.
/// Commas separate the passes, colons their options, and plus signs the members of a set.
class NIRVANA_API PassList {
 public:
  /// Throws an Error of the kind `invalid` that names the first unknown pass, option or value.
  explicit PassList(std::string_view text);

  /// Runs the passes, and then lower_lacked_ops if the shader lacks any operation. Returns whether
  /// the shader changed. Several threads may run one list, each on its own shader.
  bool run(Shader& shader, PassObserver* observer = nullptr) const;

 private:
  struct Entry {
    const Pass* pass;
    /// Holds the pass's own struct of options.
    std::any options;
  };

  std::vector<Entry> entries_;
};

inline bool run_passes(Shader& shader, std::string_view passes, PassObserver* observer = nullptr) {
  return PassList(passes).run(shader, observer);
}

/// Returns a line for each pass and for each of its options, as --list-passes prints them.
NIRVANA_API std::string describe_passes();

}  // namespace nirvana
