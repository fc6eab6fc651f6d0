#include "common/compile.h"
#include "common/files.h"
#include "nirvana/text.h"

namespace nirvana {
namespace {

int nir_opt(int argc, const char* const* argv) {
  std::string input;
  std::string output = "-";
  PassOptions passes;
  CommandLine command_line("nir-opt", "Reads NIR text, runs passes on it, and prints it.");
  command_line.option("FILE", input, "", "NIR text, or - for standard input");
  command_line.option("-o,--output", output, "FILE", "Write there, and not to standard output");
  passes.add_to(command_line);
  if (!command_line.parse(argc, argv) || !passes.check()) return kSuccess;
  if (input.empty()) throw UsageError{"no FILE is given"};

  std::string text = read_file(input);
  try {
    const std::unique_ptr<Shader> shader = parse(text);
    passes.run(*shader);
    text = print(*shader);
  } catch (...) {
    blame_file(input);
  }
  write_file(output, text);
  return kSuccess;
}

}  // namespace
}  // namespace nirvana

int main(int argc, char** argv) {
  return nirvana::run_tool("nir-opt", nirvana::nir_opt, argc, argv);
}
