#include <algorithm>
#include <bit>
#include <cstdio>
#include <utility>

#include "common/command_line.h"
#include "common/files.h"
#include "common/selection.h"
#include "nir-run/buffer_output.h"
#include "nir-run/lone_shader.h"
#include "nir-run/runner.h"
#include "nir-run/script_file.h"

namespace nirvana::script {
namespace {

struct Arguments {
  std::string path;
  Settings settings;
  std::string target;
  Selection selection;
  LoneShaderOptions lone;
  std::vector<std::string> dumps;
  std::vector<std::string> saves;
  std::string image_path;
  std::string image_buffer;
};

/// Returns false if that was all there is to do.
bool parse_arguments(int argc, const char* const* argv, Arguments& arguments) {
  Settings& settings = arguments.settings;
  std::string traced;
  auto step_limit = static_cast<uint32_t>(exec::kDefaultStepLimit);

  CommandLine line("nir-run",
                   "Runs a compute shader, a kernel, or the shaders of a script on the CPU.");
  line.option("FILE", arguments.path, "",
              "A shader in GLSL, SPIR-V or NIR, an AmberScript or VkScript file, a folder of "
              "scripts, or - for standard input");
  line.option(
      "-t,--target", arguments.target, "ENV",
      "The target of shaders that name none (default: spv1.0, or without a script vulkan1.3)");
  arguments.lone.add_to(line);
  arguments.selection.add_to(line);
  settings.translation.add_to(line);
  settings.passes.add_to(line);
  line.flag("--link", settings.links, "Link the vertex and the fragment shader before the passes");
  line.flag("--through-spirv", settings.through_spirv,
            "Write each shader as SPIR-V after its passes, and run what reads back");
  line.flag("--check", settings.program.check,
            "Report access out of bounds, uninitialized reads, races and divergent barriers");
  line.option("--trace", traced, "X[,Y[,Z]]",
              "Print each instruction's result for this global invocation or pixel");
  line.option("--dump", arguments.dumps, "BUFFER", "Print this buffer at the end");
  line.option("--save", arguments.saves, "BUFFER=FILE", "Write this buffer's bytes at the end");
  line.option("--image", arguments.image_path, "FILE.png", "Save a colour buffer at the end");
  line.option("--image-buffer", arguments.image_buffer, "BUFFER",
              "The buffer to save (default: the last graphics pipeline's first colour buffer)");
  line.option("--subgroup-size", settings.program.subgroup_size, "N",
              format("4, 8, 16, 32 or 64 (default: {})", exec::kDefaultSubgroupSize));
  line.option("--step-limit", step_limit, "N",
              format("Stop a shader after this many instructions (default: {})", step_limit));
  line.option("--threads", settings.run.threads, "N",
              "For workgroups (default: one for each core)");
  if (!line.parse(argc, argv) || !settings.passes.check()) return false;
  settings.translation.for_spirv |= settings.through_spirv;
  settings.translation.check();

  if (arguments.path.empty()) throw UsageError{"no FILE is given"};
  const uint32_t size = settings.program.subgroup_size;
  if (!std::has_single_bit(size) || size < exec::kMinSubgroupSize ||
      size > exec::kMaxSubgroupSize) {
    throw UsageError{"--subgroup-size takes 4, 8, 16, 32 or 64"};
  }
  if (arguments.image_path.empty() && !arguments.image_buffer.empty()) {
    throw UsageError{"--image-buffer needs --image"};
  }
  settings.run.step_limit = step_limit;
  settings.program.trace = !traced.empty();
  settings.translation.source_locations |= settings.program.check || settings.program.trace;
  if (settings.program.trace) settings.run.traced = parse_triple(traced, "--trace", 0);
  for (const std::string& save : arguments.saves) {
    if (save.find('=') == save.npos)
      throw UsageError{format("--save takes BUFFER=FILE, not '{}'", save)};
  }
  settings.selection = arguments.selection.options();
  return true;
}

Buffer& find_buffer(Script& script, const std::string& name) {
  std::string names;
  for (Buffer& buffer : script.buffers) {
    if (buffer.name == name) return buffer;
    names += " " + buffer.name;
  }
  throw UsageError{format("there is no buffer '{}'; the buffers are:{}", name, names)};
}

Buffer& buffer_to_save(Script& script, const std::string& name) {
  if (!name.empty()) return find_buffer(script, name);
  const auto last = std::find_if(script.pipelines.rbegin(), script.pipelines.rend(),
                                 [](const Pipeline& pipeline) { return pipeline.is_graphics; });
  if (last == script.pipelines.rend()) {
    throw UsageError{"the script has no graphics pipeline: name an image with --image-buffer"};
  }
  return script.buffers[last->color_attachments[0].buffer];
}

/// Without a script, all buffers are printed unless an option picks some.
void write_outputs(Script& script, const Arguments& arguments, bool is_lone) {
  if (is_lone && arguments.dumps.empty() && arguments.saves.empty()) {
    for (const Buffer& buffer : script.buffers) write_file("-", dump_buffer(buffer));
  }
  for (const std::string& save : arguments.saves) {
    const size_t equals = save.find('=');
    const std::vector<std::byte>& bytes = find_buffer(script, save.substr(0, equals)).bytes;
    write_file(save.substr(equals + 1),
               {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  }
  for (const std::string& name : arguments.dumps) {
    write_file("-", dump_buffer(find_buffer(script, name)));
  }
  if (!arguments.image_path.empty()) {
    write_file(arguments.image_path, buffer_as_png(buffer_to_save(script, arguments.image_buffer)));
  }
}

/// Leaves `settings.selection` set only for a shader without a script.
Script load(const std::string& path, const Arguments& arguments, Settings& settings) {
  const std::string content = read_file(path);
  const bool is_lone = is_lone_shader(path, content);
  if (is_lone) settings.target = "vulkan1.3";
  if (!arguments.target.empty()) settings.target = arguments.target;
  if (is_lone) return script_for(path, content, arguments.lone);
  if (!arguments.lone.empty() || !arguments.selection.empty()) {
    throw UsageError{"a script gives its own buffers, entry points, constants and dispatches"};
  }
  settings.selection.reset();
  return load_script(path, content);
}

/// Prints the trace, and all that went wrong.
ExitStatus run_file(const std::string& path, const Arguments& arguments, SpirvSource& source) {
  exec::Report report;
  Settings settings = arguments.settings;
  settings.run.report = &report;
  ExitStatus status = kSuccess;
  std::vector<std::string> complaints;
  try {
    Script script = load(path, arguments, settings);
    complaints = run_script(script, settings, source);
    write_file("-", std::exchange(report.printed, {}));
    write_outputs(script, arguments, settings.selection.has_value());
  } catch (...) {
    const Failure failure = current_failure();
    status = failure.status;
    complaints.push_back(failure.message);
  }

  write_file("-", report.printed + report.trace);
  if (status == kSuccess && settings.run.traced && report.trace.empty()) {
    std::fprintf(stderr, "%s: the invocation to trace never ran\n", path.c_str());
  }
  for (const exec::Finding& finding : report.findings) complaints.push_back(describe(finding));
  for (const std::string& complaint : complaints) {
    std::fprintf(stderr, "%s: %s\n", path.c_str(), complaint.c_str());
  }
  return complaints.empty() ? kSuccess : std::max(status, kRefused);
}

ExitStatus run_folder(const Arguments& arguments, SpirvSource& source) {
  if (!arguments.dumps.empty() || !arguments.saves.empty() || !arguments.image_path.empty()) {
    throw UsageError{"--save, --dump and --image need one script, not a folder"};
  }
  const std::vector<std::string> paths = find_scripts(arguments.path);
  if (paths.empty()) fail(ErrorKind::invalid, "{} holds no script", arguments.path);
  ExitStatus worst = kSuccess;
  size_t passed = 0;
  for (const std::string& path : paths) {
    const ExitStatus status = run_file(path, arguments, source);
    if (status == kWrongUsage) return status;
    write_file("-", format("{} {}\n", status == kSuccess ? "pass" : "FAIL", path));
    passed += status == kSuccess;
    worst = std::max(worst, status);
  }
  write_file("-", format("{} of {} scripts pass\n", passed, paths.size()));
  return worst;
}

int nir_run(int argc, const char* const* argv) {
  Arguments arguments;
  if (!parse_arguments(argc, argv, arguments)) return kSuccess;
  SpirvSource source;
  return is_folder(arguments.path) ? run_folder(arguments, source)
                                   : run_file(arguments.path, arguments, source);
}

}  // namespace
}  // namespace nirvana::script

int main(int argc, char** argv) {
  return nirvana::run_tool("nir-run", nirvana::script::nir_run, argc, argv);
}
