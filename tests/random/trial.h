#pragma once

#include <cstdint>
#include <string>

namespace nirvana::random {

enum class ProgramKind : uint8_t { shader, kernel };

struct TrialCounts {
  uint64_t passes = 0;
  uint64_t runs = 0;
};

/// Translates a random program and takes it through random passes. After each pass that changes it,
/// it must be valid and give the expected results. Returns what went wrong, or nothing.
///
/// With `shows_steps`, it prints the NIR after each of those passes.
std::string run_trial(ProgramKind kind, uint64_t seed, bool shows_steps, TrialCounts& counts);

}  // namespace nirvana::random
