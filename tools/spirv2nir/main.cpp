#include "common/compile.h"
#include "common/files.h"
#include "common/input_kind.h"
#include "common/selection.h"
#include "common/spirv_input.h"
#include "spirv2nir/batch.h"
#include "spirv2nir/output.h"
#include "spirv2nir/reports.h"

namespace nirvana {
namespace {

struct FormFlags {
  bool statistics = false;
  bool dot = false;
  bool reflection = false;
  bool binary = false;
  SpirvOutputOptions spirv;

  void add_to(CommandLine& command_line) {
    command_line.flag("--stats", statistics, "Give instruction counts as CSV");
    command_line.flag("--dot", dot, "Draw the control flow, for Graphviz");
    command_line.flag("--reflect", reflection, "Describe the shader's interface in JSON");
    command_line.flag("--serialize", binary, "Give the binary form of the NIR");
    spirv.add_to(command_line);
  }

  OutputForm form() const {
    if (statistics + dot + reflection + binary + spirv.is_wanted > 1) {
      throw UsageError{"give only one of --stats, --dot, --reflect, --serialize and --spirv"};
    }
    if (statistics) return OutputForm::statistics;
    if (spirv.is_wanted) return OutputForm::spirv;
    if (dot) return OutputForm::dot;
    if (reflection) return OutputForm::reflection;
    return binary ? OutputForm::binary : OutputForm::text;
  }
};

int spirv2nir(int argc, const char* const* argv) {
  std::vector<std::string> files;
  std::string output_path = "-";
  uint32_t thread_count = 0;
  bool links = false;
  bool merges = false;
  Selection selection;
  TranslateOptions translation;
  PassOptions passes;
  FormFlags flags;
  CommandLine command_line("spirv2nir", "Translates SPIR-V to NIR, and prints it.");
  command_line.option("FILE", files, "",
                      "Binaries, assembly, folders of .spv and .spvasm, or - for standard input");
  command_line.option(
      "-o,--output", output_path, "PATH",
      "Write there, and not to standard output; FOLDER/ gets a file for each input");
  selection.add_to(command_line);
  translation.add_to(command_line);
  passes.add_to(command_line);
  command_line.flag("--link", links, "Link the files, which are the stages of a pipeline in order");
  flags.add_to(command_line);
  command_line.flag("--merge", merges, "With --reflect, describe the files as one pipeline");
  command_line.option("-j,--jobs", thread_count, "N", "Use N threads, and not one for each core");
  if (!command_line.parse(argc, argv) || !passes.check()) return kSuccess;
  translation.for_spirv |= flags.spirv.is_wanted;
  translation.check();
  const spirv::Options options = selection.options();
  const OutputForm form = flags.form();
  if (files.empty()) throw UsageError{"no FILE is given"};
  if (merges && (form != OutputForm::reflection || links || output_path.ends_with('/'))) {
    throw UsageError{"--merge needs --reflect and one output, and can't go with --link"};
  }

  const std::vector<Input> inputs = find_inputs(files);
  Output output(output_path, form, flags.spirv, inputs);
  const auto translate = [&](const Input& input) {
    const std::string content = read_file(input.path);
    try {
      return translation.translate(read_as(InputKind::spirv, content, spirv_words), options);
    } catch (...) {
      blame_file(input.path);
    }
  };
  const auto finish = [&](const Input& input, Shader& shader) {
    try {
      passes.run(shader);
      return output.render(shader, input);
    } catch (...) {
      blame_file(input.path);
    }
  };
  const auto convert = [&](const Input& input) { return finish(input, *translate(input)); };
  const auto deliver = [&](const Input& input, const std::string& result) {
    output.add(input, result);
  };

  ExitStatus status = kSuccess;
  if (merges) {
    std::vector<std::unique_ptr<Shader>> stages;
    std::vector<std::string> paths;
    for (const Input& input : inputs) {
      passes.run(*stages.emplace_back(translate(input)));
      paths.push_back(input.path);
    }
    deliver(inputs[0], reflect_pipeline_as_json(stages, paths));
  } else if (links) {
    if (inputs.size() < 2) throw UsageError{"--link needs at least two files"};
    std::vector<std::unique_ptr<Shader>> stages;
    std::vector<std::string> results;
    for (const Input& input : inputs) stages.push_back(translate(input));
    passes.link(stages);
    // One linked stage is of no use without the others, so none is written unless all can be.
    for (size_t i = 0; i < inputs.size(); ++i) results.push_back(finish(inputs[i], *stages[i]));
    for (size_t i = 0; i < inputs.size(); ++i) deliver(inputs[i], results[i]);
  } else if (files.size() == 1 && inputs[0].path == files[0]) {
    deliver(inputs[0], convert(inputs[0]));
  } else {
    status = Batch{inputs, thread_count, convert, deliver}.run();
  }
  output.finish();
  return status;
}

}  // namespace
}  // namespace nirvana

int main(int argc, char** argv) {
  return nirvana::run_tool("spirv2nir", nirvana::spirv2nir, argc, argv);
}
