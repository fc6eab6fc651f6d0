#include "spirv2nir/batch.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <mutex>
#include <optional>
#include <thread>

#include "common/files.h"
#include "common/platform.h"
#include "util/error.h"

namespace nirvana {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> modules_below(const fs::path& folder) {
  std::vector<fs::path> paths;
  try {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
      const fs::path suffix = entry.path().extension();
      if ((suffix == ".spv" || suffix == ".spvasm") && !entry.is_directory())
        paths.push_back(entry);
    }
  } catch (const fs::filesystem_error& error) {
    fail(ErrorKind::invalid, "cannot read all of {}: {}", as_name(folder), error.code().message());
  }
  if (paths.empty()) fail(ErrorKind::invalid, "{} has no .spv or .spvasm file", as_name(folder));
  std::sort(paths.begin(), paths.end());
  return paths;
}

class BatchRun {
  using Clock = std::chrono::steady_clock;

 public:
  explicit BatchRun(const Batch& batch) : batch_(batch), outcomes_(batch.inputs.size()) {}

  void work() {
    for (size_t i = next_to_start_++; i < outcomes_.size(); i = next_to_start_++) {
      Outcome outcome;
      try {
        outcome.result = batch_.convert(batch_.inputs[i]);
      } catch (...) {
        outcome.failure = current_failure();
      }
      const std::scoped_lock lock(mutex_);
      outcomes_[i] = std::move(outcome);
      show("");
      while (next_to_deliver_ < outcomes_.size() && outcomes_[next_to_deliver_]) deliver_next();
      show(format("{} of {} files", ++finished_, outcomes_.size()));
    }
  }

  ExitStatus summarize() {
    show("");
    const size_t faults = counts_[kInternalError];
    const size_t refused = outcomes_.size() - counts_[kSuccess] - faults;
    std::fputs(format("{} translated, {} refused{}, in {:.2f} s\n", counts_[kSuccess], refused,
                      faults ? format(", {} with an internal error", faults) : "",
                      std::chrono::duration<double>(Clock::now() - start_).count())
                   .c_str(),
               stderr);
    return faults ? kInternalError : refused ? kRefused : kSuccess;
  }

 private:
  struct Outcome {
    std::string result;
    Failure failure;
  };

  void deliver_next() {
    const Input& input = batch_.inputs[next_to_deliver_];
    Outcome outcome = std::move(*outcomes_[next_to_deliver_++]);
    try {
      if (outcome.failure.status == kSuccess) batch_.deliver(input, outcome.result);
    } catch (...) {
      outcome.failure = current_failure();
    }
    ++counts_[outcome.failure.status];
    if (outcome.failure.status == kSuccess) return;
    std::fprintf(stderr, "spirv2nir: %s\n", outcome.failure.message.c_str());
  }

  /// Replaces the line of progress.
  void show(const std::string& progress) const {
    if (is_on_terminal_) std::fprintf(stderr, "\r%s\x1b[K", progress.c_str());
  }

  const Batch& batch_;
  const Clock::time_point start_ = Clock::now();
  const bool is_on_terminal_ = is_terminal(stderr);
  std::atomic<size_t> next_to_start_ = 0;
  /// It guards all that follows.
  std::mutex mutex_;
  std::vector<std::optional<Outcome>> outcomes_;
  size_t next_to_deliver_ = 0;
  size_t finished_ = 0;
  size_t counts_[kInternalError + 1] = {};
};

}  // namespace

std::vector<Input> find_inputs(std::span<const std::string> arguments) {
  std::vector<Input> inputs;
  for (const std::string& argument : arguments) {
    if (std::error_code unknown; argument == "-" || !fs::is_directory(as_path(argument), unknown)) {
      inputs.push_back({argument, as_name(as_path(argument).filename())});
      continue;
    }
    for (const fs::path& path : modules_below(as_path(argument))) {
      inputs.push_back({as_name(path), as_name(path.lexically_relative(as_path(argument)))});
    }
  }
  return inputs;
}

ExitStatus Batch::run() const {
  BatchRun state(*this);
  const size_t count = std::min<size_t>(
      thread_count ? thread_count : std::thread::hardware_concurrency(), inputs.size());
  std::vector<std::thread> others;
  for (size_t i = 1; i < count; ++i) others.emplace_back([&] { state.work(); });
  state.work();
  for (std::thread& other : others) other.join();
  return state.summarize();
}

}  // namespace nirvana
