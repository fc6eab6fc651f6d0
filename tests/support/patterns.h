// Matches a tool's output against the check lines of a file test. docs/contributing.md has the
// rules.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace nirvana::file_tests {

struct Check {
  enum class Kind : uint8_t { later, next, absent, count };

  Kind kind = Kind::later;
  /// For `count`, it starts with the number.
  std::string pattern;
  unsigned line = 0;
};

struct Mismatch {
  unsigned line = 0;
  std::string message;
};

/// The first check that does not hold.
std::optional<Mismatch> match(std::span<const Check> checks, std::string_view output);

}  // namespace nirvana::file_tests
