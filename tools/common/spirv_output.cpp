#include "common/compile.h"
#include "common/platform.h"
#include "nirvana/spirv_writer.h"

namespace nirvana {

void SpirvOutputOptions::add_to(CommandLine& command_line) {
  command_line.flag("--spirv", is_wanted, "Give a SPIR-V module in place of the NIR");
  command_line.flag("--names", names, "With --spirv, keep the names of variables and types");
}

void SpirvOutputOptions::check(const std::string& output) const {
  if (names && !is_wanted) throw UsageError{"--names needs --spirv"};
  if (is_wanted && output == "-" && is_terminal(stdout)) {
    throw UsageError{"--spirv does not write to a terminal; give -o, or redirect the output"};
  }
}

std::string SpirvOutputOptions::write(const Shader& shader) const {
  const std::vector<uint32_t> words = spirv::write(shader, {.names = names});
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint32_t)};
}

}  // namespace nirvana
