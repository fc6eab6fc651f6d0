// PIPELINE and DERIVE_PIPELINE.

#include <algorithm>
#include <bit>
#include <utility>

#include "exec/program.h"
#include "nir-run/script/amber_parser.h"

namespace nirvana::script {
namespace {

using exec::kMaxSubgroupSize;
using exec::kMinSubgroupSize;

constexpr const char* kDefaultFramebuffer = "framebuffer";

/// A derived pipeline overrides what its parent has at the same location.
template <typename Item>
void set_at_location(std::vector<Item>& items, const Item& item) {
  std::erase_if(items, [&](const Item& other) { return other.location == item.location; });
  items.push_back(item);
}

std::optional<DescriptorKind> descriptor_kind(std::string_view use) {
  if (use == "uniform" || use == "storage" || use == "uniform_dynamic" ||
      use == "storage_dynamic") {
    return DescriptorKind::buffer;
  }
  if (use == "uniform_texel_buffer" || use == "storage_texel_buffer") {
    return DescriptorKind::texel_buffer;
  }
  if (use == "sampled_image" || use == "storage_image" || use == "combined_image_sampler") {
    return DescriptorKind::image;
  }
  return std::nullopt;
}

}  // namespace

void AmberParser::parse_pipeline(bool is_derived) {
  Pipeline pipeline;
  if (tokens_.peek() == "raytracing") tokens_.unsupported("ray tracing pipelines");
  if (!is_derived) {
    pipeline.is_graphics = tokens_.choice("compute or graphics", {"compute", "graphics"}) == 1;
  }
  const std::string_view name = tokens_.word("a name");
  if (is_derived) {
    tokens_.expect("FROM");
    pipeline = script_.pipelines[parse_reference(pipelines_)];
  }
  pipeline.name = declare(pipelines_, name);
  tokens_.expect_line_end();
  while (tokens_.block_continues("PIPELINE")) {
    parse_pipeline_statement(pipeline);
    tokens_.expect_line_end();
  }
  finish_pipeline(pipeline);
  script_.pipelines.push_back(std::move(pipeline));
}

void AmberParser::parse_pipeline_statement(Pipeline& pipeline) {
  const std::string_view keyword = tokens_.word("a command");
  if (keyword == "ATTACH") {
    parse_attach(pipeline);
  } else if (keyword == "BIND") {
    parse_bind(pipeline);
  } else if (keyword == "SUBGROUP") {
    parse_subgroup(parse_attached_shader(pipeline));
  } else if (keyword == "SHADER_OPTIMIZATION") {
    std::vector<std::string>& flags = parse_attached_shader(pipeline).optimizations;
    while (tokens_.block_continues(keyword)) flags.emplace_back(tokens_.word("an optimization"));
  } else if (keyword == "NIR_PASSES") {
    std::vector<std::string>& passes = parse_attached_shader(pipeline).nir_passes;
    while (tokens_.block_continues(keyword)) passes.emplace_back(tokens_.word("a pass"));
  } else if (keyword == "FRAMEBUFFER_SIZE") {
    pipeline.width = tokens_.uint32("a width");
    pipeline.height = tokens_.uint32("a height");
    if (pipeline.width - 1 >= kMaxFramebufferSize || pipeline.height - 1 >= kMaxFramebufferSize) {
      fail_at_line(tokens_.line(), ErrorKind::limit,
                   format("a framebuffer's sides go from 1 to {}", kMaxFramebufferSize));
    }
  } else if (keyword == "VIEWPORT") {
    parse_viewport(pipeline);
  } else if (keyword == "DEPTH") {
    parse_depth(pipeline.depth);
  } else if (keyword == "VERTEX_DATA") {
    parse_vertex_data(pipeline);
  } else if (keyword == "INDEX_DATA") {
    pipeline.index_data = parse_reference(buffers_);
  } else if (keyword == "POLYGON_MODE") {
    const std::string_view mode = tokens_.word("a polygon mode");
    if (mode != "fill") tokens_.unsupported(format("POLYGON_MODE {}", mode));
  } else if (keyword == "BLEND") {
    tokens_.unsupported("blending (BLEND)");
  } else if (keyword == "STENCIL") {
    tokens_.unsupported("the stencil test (STENCIL)");
  } else if (keyword == "PATCH_CONTROL_POINTS") {
    tokens_.unsupported("tessellation (PATCH_CONTROL_POINTS)");
  } else if (keyword == "COMPILE_OPTIONS" || keyword == "SET") {
    tokens_.unsupported(format("OpenCL C ({})", keyword));
  } else {
    tokens_.unexpected(keyword, "a command of PIPELINE, or END");
  }
}

void AmberParser::parse_attach(Pipeline& pipeline) {
  AttachedShader attached{.shader = parse_reference(shaders_)};
  std::optional<ShaderStage> stage = script_.shaders[attached.shader].stage;
  if (tokens_.accept("TYPE")) stage = parse_stage();
  if (!stage) tokens_.invalid("a multi shader needs a TYPE");
  if ((stage == ShaderStage::compute) == pipeline.is_graphics) {
    tokens_.invalid("a {} pipeline cannot take this shader",
                    pipeline.is_graphics ? "graphics" : "compute");
  }
  attached.stage = *stage;
  if (tokens_.accept("ENTRY_POINT")) attached.entry_point = tokens_.word("an entry point");

  // Attaching a shader again, as a derived pipeline does, adds to its specialization.
  const auto earlier = std::find_if(pipeline.shaders.begin(), pipeline.shaders.end(),
                                    [&](const auto& other) { return other.stage == stage; });
  if (earlier != pipeline.shaders.end()) {
    if (earlier->shader == attached.shader) attached.specializations = earlier->specializations;
    pipeline.shaders.erase(earlier);
  }
  while (tokens_.accept("SPECIALIZE")) {
    const Specialization constant = parse_specialization();
    std::erase_if(attached.specializations,
                  [&](const Specialization& other) { return other.id == constant.id; });
    attached.specializations.push_back(constant);
  }
  pipeline.shaders.push_back(std::move(attached));
}

Specialization AmberParser::parse_specialization() {
  Specialization constant{.id = tokens_.uint32("a constant's id")};
  tokens_.expect("AS");
  const std::string_view name = tokens_.word("a scalar type");
  const std::optional<Shape> shape = parse_amber_shape(name);
  if (!shape || shape->rows != 1) tokens_.unexpected(name, "a scalar type");
  shape->scalar.store(shape->scalar.parse(tokens_), reinterpret_cast<std::byte*>(&constant.bits));
  return constant;
}

AttachedShader& AmberParser::parse_attached_shader(Pipeline& pipeline) {
  const size_t shader = parse_reference(shaders_);
  for (AttachedShader& attached : pipeline.shaders) {
    if (attached.shader == shader) return attached;
  }
  tokens_.invalid("'{}' is not attached to this pipeline", script_.shaders[shader].name);
}

void AmberParser::parse_subgroup(AttachedShader& shader) {
  while (tokens_.block_continues("SUBGROUP")) {
    if (tokens_.accept("FULLY_POPULATED") || tokens_.accept("VARYING_SIZE")) {
      tokens_.on_or_off();  // Subgroups always have one size, and all but the last are full.
      continue;
    }
    tokens_.expect("REQUIRED_SIZE");
    const uint32_t size = tokens_.accept("MIN")   ? kMinSubgroupSize
                          : tokens_.accept("MAX") ? kMaxSubgroupSize
                                                  : tokens_.uint32("a subgroup size");
    if (size < kMinSubgroupSize || size > kMaxSubgroupSize || !std::has_single_bit(size)) {
      tokens_.unsupported(format("the subgroup size {}", size));
    }
    shader.subgroup_size = size;
  }
}

void AmberParser::parse_viewport(Pipeline& pipeline) {
  exec::Viewport& viewport = pipeline.viewport.emplace();
  viewport.x = tokens_.float32("x");
  viewport.y = tokens_.float32("y");
  tokens_.expect("SIZE");
  viewport.width = tokens_.float32("a width");
  viewport.height = tokens_.float32("a height");
  while (!tokens_.at_line_end()) {
    const bool is_max = tokens_.choice("MIN_DEPTH or MAX_DEPTH", {"MIN_DEPTH", "MAX_DEPTH"}) == 1;
    (is_max ? viewport.max_depth : viewport.min_depth) = tokens_.float32("a depth");
  }
}

void AmberParser::parse_depth(exec::DepthState& depth) {
  const auto labelled = [&](std::string_view label) {
    tokens_.expect(label);
    return tokens_.real("a number");
  };
  while (tokens_.block_continues("DEPTH")) {
    const std::string_view option = tokens_.word("an option");
    if (option == "TEST") {
      depth.test = tokens_.on_or_off();
    } else if (option == "WRITE") {
      depth.write = tokens_.on_or_off();
    } else if (option == "CLAMP") {
      depth.clamp = tokens_.on_or_off();
    } else if (option == "COMPARE_OP") {
      depth.compare_op = parse_compare_op();
    } else if (option == "BOUNDS") {
      if (labelled("min") > 0 || labelled("max") < 1) tokens_.unsupported("depth BOUNDS");
    } else if (option == "BIAS") {
      const double constant = labelled("constant");
      labelled("clamp");
      if (constant != 0 || labelled("slope") != 0) tokens_.unsupported("depth BIAS");
    } else {
      tokens_.unexpected(option, "an option of DEPTH, or END");
    }
  }
}

void AmberParser::parse_vertex_data(Pipeline& pipeline) {
  VertexData data{.buffer = parse_reference(buffers_)};
  const DataType& type = script_.buffers[data.buffer].type;
  tokens_.expect("LOCATION");
  data.location = tokens_.uint32("a location");
  std::optional<uint32_t> stride;
  while (!tokens_.at_line_end()) {
    if (tokens_.accept("RATE")) {
      data.per_instance = tokens_.choice("vertex or instance", {"vertex", "instance"}) == 1;
    } else if (tokens_.accept("FORMAT")) {
      data.format = &parse_format();
    } else if (tokens_.accept("STRIDE")) {
      stride = tokens_.uint32("a stride");
    } else {
      tokens_.expect("OFFSET");
      data.offset = tokens_.uint32("an offset");
    }
  }
  if (!data.format) data.format = type.format;
  if (!data.format) tokens_.invalid("this buffer's type is no vertex format: give a FORMAT");
  // Amber pads three components to four.
  const uint32_t padded_size = std::bit_ceil(uint32_t{data.format->size});
  data.stride = stride.value_or(data.format == type.format ? type.stride : padded_size);
  set_at_location(pipeline.vertex_data, data);
}

void AmberParser::parse_bind(Pipeline& pipeline) {
  const std::string_view what = tokens_.peek();
  tokens_.choice("BUFFER or SAMPLER", {"BUFFER", "BUFFER_ARRAY", "SAMPLER", "SAMPLER_ARRAY"});
  const bool is_sampler = what.starts_with("SAMPLER");
  std::vector<Descriptor> descriptors;
  do {
    Descriptor& descriptor = descriptors.emplace_back(Descriptor{DescriptorKind::sampler});
    (is_sampler ? descriptor.sampler : descriptor.buffer) =
        parse_reference(is_sampler ? samplers_ : buffers_);
  } while (what.ends_with("_ARRAY") && tokens_.peek() != (is_sampler ? "DESCRIPTOR_SET" : "AS"));
  if (tokens_.peek() == "KERNEL") tokens_.unsupported("OpenCL C (KERNEL)");

  if (!is_sampler) {
    tokens_.expect("AS");
    const std::string_view use = tokens_.word("a buffer type");
    const std::optional<DescriptorKind> kind = descriptor_kind(use);
    if (!kind) {
      if (descriptors.size() > 1) tokens_.unexpected(use, "a descriptor type");
      parse_attachment(pipeline, descriptors[0].buffer.value(), use);
      return;
    }
    std::optional<size_t> sampler;
    if (use == "combined_image_sampler") {
      tokens_.expect("SAMPLER");
      sampler = parse_reference(samplers_);
    }
    for (Descriptor& descriptor : descriptors) {
      descriptor.kind = *kind;
      descriptor.sampler = sampler;
      if (kind != DescriptorKind::buffer) require_texels(descriptor.buffer.value());
    }
  }
  parse_descriptors(pipeline, std::move(descriptors));
}

void AmberParser::parse_attachment(Pipeline& pipeline, size_t buffer, std::string_view use) {
  if (use == "push_constant") {
    pipeline.push_constants = buffer;
  } else if (use == "color") {
    require_texels(buffer);
    tokens_.expect("LOCATION");
    ColorAttachment attachment{tokens_.uint32("a location"), buffer};
    if (tokens_.accept("BASE_MIP_LEVEL")) attachment.level = tokens_.uint32("a level");
    if (attachment.level >= script_.buffers[buffer].levels) tokens_.invalid("no such mip level");
    set_at_location(pipeline.color_attachments, attachment);
  } else if (use == "depth_stencil") {
    require_texels(buffer);
    const TexelFormat& texel = *script_.buffers[buffer].type.format;
    if (!texel.has_depth) tokens_.invalid("{} has no depth", texel.name);
    pipeline.depth_attachment = buffer;
  } else if (use == "resolve") {
    tokens_.unsupported("multisampling (resolve)");
  } else {
    tokens_.unexpected(use, "a buffer type");
  }
}

void AmberParser::parse_descriptors(Pipeline& pipeline, std::vector<Descriptor> descriptors) {
  tokens_.expect("DESCRIPTOR_SET");
  const uint32_t set = tokens_.uint32("a descriptor set");
  tokens_.expect("BINDING");
  const uint32_t binding = tokens_.uint32("a binding");
  while (!tokens_.at_line_end()) {
    if (tokens_.accept("BASE_MIP_LEVEL")) {
      const uint32_t level = tokens_.uint32("a level");
      for (Descriptor& descriptor : descriptors) {
        if (!descriptor.buffer || level >= script_.buffers[*descriptor.buffer].levels) {
          tokens_.invalid("no such mip level");
        }
        descriptor.base_level = level;
      }
    } else if (tokens_.accept("DESCRIPTOR_RANGE")) {
      for (Descriptor& descriptor : descriptors) {
        if (!tokens_.accept("-1")) descriptor.range = tokens_.uint32("a range");
      }
    } else {
      tokens_.choice("an option of BIND", {"OFFSET", "DESCRIPTOR_OFFSET"});
      for (Descriptor& descriptor : descriptors) descriptor.offset += tokens_.uint32("an offset");
    }
  }
  std::erase_if(pipeline.bindings,
                [&](const Binding& other) { return other.set == set && other.binding == binding; });
  pipeline.bindings.push_back({set, binding, std::move(descriptors)});
}

void AmberParser::require_texels(size_t buffer) const {
  if (!script_.buffers[buffer].holds_texels()) {
    tokens_.invalid("the type of '{}' is no texel format", script_.buffers[buffer].name);
  }
}

size_t AmberParser::default_framebuffer() {
  if (!buffers_.indices.contains(kDefaultFramebuffer)) {
    add_buffer({kDefaultFramebuffer, texel_type(*find_texel_format("B8G8R8A8_UNORM"))});
  }
  const size_t buffer = buffers_.indices.at(kDefaultFramebuffer);
  require_texels(buffer);
  return buffer;
}

/// As in Amber, the framebuffer's size wins over the one that an image was declared with.
void AmberParser::size_attachment(const Pipeline& pipeline, size_t index, uint32_t level) {
  Buffer& buffer = script_.buffers[index];
  const auto [width, height, depth] = buffer.image().extent(level);
  if (buffer.width != 0 && width == pipeline.width && height == pipeline.height) return;
  if (level >= std::bit_width(kMaxFramebufferSize)) tokens_.invalid("no such mip level");
  buffer.width = pipeline.width << level;
  buffer.height = pipeline.height << level;
  allocate_image(buffer);
}

void AmberParser::complete_stages(Pipeline& pipeline) {
  std::vector<AttachedShader>& shaders = pipeline.shaders;
  std::ranges::sort(shaders, {}, &AttachedShader::stage);
  if (shaders.empty() || shaders[0].stage == ShaderStage::fragment) {
    tokens_.invalid("the pipeline needs a {} shader", pipeline.is_graphics ? "vertex" : "compute");
  }
  if (pipeline.is_graphics && shaders.size() == 1) {
    shaders.push_back({add_idle_fragment_shader(), ShaderStage::fragment});
  }
}

void AmberParser::finish_pipeline(Pipeline& pipeline) {
  complete_stages(pipeline);
  // Amber gives attachments to a compute pipeline too, which is one way to size its images.
  const auto declared = buffers_.indices.find(kDefaultFramebuffer);
  const bool awaits_size =
      declared != buffers_.indices.end() && script_.buffers[declared->second].bytes.empty();
  if (pipeline.color_attachments.empty() && (pipeline.is_graphics || awaits_size)) {
    pipeline.color_attachments.push_back({0, default_framebuffer()});
  }
  for (const ColorAttachment& attachment : pipeline.color_attachments) {
    size_attachment(pipeline, attachment.buffer, attachment.level);
  }
  if (pipeline.depth_attachment) size_attachment(pipeline, *pipeline.depth_attachment, 0);
}

}  // namespace nirvana::script
