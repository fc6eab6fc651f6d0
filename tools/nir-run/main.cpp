#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdio>

#include "common/command_line.h"
#include "common/files.h"
#include "nir-run/buffer_output.h"
#include "nir-run/runner.h"
#include "nir-run/script_file.h"

namespace nirvana::script {
namespace {

struct Arguments {
  std::string path;
  Settings settings;
  std::vector<std::string> dumps;
  std::string image_path;
  std::string image_buffer;
};

/// From "X", "X,Y" or "X,Y,Z".
exec::Uint3 parse_invocation(const std::string& text) {
  exec::Uint3 id{};
  const char* next = text.data();
  const char* end = next + text.size();
  for (uint32_t& coordinate : id) {
    const auto parsed = std::from_chars(next, end, coordinate);
    if (parsed.ec == std::errc() && parsed.ptr == end) return id;
    if (parsed.ec != std::errc() || *parsed.ptr != ',') break;
    next = parsed.ptr + 1;
  }
  throw UsageError{format("--trace takes X[,Y[,Z]], not '{}'", text)};
}

std::optional<Arguments> parse_arguments(int argc, const char* const* argv) {
  Arguments arguments;
  Settings& settings = arguments.settings;
  std::string traced;
  auto step_limit = static_cast<uint32_t>(exec::kDefaultStepLimit);

  CommandLine line("nir-run", "Runs the shaders of an AmberScript or VkScript file on the CPU.");
  line.option("SCRIPT", arguments.path, "",
              "A script, a folder of scripts, or - for standard input");
  line.option("-t,--target", settings.target, "ENV",
              "The target of shaders that name none (default: spv1.0)");
  settings.translation.add_to(line);
  settings.passes.add_to(line);
  line.flag("--check", settings.program.check,
            "Report access out of bounds, uninitialized reads, races and divergent barriers");
  line.option("--trace", traced, "X[,Y[,Z]]",
              "Print each instruction's result for this global invocation or pixel");
  line.option("--dump", arguments.dumps, "BUFFER", "Print this buffer at the end");
  line.option("--image", arguments.image_path, "FILE.png", "Save a colour buffer at the end");
  line.option("--image-buffer", arguments.image_buffer, "BUFFER",
              "The buffer to save (default: the last graphics pipeline's first colour buffer)");
  line.option("--subgroup-size", settings.program.subgroup_size, "N",
              format("4, 8, 16, 32 or 64 (default: {})", exec::kDefaultSubgroupSize));
  line.option("--step-limit", step_limit, "N",
              format("Stop a shader after this many instructions (default: {})", step_limit));
  line.option("--threads", settings.run.threads, "N",
              "For workgroups (default: one for each core)");
  if (!line.parse(argc, argv) || !settings.passes.check()) return std::nullopt;
  settings.translation.check();

  if (arguments.path.empty()) throw UsageError{"no script was given"};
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
  if (settings.program.trace) settings.run.traced = parse_invocation(traced);
  return arguments;
}

Buffer& find_buffer(Script& script, const std::string& name) {
  std::string names;
  for (Buffer& buffer : script.buffers) {
    if (buffer.name == name) return buffer;
    names += " " + buffer.name;
  }
  throw UsageError{format("the script has no buffer '{}'; it has:{}", name, names)};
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

void write_outputs(Script& script, const Arguments& arguments) {
  for (const std::string& name : arguments.dumps) {
    write_file("-", dump_buffer(find_buffer(script, name)));
  }
  if (!arguments.image_path.empty()) {
    write_file(arguments.image_path, buffer_as_png(buffer_to_save(script, arguments.image_buffer)));
  }
}

/// Prints the trace, and all that went wrong.
ExitStatus run_file(const std::string& path, const Arguments& arguments, SpirvSource& source) {
  exec::Report report;
  Settings settings = arguments.settings;
  settings.run.report = &report;
  ExitStatus status = kSuccess;
  std::vector<std::string> complaints;
  try {
    Script script = load_script(path);
    complaints = run_script(script, settings, source);
    write_outputs(script, arguments);
  } catch (...) {
    const Failure failure = current_failure();
    status = failure.status;
    complaints.push_back(failure.message);
  }

  write_file("-", report.trace);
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
  if (!arguments.dumps.empty() || !arguments.image_path.empty()) {
    throw UsageError{"--dump and --image need one script, not a folder"};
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
  const std::optional<Arguments> arguments = parse_arguments(argc, argv);
  if (!arguments) return kSuccess;
  SpirvSource source;
  return is_folder(arguments->path) ? run_folder(*arguments, source)
                                    : run_file(arguments->path, *arguments, source);
}

}  // namespace
}  // namespace nirvana::script

int main(int argc, char** argv) {
  return nirvana::run_tool("nir-run", nirvana::script::nir_run, argc, argv);
}
