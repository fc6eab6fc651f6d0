// Runs trials for a range of seeds. See docs/back-end-passes.md.
#include <cstdio>
#include <map>
#include <string>
#include <vector>

#include "trial.h"
#include "util/format.h"

int main(int argc, char** argv) {
  using namespace nirvana::random;
  const std::vector<std::string> words(argv + 1, argv + argc);
  const bool shows_steps = words.size() == 4 && words[3] == "--print-after";
  const std::map<std::string, ProgramKind> kinds = {{"shaders", ProgramKind::shader},
                                                    {"kernels", ProgramKind::kernel},
                                                    {"round-trips", ProgramKind::round_trip}};
  if (words.size() != (shows_steps ? 4 : 3) || !kinds.contains(words[0])) {
    std::fputs(
        "usage: random_trials shaders|kernels|round-trips FIRST_SEED COUNT [--print-after]\n",
        stderr);
    return 2;
  }
  const ProgramKind kind = kinds.at(words[0]);
  const uint64_t first = std::stoull(words[1]);
  const uint64_t count = std::stoull(words[2]);

  TrialCounts counts;
  uint64_t failures = 0;
  for (uint64_t seed = first; seed < first + count; ++seed) {
    const std::string failure = run_trial(kind, seed, shows_steps, counts);
    if (failure.empty()) continue;
    std::puts(nirvana::format("seed {}: {}", seed, failure).c_str());
    std::fflush(stdout);
    ++failures;
  }
  std::puts(nirvana::format("{} {}, {} passes, {} runs: {} failed", count, words[0], counts.passes,
                            counts.runs, failures)
                .c_str());
  return failures == 0 ? 0 : 1;
}
