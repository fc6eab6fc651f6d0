// Runs trials for a range of seeds. See docs/back-end-passes.md.
#include <cstdio>
#include <string>
#include <vector>

#include "trial.h"
#include "util/format.h"

int main(int argc, char** argv) {
  using namespace nirvana::random;
  const std::vector<std::string> words(argv + 1, argv + argc);
  const bool shows_steps = words.size() == 4 && words[3] == "--print-after";
  if (words.size() != (shows_steps ? 4 : 3) || (words[0] != "shaders" && words[0] != "kernels")) {
    std::fputs("usage: random_trials shaders|kernels FIRST_SEED COUNT [--print-after]\n", stderr);
    return 2;
  }
  const ProgramKind kind = words[0] == "kernels" ? ProgramKind::kernel : ProgramKind::shader;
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
