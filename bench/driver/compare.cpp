// Runs each kernel through one Vulkan client on our driver and on another, turn by turn.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <filesystem>

#include "common/command_line.h"
#include "driver/client.h"
#include "nir-run/script_file.h"
#include "nir-run/spirv_source.h"
#include "util/error.h"

namespace nirvana::client {
namespace {

/// A script with one shader, a source and a result buffer, and one dispatch.
struct Kernel {
  explicit Kernel(const std::string& path)
      : script(script::load_script(path)),
        stage{script::SpirvSource().words(script.shaders.at(0), {}, "vulkan1.1")},
        grid(std::get<script::Dispatch>(script.groups.at(0).commands.at(0).action).workgroups) {}

  script::Script script;
  Stage stage;
  std::array<uint32_t, 3> grid;
};

template <typename Work>
double milliseconds(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

/// The best times of all rounds, which other work on the machine disturbs least.
struct Measurement {
  double first_result = INFINITY;
  double steady_state = INFINITY;
  Words output;
};

void run_round(Client& client, const Kernel& kernel, Measurement& best) {
  const Buffer source = client.make_buffer(kernel.script.buffers.at(0).bytes);
  const Buffer result = client.make_buffer(kernel.script.buffers.at(1).bytes);
  const Interface interface = client.make_interface(
      {{.binding = 0, .buffers = {source.whole()}}, {.binding = 1, .buffers = {result.whole()}}});
  VkPipeline pipeline = nullptr;
  const auto dispatch = [&](const std::array<uint32_t, 3>& grid) {
    client.run([&](VkCommandBuffer commands) {
      bind(commands, pipeline, interface);
      vkCmdDispatch(commands, grid[0], grid[1], grid[2]);
    });
  };
  best.first_result = std::min(best.first_result, milliseconds([&] {
                                 pipeline = client.make_pipeline(kernel.stage, interface);
                                 dispatch({1, 1, 1});
                               }));
  for (int i = 0; i < 3; ++i) {
    best.steady_state = std::min(best.steady_state, milliseconds([&] { dispatch(kernel.grid); }));
  }
  best.output = result.read();
  client.release();
}

/// A driver may fuse a multiplication and an addition.
bool agree(const Kernel& kernel, const Words& ours, const Words& theirs) {
  if (kernel.script.buffers[1].type.scalars[0].kind != script::ScalarKind::real)
    return ours == theirs;
  return std::equal(ours.begin(), ours.end(), theirs.begin(), [](uint32_t a, uint32_t b) {
    return std::abs(std::bit_cast<float>(a) / std::bit_cast<float>(b) - 1) < 1e-4F;
  });
}

int run(int argc, const char* const* argv) {
  std::string peer;
  uint32_t threads = 1;
  uint32_t rounds = 10;
  CommandLine command_line("driver-bench",
                           "Times four kernels on our Vulkan driver and on lavapipe.");
  command_line.option("MANIFEST", peer, "", "The manifest of lavapipe");
  command_line.option("--threads", threads, "N", "The threads that each driver computes on");
  command_line.option("--rounds", rounds, "N", "How often each kernel is compiled and run");
  if (!command_line.parse(argc, argv)) return kSuccess;
  if (peer.empty() || threads == 0 || rounds == 0) {
    throw UsageError{"give lavapipe's manifest, and at least one thread and one round"};
  }
  setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
  for (const char* name : {"LP_NUM_THREADS", "NIRVANA_THREADS"}) {
    setenv(name, std::to_string(threads).c_str(), 1);
  }
  Client our_client(NIRVANA_MANIFEST, false);
  Client their_client(peer, false);

  std::printf("%-16s %-30s %s\n", "", "SPIR-V to first result (ms)", "steady state (ms)");
  std::printf("%-16s %8s %9s %8s    %8s %9s %8s\n", "kernel", "nirvana", "lavapipe", "faster",
              "nirvana", "lavapipe", "time");
  for (const std::string& path : script::find_scripts(NIRVANA_KERNELS)) {
    const Kernel kernel(path);
    Measurement ours;
    Measurement theirs;
    for (uint32_t round = 0; round < rounds; ++round) {
      run_round(our_client, kernel, ours);
      run_round(their_client, kernel, theirs);
    }
    if (!agree(kernel, ours.output, theirs.output)) {
      fail(ErrorKind::internal, "{}: the drivers' results differ", path);
    }
    std::printf("%-16s %8.3f %9.3f %7.1fx    %8.2f %9.2f %7.2fx\n",
                std::filesystem::path(path).stem().c_str(), ours.first_result, theirs.first_result,
                theirs.first_result / ours.first_result, ours.steady_state, theirs.steady_state,
                ours.steady_state / theirs.steady_state);
  }
  return kSuccess;
}

}  // namespace
}  // namespace nirvana::client

int main(int argc, char** argv) {
  return nirvana::run_tool("driver-bench", nirvana::client::run, argc, argv);
}
