#include "common/compile.h"
#include "common/files.h"
#include "common/spirv_input.h"
#include "nirvana/text.h"
#include "spirv2nir/selection.h"

namespace nirvana {
namespace {

int spirv2nir(int argc, const char* const* argv) {
  std::string input;
  std::string output = "-";
  std::string stage;
  std::string entry;
  std::vector<std::string> specs;
  spirv::Options options;
  TranslateOptions translation;
  PassOptions passes;
  CommandLine command_line("spirv2nir", "Translates SPIR-V to NIR, and prints it.");
  command_line.option("FILE", input, "", "A binary or assembly, or - for standard input");
  command_line.option("-o,--output", output, "FILE", "Write there, and not to standard output");
  command_line.option("-s,--stage", stage, "STAGE", "The entry point's stage");
  command_line.option("-e,--entry", entry, "NAME", "The entry point's name");
  command_line.flag("-g,--opengl", options.opengl, "The module is for OpenGL");
  command_line.option("--spec", specs, "ID=VALUE", "Set a specialization constant");
  translation.add_to(command_line);
  passes.add_to(command_line);
  if (!command_line.parse(argc, argv) || !passes.check()) return kSuccess;
  translation.check();
  if (input.empty()) throw UsageError{"no FILE is given"};
  if (!stage.empty()) options.stage = parse_stage(stage);
  if (!entry.empty()) options.entry = entry;
  std::vector<spirv::Specialization> specializations;
  for (const std::string& spec : specs) specializations.push_back(parse_specialization(spec));
  options.specializations = specializations;

  std::string text = read_file(input);
  try {
    const std::unique_ptr<Shader> shader = translation.translate(spirv_words(text), options);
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
  return nirvana::run_tool("spirv2nir", nirvana::spirv2nir, argc, argv);
}
