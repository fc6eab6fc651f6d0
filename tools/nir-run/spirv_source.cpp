#include "nir-run/spirv_source.h"

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "common/process.h"
#include "common/spirv_input.h"
#include "util/error.h"

namespace nirvana::script {
namespace {

struct GlslTarget {
  std::string_view name;
  const char* vulkan;
  const char* spirv;
};

constexpr GlslTarget kGlslTargets[] = {
    {"spv1.0", "vulkan1.0", "spirv1.0"},    {"spv1.1", "vulkan1.1", "spirv1.1"},
    {"spv1.2", "vulkan1.1", "spirv1.2"},    {"spv1.3", "vulkan1.1", "spirv1.3"},
    {"spv1.4", "vulkan1.1", "spirv1.4"},    {"spv1.5", "vulkan1.2", "spirv1.5"},
    {"spv1.6", "vulkan1.3", "spirv1.6"},    {"vulkan1.0", "vulkan1.0", "spirv1.0"},
    {"vulkan1.1", "vulkan1.1", "spirv1.3"}, {"vulkan1.1spv1.4", "vulkan1.1", "spirv1.4"},
    {"vulkan1.2", "vulkan1.2", "spirv1.5"}, {"vulkan1.3", "vulkan1.3", "spirv1.6"},
    {"vulkan1.4", "vulkan1.3", "spirv1.6"},
};

std::vector<uint32_t> binary_words(std::string_view bytes) {
  if (bytes.empty() || bytes.size() % 4 != 0) {
    fail(ErrorKind::invalid, "{} bytes make no SPIR-V module", bytes.size());
  }
  std::vector<uint32_t> words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), bytes.size());
  return words;
}

std::vector<uint32_t> words_from_program(const std::vector<std::string>& command,
                                         std::string_view input, const std::string& folder = {}) {
  constexpr int kNotFound = 127;
  const ProgramResult result = run_program(command, input, folder);
  if (result.status == kNotFound) {
    fail(ErrorKind::unsupported, "this shader needs {}, which is not on PATH", command[0]);
  }
  if (result.status != 0) {
    std::string message = result.output + result.errors;
    message.erase(message.find_last_not_of(" \n") + 1);
    fail(ErrorKind::invalid, "{} says:\n{}", command[0], message);
  }
  return binary_words(result.output);
}

/// The source, with the shader's name for the file that its lines are in.
std::string under_its_name(const Shader& shader) {
  const std::string& source = shader.source;
  const size_t end = source.find('\n', source.find("#version"));
  if (end == source.npos || shader.name.find_first_of("\"\\") != source.npos) return source;
  const std::string head = source.substr(0, end + 1);
  return format("{}#extension GL_GOOGLE_cpp_style_line_directive : enable\n#line {} \"{}\"{}", head,
                std::count(head.begin(), head.end(), '\n') + 1, shader.name, source.substr(end));
}

std::vector<uint32_t> compile_glsl(const std::string& source, ShaderStage stage,
                                   const std::string& target_name, const std::string& folder,
                                   bool keeps_lines) {
  constexpr const char* kStages[] = {"vert", "frag", "comp"};
  const GlslTarget* target =
      std::find_if(std::begin(kGlslTargets), std::end(kGlslTargets),
                   [&](const GlslTarget& known) { return known.name == target_name; });
  if (target == std::end(kGlslTargets)) fail(ErrorKind::unsupported, "the target {}", target_name);
  std::vector<std::string> command = {"glslangValidator", "--quiet", "--stdin", "-o",
                                      "/dev/stdout"};
  command.insert(command.end(), {"--target-env", target->vulkan, "--target-env", target->spirv,
                                 "-S", kStages[static_cast<unsigned>(stage)]});
  if (keeps_lines) command.emplace_back("-g");
  // For standard input, glslang seeks an #include in the folder that it runs in.
  return words_from_program(command, source, folder);
}

std::vector<uint32_t> optimize(const std::vector<uint32_t>& words,
                               const std::vector<std::string>& flags) {
  std::vector<std::string> command = {"spirv-opt"};
  for (const std::string& flag : flags) {
    // Other flags, such as -o and -Oconfig, would let a script touch files.
    if (flag != "-O" && flag != "-Os" && !flag.starts_with("--")) {
      if (flag.starts_with('-')) fail(ErrorKind::unsupported, "the optimization {}", flag);
      command.push_back("--" + flag);
    } else {
      command.push_back(flag);
    }
  }
  command.insert(command.end(), {"-", "-o", "-"});
  return words_from_program(command, spirv_bytes(words));
}

}  // namespace

std::vector<uint32_t> SpirvSource::words(const Shader& shader, const AttachedShader& attached,
                                         const std::string& default_target, bool keeps_lines) {
  const std::string& target =
      shader.target_environment.empty() ? default_target : shader.target_environment;
  std::vector<uint32_t> module;
  if (shader.language == ShaderLanguage::glsl) {
    const std::string source = keeps_lines ? under_its_name(shader) : shader.source;
    const std::string folder = std::filesystem::path(shader.file).parent_path().string();
    std::vector<uint32_t>& known = compiled_[{attached.stage, target, source, folder, keeps_lines}];
    if (known.empty()) known = compile_glsl(source, attached.stage, target, folder, keeps_lines);
    module = known;
  } else if (shader.language == ShaderLanguage::spirv_assembly) {
    module = assemble(shader.source, target);
  } else {
    module = binary_words(shader.source);
  }
  return attached.optimizations.empty() ? module : optimize(module, attached.optimizations);
}

}  // namespace nirvana::script
