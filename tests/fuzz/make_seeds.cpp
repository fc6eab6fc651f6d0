// make_seeds CORPUS FOLDER...: fills a folder below CORPUS for each fuzzer.

#include <filesystem>

#include "common/files.h"
#include "fuzz/seeds.h"

namespace {

void write_seeds(const std::string& folder, const std::vector<std::string>& seeds) {
  std::filesystem::create_directories(folder);
  for (const std::string& seed : seeds) {
    nirvana::write_file(folder + "/" + std::to_string(std::hash<std::string>()(seed)), seed);
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  nirvana::fuzz::Seeds seeds;
  for (int i = 2; i < argc; ++i) seeds.add_folder(argv[i]);
  const std::string corpus = argv[1];
  write_seeds(corpus + "/translate", seeds.translate);
  write_seeds(corpus + "/round_trip", seeds.translate);
  write_seeds(corpus + "/text", seeds.text);
  write_seeds(corpus + "/binary", seeds.binary);
  write_seeds(corpus + "/script", seeds.script);
}
