// Times Nirvana and Mesa in one process, taking turns on each module. docs/performance.md tells how
// to run it.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>
#include <optional>

#include <fmt/format.h>
#include <malloc.h>

#include "mesa.h"
#include "nirvana/nirvana.h"

namespace nirvana::bench {
namespace {

using Clock = std::chrono::steady_clock;
using Module = std::vector<uint32_t>;

constexpr size_t kLargeBytes = 8192;

struct Cost {
  double seconds = HUGE_VAL;
  double bytes = 0;
};

struct Row {
  size_t size;
  Cost mesa;
  Cost ours;
};

nirvana_shader* compile(const Module& words, Phase phase) {
  nirvana_shader* shader = nullptr;
  if (nirvana_translate(words.data(), words.size(), nullptr, &shader, nullptr) != 0) return nullptr;
  const char* pipeline = phase == Phase::inline_ ? "inline" : "optimize";
  if (phase == Phase::translate || nirvana_run_passes(shader, pipeline, nullptr) == 0)
    return shader;
  nirvana_shader_free(shader);
  return nullptr;
}

double heap_in_use() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// Notes what the finished shader holds. Returns whether there was one.
bool weigh(Cost& cost, auto make, auto release) {
  const double before = heap_in_use();
  auto* shader = make();
  cost.bytes = heap_in_use() - before;
  if (shader) release(shader);
  return shader != nullptr;
}

void time(Cost& cost, auto make, auto release) {
  const Clock::time_point start = Clock::now();
  release(make());
  cost.seconds =
      std::min(cost.seconds, std::chrono::duration<double>(Clock::now() - start).count());
}

/// The best of at least three turns each, which go on for four milliseconds.
std::optional<Row> race(const Mesa& mesa, const Module& words, Phase phase) {
  const auto make_ours = [&] { return compile(words, phase); };
  const auto make_mesa = [&] { return mesa.compile(words, phase); };
  const auto free_mesa = [&](MesaShader* shader) { mesa.release(shader); };
  Row row{words.size() * sizeof(uint32_t)};
  // Ours goes first, since Mesa trusts its input.
  if (!weigh(row.ours, make_ours, nirvana_shader_free) || !weigh(row.mesa, make_mesa, free_mesa))
    return std::nullopt;
  const Clock::time_point end = Clock::now() + std::chrono::milliseconds(4);
  for (int turn = 0; turn < 3 || Clock::now() < end; ++turn) {
    time(row.mesa, make_mesa, free_mesa);
    time(row.ours, make_ours, nirvana_shader_free);
  }
  // Again, now that Mesa has cached the types.
  weigh(row.mesa, make_mesa, free_mesa);
  return row;
}

void summarize(const char* label, const std::vector<Row>& rows) {
  if (rows.empty()) return;
  double megabytes = 0;
  double log_speedups = 0;
  Cost mesa{0, 0};
  Cost ours{0, 0};
  for (const Row& row : rows) {
    megabytes += static_cast<double>(row.size) / 1e6;
    log_speedups += std::log(row.mesa.seconds / row.ours.seconds);
    mesa = {mesa.seconds + row.mesa.seconds, mesa.bytes + row.mesa.bytes};
    ours = {ours.seconds + row.ours.seconds, ours.bytes + row.ours.bytes};
  }
  fmt::print(
      "{} ({}): {:.2f}x Mesa's speed (geometric mean), {:.0f} against {:.0f} MB/s, {:.2f}x its "
      "memory\n",
      label, rows.size(), std::exp(log_speedups / static_cast<double>(rows.size())),
      megabytes / ours.seconds, megabytes / mesa.seconds, ours.bytes / mesa.bytes);
}

int run(std::vector<std::string> arguments) {
  const bool shows_each = std::erase(arguments, "--each") != 0;
  const std::map<std::string, Phase> phases = {
      {"translate", Phase::translate}, {"inline", Phase::inline_}, {"optimize", Phase::optimize}};
  if (arguments.size() < 3 || !phases.contains(arguments[1])) {
    fmt::print(
        stderr,
        "usage: mesa-race [--each] LIBVULKAN_LVP.so translate|inline|optimize FILE.spv...\n");
    return 2;
  }
  const Mesa mesa(arguments[0]);
  std::vector<Row> rows;
  for (const std::string& path : std::span(arguments).subspan(2)) {
    const std::string bytes = read_bytes(path);
    Module words(bytes.size() / sizeof(uint32_t));
    std::memcpy(words.data(), bytes.data(), words.size() * sizeof(uint32_t));
    const std::optional<Row> row = race(mesa, words, phases.at(arguments[1]));
    if (!row) {
      fmt::print(stderr, "left out: {}\n", path);
      continue;
    }
    rows.push_back(*row);
    if (shows_each) {
      fmt::print("{:.1f} us, Mesa {:.1f} us: {}\n", row->ours.seconds * 1e6,
                 row->mesa.seconds * 1e6, path);
    }
  }
  summarize("all", rows);
  std::erase_if(rows, [](const Row& row) { return row.size < kLargeBytes; });
  summarize("8 KiB and over", rows);
  return 0;
}

}  // namespace
}  // namespace nirvana::bench

int main(int argc, char** argv) {
  try {
    return nirvana::bench::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputc('\n', stderr);
    return 1;
  }
}
