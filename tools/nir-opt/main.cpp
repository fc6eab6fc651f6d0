#include "common/compile.h"
#include "common/files.h"
#include "common/input_kind.h"
#include "nir-opt/names.h"
#include "nirvana/binary.h"
#include "nirvana/text.h"

namespace nirvana {
namespace {

int nir_opt(int argc, const char* const* argv) {
  std::string input;
  std::string output = "-";
  bool serializes = false;
  bool lists_names = false;
  PassOptions passes;
  SpirvOutputOptions spirv;
  CommandLine command_line("nir-opt", "Reads NIR, runs passes on it, and prints it.");
  command_line.option("FILE", input, "", "NIR as text or in binary, or - for standard input");
  command_line.option("-o,--output", output, "FILE", "Write there, and not to standard output");
  passes.add_to(command_line);
  command_line.flag("--serialize", serializes, "Give the binary form of the NIR");
  spirv.add_to(command_line);
  command_line.flag("--list-names", lists_names, "List the IR's operations and fields, and exit");
  if (!command_line.parse(argc, argv) || !passes.check()) return kSuccess;
  if (lists_names) {
    write_file(output, list_names());
    return kSuccess;
  }
  if (input.empty()) throw UsageError{"no FILE is given"};
  if (serializes && spirv.is_wanted) throw UsageError{"give only one of --serialize and --spirv"};
  spirv.check(output);

  std::string content = read_file(input);
  try {
    const std::unique_ptr<Shader> shader = read_as(
        InputKind::nir, content,
        [](std::string_view nir) { return is_serialized(nir) ? deserialize(nir) : parse(nir); });
    passes.run(*shader);
    content = spirv.is_wanted ? spirv.write(*shader)
              : serializes    ? serialize(*shader)
                              : print(*shader);
  } catch (...) {
    blame_file(input);
  }
  write_file(output, content);
  return kSuccess;
}

}  // namespace
}  // namespace nirvana

int main(int argc, char** argv) {
  return nirvana::run_tool("nir-opt", nirvana::nir_opt, argc, argv);
}
