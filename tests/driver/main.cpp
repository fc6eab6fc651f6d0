// vk-client: runs scripts and random programs on Vulkan drivers.

#include <cstdio>

#include "common/command_line.h"
#include "driver/workloads.h"
#include "util/format.h"

namespace nirvana::client {
namespace {

/// Prints what went wrong, if anything. Returns whether all went well.
template <typename Run>
bool attempt(Client& client, const std::string& name, Run run) {
  std::string problems;
  try {
    problems = run();
  } catch (const std::exception& error) {
    problems = format("{}\n", error.what());
    client.release();
  }
  problems += client.take_messages();
  if (!problems.empty()) std::printf("%s: %s", name.c_str(), problems.c_str());
  std::fflush(stdout);  // The driver may crash on the next one.
  return problems.empty();
}

int run(int argc, const char* const* argv) {
  std::vector<std::string> drivers;
  std::vector<std::string> scripts;
  std::string target = "spv1.0";
  uint32_t programs = 0;
  uint32_t first_seed = 0;
  bool validates = false;
  CommandLine command_line("vk-client", "Runs scripts and random programs on Vulkan drivers.");
  command_line.option("SCRIPT", scripts, "", "Compute scripts, as nir-run takes them");
  command_line.option("--driver", drivers, "MANIFEST", "A driver to run on; may be repeated");
  command_line.option("-t,--target", target, "TARGET", "The SPIR-V version of scripts' shaders");
  command_line.option("--random", programs, "COUNT", "Run this many random programs");
  command_line.option("--seed", first_seed, "N", "The seed of the first of them");
  command_line.flag("--validate", validates, "Load the Khronos validation layers");
  if (!command_line.parse(argc, argv)) return kSuccess;
  if (drivers.empty()) throw UsageError{"give a --driver"};

  bool all_pass = true;
  for (const std::string& driver : drivers) {
    Client client(driver, validates);
    size_t passed = 0;
    for (const std::string& path : scripts) {
      passed += attempt(client, path, [&] { return run_script(client, path, target); });
    }
    for (uint64_t seed = first_seed; seed < uint64_t{first_seed} + programs; ++seed) {
      passed += attempt(client, format("seed {}", seed),
                        [&] { return run_random_program(client, seed); });
    }
    std::printf("%s: %zu of %zu pass\n", driver.c_str(), passed, scripts.size() + programs);
    all_pass &= passed == scripts.size() + programs;
  }
  return all_pass ? kSuccess : kRefused;
}

}  // namespace
}  // namespace nirvana::client

int main(int argc, char** argv) {
  return nirvana::run_tool("vk-client", nirvana::client::run, argc, argv);
}
