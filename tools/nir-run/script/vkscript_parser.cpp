#include "nir-run/script/vkscript_parser.h"

#include <algorithm>
#include <map>
#include <utility>

#include "nir-run/script/script_builder.h"

namespace nirvana::script {
namespace {

bool starts_section(Tokens line) {
  return line.peek().starts_with('[') && !line.peek().starts_with("[[");
}

class VkScriptParser : ScriptBuilder {
 public:
  explicit VkScriptParser(std::string_view text) : ScriptBuilder(text) {
    script_.groups.emplace_back();
    pipeline_.shaders.emplace_back();
  }

  Script parse() {
    if (!tokens_.skip_blank_lines()) tokens_.invalid("the script is empty");
    while (tokens_.skip_blank_lines()) parse_section();
    finish_pipelines();
    return std::move(script_);
  }

 private:
  std::string parse_section_name() {
    if (!starts_section(tokens_)) {
      tokens_.unexpected(tokens_.peek(), "a section such as [test], or #!amber on the first line");
    }
    std::string name(tokens_.word("a section"));
    while (!name.ends_with(']')) name.append(" ").append(tokens_.word("]"));
    tokens_.expect_line_end();
    return name;
  }

  void parse_section() {
    const std::string name = parse_section_name();
    if (name == "[require]" || name == "[comment]") {
      tokens_.raw_lines(starts_section);
    } else if (name == "[compute shader]") {
      parse_shader(ShaderLanguage::glsl);
    } else if (name == "[compute shader spirv]") {
      parse_shader(ShaderLanguage::spirv_assembly);
    } else if (name == "[compute shader spirv hex]") {
      decode_hexadecimal(parse_shader(ShaderLanguage::spirv_binary));
    } else if (name == "[test]") {
      while (tokens_.skip_blank_lines() && !starts_section(tokens_)) {
        parse_command();
        tokens_.expect_line_end();
      }
    } else {
      tokens_.unsupported(format("the VkScript section {}", name));
    }
  }

  Shader& parse_shader(ShaderLanguage language) {
    if (!script_.shaders.empty()) tokens_.invalid("there is a compute shader already");
    Shader& shader = script_.shaders.emplace_back(
        Shader{"compute", tokens_.line(), ShaderStage::compute, language});
    shader.source = tokens_.raw_lines(starts_section);
    return shader;
  }

  void parse_command() {
    line_ = tokens_.line();
    const std::string_view name = tokens_.word("a command");
    if (name == "compute") {
      parse_compute();
    } else if (name == "ssbo") {
      parse_ssbo();
    } else if (name == "uniform") {
      parse_uniform();
    } else if (name == "tolerance") {
      tolerances_ = parse_tolerances();
    } else if (name == "probe" && tokens_.accept("ssbo")) {
      parse_probe();
    } else {
      tokens_.unsupported(format("the VkScript command '{}'", name));
    }
  }

  void parse_compute() {
    if (tokens_.accept("entrypoint")) {
      entry_point_ = tokens_.word("an entry point");
      return;
    }
    const auto [entry, is_new] = pipelines_.try_emplace(entry_point_, pipelines_.size());
    add({line_, Dispatch{entry->second, parse_workgroup_counts()}});
  }

  void parse_ssbo() {
    const size_t buffer = parse_binding();
    if (tokens_.accept("subdata")) {
      parse_write(buffer, Layout::std430);
      return;
    }
    element_counts_[buffer] = tokens_.uint32("a size");
    grow(buffer, 0);
  }

  void parse_uniform() {
    if (tokens_.accept("ubo")) {
      parse_write(parse_binding(), Layout::std140);
      return;
    }
    if (!pipeline_.push_constants) pipeline_.push_constants = add_buffer("push_constants");
    parse_write(*pipeline_.push_constants, Layout::std430);
  }

