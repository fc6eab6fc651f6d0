// The top level of AmberScript, with its shaders and samplers.

#include "nir-run/script/amber_parser.h"

#include <utility>

namespace nirvana::script {
namespace {

constexpr std::string_view kPassthroughShader = R"(
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Vertex %main "main" %in %out
OpDecorate %in Location 0
OpDecorate %out BuiltIn Position
%void = OpTypeVoid
%function = OpTypeFunction %void
%float = OpTypeFloat 32
%vec4 = OpTypeVector %float 4
%input = OpTypePointer Input %vec4
%output = OpTypePointer Output %vec4
%in = OpVariable %input Input
%out = OpVariable %output Output
%main = OpFunction %void None %function
%entry = OpLabel
%position = OpLoad %vec4 %in
OpStore %out %position
OpReturn
OpFunctionEnd
)";

constexpr std::string_view kIdleFragmentShader = R"(
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main"
OpExecutionMode %main OriginUpperLeft
%void = OpTypeVoid
%function = OpTypeFunction %void
%main = OpFunction %void None %function
%entry = OpLabel
OpReturn
OpFunctionEnd
)";

}  // namespace

Script AmberParser::parse() {
  script_.groups.emplace_back();
  while (tokens_.skip_blank_lines()) {
    parse_statement();
    tokens_.expect_line_end();
  }
  return std::move(script_);
}

void AmberParser::parse_statement() {
  const std::string_view keyword = tokens_.word("a command");
  if (keyword == "SHADER") {
    parse_shader();
  } else if (keyword == "BUFFER") {
    parse_buffer();
  } else if (keyword == "IMAGE") {
    parse_image();
  } else if (keyword == "SAMPLER") {
    parse_sampler();
  } else if (keyword == "STRUCT") {
    parse_struct();
  } else if (keyword == "PIPELINE" || keyword == "DERIVE_PIPELINE") {
    parse_pipeline(keyword == "DERIVE_PIPELINE");
  } else if (keyword == "VIRTUAL_FILE") {
    parse_virtual_file();
  } else if (keyword == "REPEAT") {
    parse_repeat();
  } else if (keyword == "DEVICE_FEATURE" || keyword == "DEVICE_PROPERTY" ||
             keyword == "DEVICE_EXTENSION" || keyword == "INSTANCE_EXTENSION") {
    // Nothing needs turning on, and what is missing is refused where the script uses it.
    tokens_.word("a name");
  } else if (keyword == "SET") {
    tokens_.expect("ENGINE_DATA");
    tokens_.expect("fence_timeout_ms");
    tokens_.uint32("a time");
  } else if (keyword == "ACCELERATION_STRUCTURE") {
    tokens_.unsupported("ray tracing (ACCELERATION_STRUCTURE)");
  } else {
    script_.groups.back().commands.push_back(parse_command(keyword));
  }
}

std::string AmberParser::declare(Names& names, std::string_view name) {
  if (!names.indices.emplace(name, names.indices.size()).second) {
    tokens_.invalid("there is a {} named '{}' already", names.kind, name);
  }
  return std::string(name);
}

size_t AmberParser::parse_reference(const Names& names) {
  const std::string_view name = tokens_.word(format("the name of a {}", names.kind));
  const auto found = names.indices.find(name);
  if (found == names.indices.end()) tokens_.invalid("there is no {} named '{}'", names.kind, name);
  return found->second;
}

std::string AmberParser::parse_string(std::string_view what) {
  std::string name(tokens_.word(what));
  if (!name.starts_with('"')) return name;
  while (name.size() < 2 || !name.ends_with('"')) name.append(" ").append(tokens_.word("'\"'"));
  return name.substr(1, name.size() - 2);
}

std::string AmberParser::parse_file_contents() { return contents_of(parse_string("a file name")); }

std::string AmberParser::contents_of(const std::string& name) {
  if (!files_) tokens_.unsupported("reading files");
  try {
    return files_->read(name);
  } catch (const Error& error) {
    rethrow_at_line(tokens_.line(), error);
  }
}

std::string AmberParser::parse_text_block(std::string_view block) {
  const uint32_t line = tokens_.line();
  std::string text = tokens_.raw_lines([](Tokens next) { return next.accept("END"); });
  if (!tokens_.accept("END"))
    fail_at_line(line, ErrorKind::invalid, format("{} has no END", block));
  return text;
}

void AmberParser::parse_virtual_file() {
  declare(virtual_files_, parse_string("a file name"));
  virtual_file_texts_.push_back(parse_text_block("VIRTUAL_FILE"));
}

std::optional<ShaderStage> AmberParser::parse_stage() {
  if (tokens_.accept("multi")) return std::nullopt;
  for (const std::string_view stage :
       {"geometry", "tessellation_control", "tessellation_evaluation", "ray_generation", "any_hit",
        "closest_hit", "miss", "intersection", "callable", "mesh", "task"}) {
    if (tokens_.accept(stage)) tokens_.unsupported(format("running a {} shader", stage));
  }
  return static_cast<ShaderStage>(
      tokens_.choice("a shader type", {"vertex", "fragment", "compute"}));
}

