// Usage: compare_translators [--print] FILE.spv...
//
// Translates each entry point with Mesa's translator and with the bridge, and prints a line for
// each difference in the info or the variables. The exit code is 1 if the bridge refuses a shader
// that Mesa takes, or makes one that nir_validate rejects.
#include <cstdio>
#include <filesystem>
#include <fstream>

#include <sys/wait.h>
#include <unistd.h>

#include "differences.h"
#include "driver.h"
#include "nirvana/spirv.h"

namespace nirvana::mesa {
namespace {

std::vector<uint32_t> read_words(const char* path) {
  std::vector<uint32_t> words(std::filesystem::file_size(path) / sizeof(uint32_t));
  std::ifstream(path, std::ios::binary)
      .read(reinterpret_cast<char*>(words.data()),
            static_cast<std::streamsize>(std::span(words).size_bytes()));
  return words;
}

/// Mesa's assertions end a process, so each translation has its own.
template <typename Work>
bool succeeds_in_child(Work work) {
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    const bool succeeded = work();
    std::fflush(nullptr);
    std::_Exit(succeeded ? 0 : 1);
  }
  int status = 1;
  waitpid(child, &status, 0);
  return status == 0;
}

mesa_shader_stage mesa_stage(Stage stage) {
  int found = 0;
  while (name_of(stage) != mesa_shader_stage_name(static_cast<mesa_shader_stage>(found))) ++found;
  return static_cast<mesa_shader_stage>(found);
}

struct Totals {
  unsigned compared = 0;
  unsigned failed = 0;
  unsigned refused_by_mesa = 0;
};

void compare_entry_point(Driver& driver, const char* path, std::span<const uint32_t> words,
                         const spirv::EntryPoint& entry, bool prints, Totals& totals) {
  const mesa_shader_stage stage = mesa_stage(entry.stage);
  const auto by_mesa = [&] {
    NirShader shader = driver.through(__real_spirv_to_nir, words, stage, entry.name.c_str());
    if (shader) nir_validate_shader(shader.get(), "after Mesa's translator");
    return shader;
  };
  const bool agrees = succeeds_in_child([&] {
    const NirShader theirs = by_mesa();
    if (!theirs) return false;
    if (prints) nir_print_shader(theirs.get(), stdout);
    try {
      const NirShader ours = driver.by_nirvana(words, stage, entry.name.c_str());
      if (prints) nir_print_shader(ours.get(), stdout);
      nir_validate_shader(ours.get(), "after the bridge");
      for (const std::string& difference : differences_between(*theirs, *ours)) {
        std::printf("%s: %s\n", path, difference.c_str());
      }
      return true;
    } catch (const Error& error) {
      std::printf("%s: refused: %s\n", path, error.what());
      return false;
    }
  });
  if (agrees) {
    ++totals.compared;
  } else if (succeeds_in_child([&] { return by_mesa() != nullptr; })) {
    std::printf("%s: FAILED: %s\n", path, entry.name.c_str());
    ++totals.failed;
  } else {
    ++totals.refused_by_mesa;
  }
}

}  // namespace
}  // namespace nirvana::mesa

int main(int argc, char** argv) {
  using namespace nirvana::mesa;
  Driver driver;
  Totals totals;
  const bool prints = argc > 1 && argv[1] == std::string_view("--print");
  for (const char* path : std::span(argv, argc).subspan(prints ? 2 : 1)) {
    const std::vector<uint32_t> words = read_words(path);
    try {
      for (const nirvana::spirv::EntryPoint& entry : nirvana::spirv::entry_points(words)) {
        compare_entry_point(driver, path, words, entry, prints, totals);
      }
    } catch (const nirvana::Error& error) {
      std::printf("%s: unreadable: %s\n", path, error.what());
    }
  }
  std::printf("%u compared, %u failed, %u refused by Mesa\n", totals.compared, totals.failed,
              totals.refused_by_mesa);
  return totals.failed == 0 ? 0 : 1;
}