  void parse_write(size_t buffer, Layout layout) {
    BufferValues values{.buffer = buffer, .type = parse_type(layout)};
    values.offset = tokens_.uint32("an offset");
    values.numbers = parse_numbers(values.type);
    const size_t per_element = values.type.scalars.size();
    if (values.numbers.size() % per_element != 0) {
      tokens_.invalid("the number of values must be a multiple of {}", per_element);
    }
    adopt_type(buffer, values.type);
    grow(buffer, values.offset + values.numbers.size() / per_element * values.type.stride);
    add({line_, Write{std::move(values)}});
  }

  void parse_probe() {
    ExpectValues probe;
    probe.values.type = parse_type(Layout::std430);
    probe.values.buffer = parse_binding();
    probe.values.offset = tokens_.uint32("an offset");
    if (tokens_.accept("~=")) {
      probe.tolerances = tolerances_;
    } else {
      probe.comparison = static_cast<Comparison>(
          tokens_.choice("a comparison", {"==", "!=", "<", "<=", ">", ">="}));
    }
    probe.values.numbers = parse_numbers(probe.values.type);
    adopt_type(probe.values.buffer, probe.values.type);
    grow(probe.values.buffer, 0);
    add({line_, std::move(probe)});
  }

  DataType parse_type(Layout layout) {
    const std::string_view name = tokens_.word("a type");
    const std::optional<Shape> shape = parse_glsl_shape(name);
    if (!shape) tokens_.unexpected(name, "a type");
    return shape_type(*shape, layout);
  }

  /// The buffer at "BINDING" or "SET:BINDING", which is made on first use.
  size_t parse_binding() {
    std::string_view text = tokens_.word("a binding");
    uint32_t set = 0;
    if (const size_t colon = text.find(':'); colon != std::string_view::npos) {
      set = tokens_.to_uint32(text.substr(0, colon), "a descriptor set");
      text.remove_prefix(colon + 1);
    }
    const uint32_t binding = tokens_.to_uint32(text, "a binding");
    const auto [entry, is_new] = buffers_.try_emplace({set, binding});
    if (is_new) {
      entry->second = add_buffer(format("{}:{}", set, binding));
      pipeline_.bindings.push_back({set, binding, {Descriptor{.buffer = entry->second}}});
    }
    return entry->second;
  }

  size_t add_buffer(std::string name) {
    const Shape byte = {{ScalarKind::signed_integer, 1}};
    script_.buffers.push_back({std::move(name), shape_type(byte, Layout::std430)});
    element_counts_.push_back(0);
    has_type_.push_back(false);
    return script_.buffers.size() - 1;
  }

  /// The first type that a buffer is used with is the unit of its size.
  void adopt_type(size_t buffer, const DataType& type) {
    if (!has_type_[buffer]) script_.buffers[buffer].type = type;
    has_type_[buffer] = true;
  }

  void grow(size_t index, size_t least_size) {
    Buffer& buffer = script_.buffers[index];
    const size_t declared = size_t{element_counts_[index]} * buffer.type.stride;
    resize(buffer, static_cast<double>(std::max({buffer.bytes.size(), declared, least_size})));
  }

  void add(Command command) { script_.groups.back().commands.push_back(std::move(command)); }

  /// One pipeline for each entry point, all with the same buffers.
  void finish_pipelines() {
    if (!pipelines_.empty() && script_.shaders.empty()) tokens_.invalid("no compute shader");
    script_.pipelines.assign(pipelines_.size(), pipeline_);
    for (const auto& [entry_point, index] : pipelines_) {
      script_.pipelines[index].shaders[0].entry_point = entry_point;
    }
  }

  Pipeline pipeline_;
  std::string entry_point_ = "main";
  std::map<std::string, size_t> pipelines_;
  std::map<std::pair<uint32_t, uint32_t>, size_t> buffers_;
  std::vector<uint32_t> element_counts_;
  std::vector<bool> has_type_;
  std::vector<Tolerance> tolerances_;
  uint32_t line_ = 0;
};

}  // namespace

Script parse_vkscript(std::string_view text) { return VkScriptParser(text).parse(); }

}  // namespace nirvana::script
