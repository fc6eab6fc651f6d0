// Times nirvana_optimize_spirv beside spirv-opt's -O, in one process. Both give specialization
// constants their defaults, and spirv-opt runs without its validator.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <vector>

#include <spirv-tools/optimizer.hpp>

#include "nirvana/nirvana.h"

namespace {

using Words = std::vector<uint32_t>;

Words read_module(const char* path) {
  Words words(std::filesystem::file_size(path) / sizeof(uint32_t));
  std::ifstream(path, std::ios::binary)
      .read(reinterpret_cast<char*>(words.data()), std::ssize(words) * 4);
  return words;
}

/// The processor time of one call, from the faster of two batches. Zero if the call fails.
template <typename Work>
double seconds_of(Work work) {
  constexpr double kLeastBatch = 0.002;
  double best = HUGE_VAL;
  for (int batch = 0; batch < 2; ++batch) {
    const std::clock_t start = std::clock();
    double taken = 0;
    int calls = 0;
    for (; taken < kLeastBatch;
         taken = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC) {
      for (const int end = 2 * calls + 1; calls < end; ++calls) {
        if (!work()) return 0;
      }
    }
    best = std::min(best, taken / calls);
  }
  return best;
}

bool run_ours(const Words& module, const nirvana_options* options) {
  uint32_t* result = nullptr;
  size_t count = 0;
  const nirvana_status status =
      nirvana_optimize_spirv(module.data(), module.size(), options, &result, &count, nullptr);
  nirvana_free(result);
  return status == NIRVANA_SUCCESS;
}

bool run_spirv_opt(const Words& module) {
  spvtools::Optimizer optimizer(SPV_ENV_UNIVERSAL_1_6);
  optimizer.SetMessageConsumer([](auto&&...) {});
  optimizer.RegisterPassesFromFlags(
      {"--freeze-spec-const", "--fold-spec-const-op-composite", "-O"});
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  Words result;
  return optimizer.Run(module.data(), module.size(), &result, options);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 2) {
    std::fputs("Usage: writer-bench FILE.spv...\n", stderr);
    return 2;
  }
  nirvana_options* options = nullptr;
  nirvana_options_create(&options);
  nirvana_options_set_switch(options, NIRVANA_SPEC_DEFAULTS, true);
  double our_total = 0;
  double their_total = 0;
  double log_sum = 0;
  int timed = 0;
  for (int i = 1; i < argc; ++i) {
    const Words module = read_module(argv[i]);
    const double ours = seconds_of([&] { return run_ours(module, options); });
    const double theirs = ours > 0 ? seconds_of([&] { return run_spirv_opt(module); }) : 0;
    if (theirs == 0) continue;
    our_total += ours;
    their_total += theirs;
    log_sum += std::log(theirs / ours);
    ++timed;
  }
  nirvana_options_free(options);
  if (timed == 0) {
    std::fputs("No module could be timed.\n", stderr);
    return 1;
  }
  std::printf("%d of %d modules: Nirvana %.1f ms, spirv-opt -O %.1f ms; %.0fx by geometric mean\n",
              timed, argc - 1, our_total * 1e3, their_total * 1e3, std::exp(log_sum / timed));
  return 0;
}
