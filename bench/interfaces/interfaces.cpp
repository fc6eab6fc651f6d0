// Times each call of the C API on the given modules, as a plain program makes it: with malloc as it
// comes, and with freeing included. A module's time is the best of its turns.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "nirvana/reflect.h"

namespace {

using Clock = std::chrono::steady_clock;
using Shader = std::unique_ptr<nirvana_shader, decltype([](auto* s) { nirvana_shader_free(s); })>;

constexpr size_t kLargeBytes = 8192;

struct Refused {};

void check(nirvana_status status) {
  if (status != NIRVANA_SUCCESS) throw Refused();
}

/// The options last as long as the program.
nirvana_options* options_with(std::initializer_list<nirvana_switch> switches) {
  nirvana_options* options = nullptr;
  check(nirvana_options_create(&options));
  for (const nirvana_switch which : switches)
    check(nirvana_options_set_switch(options, which, true));
  return options;
}

/// A module, with all that the calls start from.
struct Module {
  explicit Module(const char* path) : words(std::filesystem::file_size(path) / sizeof(uint32_t)) {
    std::ifstream(path, std::ios::binary)
        .read(reinterpret_cast<char*>(words.data()), std::ssize(words) * 4);
    static const nirvana_options* const kForSpirv =
        options_with({NIRVANA_FOR_SPIRV, NIRVANA_SPEC_DEFAULTS});
    translated = compile(nullptr, nullptr);
    optimized = compile(nullptr, "optimize");
    for_spirv = compile(kForSpirv, "optimize");
    void* data = nullptr;
    size_t size = 0;
    check(nirvana_serialize(optimized.get(), &data, &size, nullptr));
    stored.assign(static_cast<const char*>(data), size);
    nirvana_free(data);
    char* printed = nullptr;
    check(nirvana_print(translated.get(), &printed, nullptr));
    text = printed;
    nirvana_free(printed);
  }

  Shader compile(const nirvana_options* options, const char* passes) const {
    nirvana_shader* made = nullptr;
    check(nirvana_translate(words.data(), words.size(), options, &made, nullptr));
    Shader shader(made);
    if (passes) check(nirvana_run_passes(made, passes, nullptr));
    return shader;
  }

  std::vector<uint32_t> words;
  Shader translated;
  Shader optimized;
  Shader for_spirv;
  std::string stored;
  std::string text;
};

/// Makes a call that gives one result, and frees that.
template <typename Result, typename Call, typename Free>
void call_and_free(Call call, Free free) {
  Result* result = nullptr;
  check(call(&result));
  free(result);
}

struct Job {
  const char* name;
  std::function<void(const Module&)> run;
};

std::vector<Job> all_jobs() {
  static const nirvana_options* const kDerefs = options_with({NIRVANA_BUFFER_DEREFS});
  static size_t size = 0;
  return {
      {"translate", [](const Module& m) { m.compile(nullptr, nullptr); }},
      {"translate, derefs", [](const Module& m) { m.compile(kDerefs, nullptr); }},
      {"and optimize", [](const Module& m) { m.compile(nullptr, "optimize"); }},
      {"and optimize, derefs", [](const Module& m) { m.compile(kDerefs, "optimize"); }},
      {"and optimize, lower", [](const Module& m) { m.compile(nullptr, "optimize,lower"); }},
      {"and optimize_thoroughly",
       [](const Module& m) { m.compile(nullptr, "optimize_thoroughly"); }},
      {"write SPIR-V",
       [](const Module& m) {
         call_and_free<uint32_t>(
             [&](auto out) {
               return nirvana_write_spirv(m.for_spirv.get(), nullptr, out, &size, nullptr);
             },
             nirvana_free);
       }},
      {"reflect",
       [](const Module& m) {
         call_and_free<nirvana_reflection>(
             [&](auto out) { return nirvana_reflect(m.translated.get(), out, nullptr); },
             nirvana_reflection_free);
       }},
      {"clone",
       [](const Module& m) {
         call_and_free<nirvana_shader>(
             [&](auto out) { return nirvana_clone(m.optimized.get(), out, nullptr); },
             nirvana_shader_free);
       }},
      {"serialize",
       [](const Module& m) {
         call_and_free<void>(
             [&](auto out) { return nirvana_serialize(m.optimized.get(), out, &size, nullptr); },
             nirvana_free);
       }},
      {"deserialize",
       [](const Module& m) {
         call_and_free<nirvana_shader>(
             [&](auto out) {
               return nirvana_deserialize(m.stored.data(), m.stored.size(), out, nullptr);
             },
             nirvana_shader_free);
       }},
      {"print",
       [](const Module& m) {
         call_and_free<char>(
             [&](auto out) { return nirvana_print(m.translated.get(), out, nullptr); },
             nirvana_free);
       }},
      {"parse",
       [](const Module& m) {
         call_and_free<nirvana_shader>(
             [&](auto out) { return nirvana_parse(m.text.data(), m.text.size(), out, nullptr); },
             nirvana_shader_free);
       }},
  };
}

double best_microseconds(const Job& job, const Module& module) {
  constexpr int kTurns = 5;
  std::chrono::duration<double, std::micro> best = std::chrono::hours(1);
  for (int turn = 0; turn < kTurns; ++turn) {
    const Clock::time_point start = Clock::now();
    job.run(module);
    best = std::min<decltype(best)>(best, Clock::now() - start);
  }
  return best.count();
}

/// The geometric means of the jobs' times over a group of modules.
class Means {
 public:
  void add(const std::vector<double>& times) {
    log_sums_.resize(times.size());
    for (size_t i = 0; i < times.size(); ++i) log_sums_[i] += std::log(times[i]);
    ++count_;
  }
  double operator[](size_t job) const { return count_ ? std::exp(log_sums_[job] / count_) : NAN; }
  unsigned count() const { return count_; }

 private:
  std::vector<double> log_sums_;
  unsigned count_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc < 2) {
    std::fputs("usage: interface-bench FILE.spv...\n", stderr);
    return 2;
  }
  const std::vector<Job> jobs = all_jobs();
  Means all;
  Means large;
  for (int i = 1; i < argc; ++i) {
    try {
      const Module module(argv[i]);
      std::vector<double> times(jobs.size());
      std::ranges::transform(jobs, times.begin(),
                             [&](const Job& job) { return best_microseconds(job, module); });
      all.add(times);
      if (module.words.size() * sizeof(uint32_t) >= kLargeBytes) large.add(times);
    } catch (const Refused&) {
      std::fprintf(stderr, "left out: %s\n", argv[i]);
    }
  }
  std::printf(
      "Microseconds, and times translation's, on %u modules and on the %u of 8 KiB and over\n",
      all.count(), large.count());
  for (size_t i = 0; i < jobs.size(); ++i) {
    std::printf("%-24s %9.1f %6.2f %11.1f %6.2f\n", jobs[i].name, all[i], all[i] / all[0], large[i],
                large[i] / large[0]);
  }
}
