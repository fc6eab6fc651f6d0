#pragma once

#include <cstdint>
#include <string>

namespace nirvana::random {

/// A round trip is a shader that is written as SPIR-V after its passes. That must not be refused,
/// must be valid for Vulkan, and must give the expected results when it is read back.
enum class ProgramKind : uint8_t { shader, kernel, round_trip };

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
