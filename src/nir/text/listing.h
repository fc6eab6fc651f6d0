#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "nirvana/shader.h"

namespace nirvana {

/// A shader's text, with the place of each instruction in it: for traces and messages whose value
/// numbers agree with print(). It holds until the shader changes.
class Listing {
 public:
  struct Range {
    uint32_t begin = 0;
    uint32_t end = 0;
  };
  /// By function, then by instruction.
  using Ranges = std::vector<std::vector<Range>>;

  explicit Listing(const Shader& shader);

  /// Such as "32 %7 = iadd %5, %6", with the source location if it has one.
  std::string line_of(const Instr& instr) const;
  /// Such as "%7".
  std::string name_of_value(const Instr& instr) const;

 private:
  std::string text_;
  Ranges ranges_;
};

}  // namespace nirvana