void AmberParser::parse_shader() {
  Shader shader{.line = tokens_.line(), .stage = parse_stage()};
  shader.name = declare(shaders_, tokens_.word("a name"));
  const std::string_view language = tokens_.word("a shader format");
  if (language == "PASSTHROUGH") {
    if (shader.stage != ShaderStage::vertex) tokens_.invalid("PASSTHROUGH is for vertex shaders");
    shader.language = ShaderLanguage::spirv_assembly;
    shader.target_environment = "spv1.0";
    shader.source = kPassthroughShader;
    script_.shaders.push_back(std::move(shader));
    return;
  }

  if (language == "SPIRV-ASM") {
    shader.language = ShaderLanguage::spirv_assembly;
  } else if (language == "SPIRV-HEX" || language == "SPIRV-BIN") {
    shader.language = ShaderLanguage::spirv_binary;
  } else if (language == "NIR") {
    shader.language = ShaderLanguage::nir;
  } else if (language == "HLSL" || language == "OPENCL-C") {
    tokens_.unsupported(format("the shader format {}", language));
  } else if (language != "GLSL") {
    tokens_.unexpected(language, "a shader format");
  } else if (!shader.stage) {
    tokens_.invalid("a multi shader cannot be GLSL");
  }
  parse_shader_source(shader);
  if (language == "SPIRV-HEX") decode_hexadecimal(shader);
  script_.shaders.push_back(std::move(shader));
}

size_t AmberParser::add_idle_fragment_shader() {
  // No script can spell a name with a space.
  const std::string name = format("idle {}", script_.shaders.size());
  script_.shaders.push_back({declare(shaders_, name), tokens_.line(), ShaderStage::fragment,
                             ShaderLanguage::spirv_assembly, "spv1.0",
                             std::string(kIdleFragmentShader)});
  return script_.shaders.size() - 1;
}

void AmberParser::parse_shader_source(Shader& shader) {
  if (tokens_.accept("TARGET_ENV")) shader.target_environment = parse_string("an environment");
  if (tokens_.accept("FILE")) {
    shader.source = contents_of(shader.file = parse_string("a file name"));
  } else if (tokens_.accept("VIRTUAL_FILE")) {
    const std::string name = parse_string("a file name");
    const auto found = virtual_files_.indices.find(name);
    if (found == virtual_files_.indices.end()) tokens_.invalid("there is no file '{}'", name);
    shader.source = virtual_file_texts_[found->second];
  } else {
    shader.source = parse_text_block("SHADER");
  }
}

void AmberParser::parse_sampler() {
  Sampler sampler{declare(samplers_, tokens_.word("a name")), {.max_lod = 1}};
  while (!tokens_.at_line_end()) parse_sampler_option(sampler.state);
  if (sampler.state.unnormalized_coordinates) sampler.state.min_lod = sampler.state.max_lod = 0;
  if (sampler.state.max_lod < sampler.state.min_lod) tokens_.invalid("MAX_LOD is below MIN_LOD");
  script_.samplers.push_back(std::move(sampler));
}

void AmberParser::parse_sampler_option(exec::Sampler& sampler) {
  const auto parse_filter = [&] {
    return static_cast<exec::Filter>(tokens_.choice("a filter", {"nearest", "linear"}));
  };
  const std::string_view option = tokens_.word("an option");
  if (option == "MAG_FILTER") {
    sampler.mag_filter = parse_filter();
  } else if (option == "MIN_FILTER") {
    sampler.min_filter = parse_filter();
  } else if (option == "MIPMAP_FILTER") {
    sampler.mipmap_filter = parse_filter();
  } else if (option == "ADDRESS_MODE_U" || option == "ADDRESS_MODE_V" ||
             option == "ADDRESS_MODE_W") {
    // Amber's manual and its program spell the last mode differently.
    const unsigned mode = tokens_.choice(
        "an address mode", {"repeat", "mirrored_repeat", "clamp_to_edge", "clamp_to_border",
                            "mirror_clamp_to_edge", "mirrored_clamp_to_edge"});
    sampler.address_modes[option.back() - 'U'] = static_cast<exec::AddressMode>(std::min(mode, 4U));
  } else if (option == "BORDER_COLOR") {
    const unsigned color =
        tokens_.choice("a border colour",
                       {"float_transparent_black", "int_transparent_black", "float_opaque_black",
                        "int_opaque_black", "float_opaque_white", "int_opaque_white"});
    sampler.border_color = static_cast<exec::BorderColor>(color / 2);
  } else if (option == "MIN_LOD") {
    sampler.min_lod = tokens_.float32("a level of detail");
  } else if (option == "MAX_LOD") {
    sampler.max_lod = tokens_.float32("a level of detail");
  } else if (option == "LOD_BIAS") {
    sampler.lod_bias = tokens_.float32("a bias");
  } else if (option == "NORMALIZED_COORDS" || option == "UNNORMALIZED_COORDS") {
    sampler.unnormalized_coordinates = option == "UNNORMALIZED_COORDS";
  } else if (option == "COMPARE") {
    tokens_.on_or_off();  // Vulkan wants this to agree with the instruction, so that decides.
  } else if (option == "COMPARE_OP") {
    sampler.compare_op = parse_compare_op();
  } else {
    tokens_.unexpected(option, "an option of SAMPLER");
  }
}

exec::CompareOp AmberParser::parse_compare_op() {
  return static_cast<exec::CompareOp>(
      tokens_.choice("a compare operation", {"never", "less", "equal", "less_or_equal", "greater",
                                             "not_equal", "greater_or_equal", "always"}));
}

}  // namespace nirvana::script
