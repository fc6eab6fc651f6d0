// Compiles a vertex, fragment or compute shader for Mite, and prints the assembly.
//
//   c++ -std=c++20 *.cpp $(pkg-config --cflags --libs nirvana) -o mitec
#include <filesystem>
#include <fstream>
#include <iostream>

#include <nirvana/error.h>
#include <nirvana/spirv.h>

#include "mite.h"

int main(int argc, char** argv) {
  using namespace nirvana;
  if (argc != 2) {
    std::cerr << "usage: mitec FILE.spv\n";
    return 2;
  }
  try {
    std::vector<uint32_t> words(std::filesystem::file_size(argv[1]) / sizeof(uint32_t));
    std::ifstream(argv[1], std::ios::binary)
        .read(reinterpret_cast<char*>(words.data()), std::ssize(words) * 4);
    const std::unique_ptr<Shader> shader = spirv::translate(words);
    const Stage stage = shader->stage();
    if (stage != Stage::vertex && stage != Stage::fragment && stage != Stage::compute) {
      throw Error(ErrorKind::unsupported, "Mite runs vertex, fragment and compute shaders");
    }
    mite::prepare(*shader);
    const Function& function = *shader->entry_point();
    std::cout << mite::emit_assembly(function, mite::allocate_registers(function));
  } catch (const std::exception& error) {
    std::cerr << argv[1] << ": " << error.what() << '\n';
    return 1;
  }
}
