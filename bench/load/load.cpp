// Times the loading of optimized shaders' binary form against making them again from SPIR-V.
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include "nirvana/nirvana.h"

namespace {

struct Module {
  std::vector<uint32_t> words;
  std::string stored;
};

/// Null if the module is refused.
nirvana_shader* optimized(const std::vector<uint32_t>& words) {
  nirvana_shader* shader = nullptr;
  if (nirvana_translate(words.data(), words.size(), nullptr, &shader, nullptr) == NIRVANA_SUCCESS &&
      nirvana_run_passes(shader, "optimize", nullptr) == NIRVANA_SUCCESS) {
    return shader;
  }
  nirvana_shader_free(shader);
  return nullptr;
}

void add_module(const char* path, std::vector<Module>& modules) {
  std::vector<uint32_t> words(std::filesystem::file_size(path) / sizeof(uint32_t));
  std::ifstream(path, std::ios::binary)
      .read(reinterpret_cast<char*>(words.data()), std::ssize(words) * 4);
  nirvana_shader* shader = optimized(words);
  void* data = nullptr;
  size_t size = 0;
  if (shader && nirvana_serialize(shader, &data, &size, nullptr) == NIRVANA_SUCCESS) {
    modules.push_back({std::move(words), std::string(static_cast<const char*>(data), size)});
  } else {
    std::fprintf(stderr, "left out: %s\n", path);
  }
  nirvana_free(data);
  nirvana_shader_free(shader);
}

nirvana_shader* loaded(const Module& module) {
  nirvana_shader* shader = nullptr;
  nirvana_deserialize(module.stored.data(), module.stored.size(), &shader, nullptr);
  return shader;
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  std::vector<Module> modules;
  for (int i = 1; i < argc; ++i) add_module(argv[i], modules);
  if (modules.empty()) {
    std::fputs("usage: load-bench FILE.spv...\n", stderr);
    return 2;
  }
  const auto add = [&](const char* name, auto make) {
    benchmark::RegisterBenchmark(name, [&, make](benchmark::State& state) {
      while (state.KeepRunning()) {
        for (const Module& module : modules) nirvana_shader_free(make(module));
      }
    })->Unit(benchmark::kMillisecond);
  };
  add("translate and optimize", [](const Module& module) { return optimized(module.words); });
  add("load", loaded);
  benchmark::RunSpecifiedBenchmarks();
}
