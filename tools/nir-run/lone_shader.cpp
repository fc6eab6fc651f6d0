#include "nir-run/lone_shader.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <map>

#include "common/files.h"
#include "common/input_kind.h"
#include "common/spirv_input.h"
#include "nir-run/data_option.h"
#include "nirvana/binary.h"
#include "nirvana/text.h"
#include "util/saved_text.h"

namespace nirvana::script {
namespace {

std::optional<uint32_t> whole_number(std::string_view text) {
  uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

/// glslang's names for the files of the other stages.
bool is_named_for_another_stage(const std::filesystem::path& path) {
  const std::filesystem::path name = path.extension() == ".glsl" ? path.stem() : path;
  constexpr std::string_view kExtensions[] = {".vert",  ".frag",  ".geom", ".tesc", ".tese",
                                              ".task",  ".mesh",  ".rgen", ".rint", ".rahit",
                                              ".rchit", ".rmiss", ".rcall"};
  return std::ranges::find(kExtensions, name.extension().string()) != std::end(kExtensions);
}

Shader shader_in(const std::string& path, std::string_view content) {
  Shader shader{.name = std::filesystem::path(path).filename().string(), .file = path};
  switch (kind_of_input(content)) {
    case InputKind::spirv:
      shader.language = ShaderLanguage::spirv_binary;
      shader.source = spirv_bytes(spirv_words(content));
      break;
    case InputKind::nir:
      shader.language = ShaderLanguage::nir;
      shader.source = is_serialized(content) ? print(*deserialize(content)) : std::string(content);
      break;
    default:
      if (is_named_for_another_stage(path)) {
        fail(ErrorKind::unsupported, "only a compute shader or a kernel runs without a script");
      }
      shader.source = saved_text(content);
  }
  return shader;
}

class LoneScript {
 public:
  Script build(Shader shader, const LoneShaderOptions& options) {
    script_.shaders.push_back(std::move(shader));
    pipeline_.shaders.emplace_back();
    for (const std::string& text : options.buffers) bind(text);
    for (const std::string& text : options.arguments) pass(text);
    Buffer constants;
    for (const std::string& text : options.push_constants) append_data(constants, text, "--push");
    pipeline_.pushed_bytes = std::move(constants.bytes);

    Dispatch dispatch{.workgroups = {1, 1, 1}};
    if (!options.workgroups.empty()) {
      dispatch.workgroups = parse_triple(options.workgroups, "--workgroups", 1);
    }
    if (!options.local_size.empty()) {
      pipeline_.local_size = parse_triple(options.local_size, "--local-size", 1);
    }
    dispatch.dimensions = 1 + std::max(std::ranges::count(options.workgroups, ','),
                                       std::ranges::count(options.local_size, ','));
    script_.pipelines.push_back(std::move(pipeline_));
    script_.groups.push_back({.commands = {{.action = dispatch}}});
    return std::move(script_);
  }

 private:
  size_t add_buffer(std::string name, std::string_view data, const char* option) {
    Buffer& buffer = script_.buffers.emplace_back(Buffer{std::move(name)});
    append_data(buffer, data, option);
    buffer_bytes_ += buffer.bytes.size();
    check_buffer_bytes(buffer_bytes_);
    return script_.buffers.size() - 1;
  }

  /// A binding that is given again is an array, and gets another element.
  void bind(std::string_view text) {
    const std::string_view place = text.substr(0, text.find('='));
    const size_t colon = place.find(':');
    const auto set = colon == place.npos ? 0 : whole_number(place.substr(0, colon));
    const auto number = whole_number(colon == place.npos ? place : place.substr(colon + 1));
    if (!set || !number || place == text) {
      throw UsageError{
          format("--buffer takes [SET:]BINDING=DATA, such as 0=float:1,2,3, and not '{}'", text)};
    }
    const auto [entry, is_new] = bindings_.try_emplace({*set, *number}, pipeline_.bindings.size());
    if (is_new) pipeline_.bindings.push_back({*set, *number});
    std::vector<Descriptor>& elements = pipeline_.bindings[entry->second].descriptors;
    const std::string name = is_new ? std::string(place) : format("{}.{}", place, elements.size());
    elements.push_back({.buffer = add_buffer(name, text.substr(place.size() + 1), "--buffer")});
  }

  void pass(std::string_view text) {
    constexpr std::string_view kBuffer = "buffer=";
    constexpr std::string_view kLocal = "local=";
    const std::string name = format("arg{}", pipeline_.arguments.size());
    if (text.starts_with(kBuffer)) {
      pipeline_.arguments.emplace_back(
          BufferArgument{add_buffer(name, text.substr(kBuffer.size()), "--arg")});
    } else if (text.starts_with(kLocal)) {
      const std::optional<uint32_t> bytes = whole_number(text.substr(kLocal.size()));
      if (!bytes) throw UsageError{format("--arg takes local=BYTES, and not '{}'", text)};
      pipeline_.arguments.emplace_back(LocalArgument{*bytes});
    } else {
      Buffer value;
      append_data(value, text, "--arg");
      pipeline_.arguments.emplace_back(std::move(value.bytes));
    }
  }

  Script script_;
  Pipeline pipeline_;
  std::map<std::pair<uint32_t, uint32_t>, size_t> bindings_;
  size_t buffer_bytes_ = 0;
};

}  // namespace

void LoneShaderOptions::add_to(CommandLine& command_line) {
  command_line.option("-b,--buffer", buffers, "[SET:]BINDING=DATA",
                      "Without a script: bind a buffer. DATA is such as float:1,2.5 or uint:0..63 "
                      "or int:0*64 or float:@FILE");
  command_line.option("--push", push_constants, "DATA", "Without a script: add push constants");
  command_line.option("--arg", arguments, "ARGUMENT",
                      "A kernel's next argument: DATA, buffer=DATA or local=BYTES");
  command_line.option("-w,--workgroups", workgroups, "X[,Y[,Z]]",
                      "Without a script: the size of the dispatch (default: 1)");
  command_line.option("--local-size", local_size, "X[,Y[,Z]]",
                      "The workgroup size of a kernel that states none (default: 1)");
}

bool LoneShaderOptions::empty() const {
  return buffers.empty() && push_constants.empty() && arguments.empty() && workgroups.empty() &&
         local_size.empty();
}

std::array<uint32_t, 3> parse_triple(const std::string& text, const char* option, uint32_t rest) {
  std::array<uint32_t, 3> triple = {rest, rest, rest};
  std::string_view left = text;
  for (uint32_t& value : triple) {
    const size_t comma = left.find(',');
    const std::optional<uint32_t> number = whole_number(left.substr(0, comma));
    if (!number) break;
    value = *number;
    if (comma == left.npos) return triple;
    left.remove_prefix(comma + 1);
  }
  throw UsageError{format("{} takes X[,Y[,Z]], not '{}'", option, text)};
}

bool is_lone_shader(const std::string& path, std::string_view content) {
  using enum InputKind;
  const InputKind kind = kind_of_input(content);
  // What is named as a script gets a script's messages, unless it is plainly something else.
  const bool is_named_script = path.ends_with(".amber") || path.ends_with(".vkscript");
  if (is_named_script && content.find('\0') == content.npos) return false;
  refuse_other_input(content, {script, spirv, nir, glsl});
  return kind != script && kind != unknown;
}

Script script_for(const std::string& path, std::string_view content,
                  const LoneShaderOptions& options) {
  return LoneScript().build(shader_in(path, content), options);
}

}  // namespace nirvana::script
