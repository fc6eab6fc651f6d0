#include "driver/workloads.h"

#include <map>

#include "nir-run/runner.h"
#include "nir-run/script_file.h"
#include "nirvana/reflect.h"
#include "random/program.h"
#include "util/error.h"

namespace nirvana::client {
namespace {

/// What a script leaves to its shader: the type of a descriptor, and the shape of an image.
struct Declaration {
  VkDescriptorType type;
  std::string glsl_type;
};

using Declarations = std::map<std::pair<uint32_t, uint32_t>, Declaration>;

Declarations declarations_in(const Stage& stage) {
  nirvana_options* options = nullptr;
  nirvana_shader* shader = nullptr;
  nirvana_reflection* reflection = nullptr;
  nirvana_options_create(&options);
  nirvana_options_set_stage(options, NIRVANA_STAGE_COMPUTE);
  nirvana_options_set_entry_point(options, stage.entry_point.c_str());
  nirvana_translate(stage.spirv.data(), stage.spirv.size(), options, &shader, nullptr);
  nirvana_reflect(shader, &reflection, nullptr);
  Declarations found;
  for (size_t i = 0; reflection && nirvana_reflection_binding(reflection, i); ++i) {
    const nirvana_resource& resource = *nirvana_reflection_binding(reflection, i);
    // These kinds have the numbers of Vulkan's types. An image may share a sampler's binding.
    Declaration& known = found[{resource.set, resource.binding}];
    if (known.type == VK_DESCRIPTOR_TYPE_SAMPLER)
      known = {VkDescriptorType(resource.kind), resource.type};
  }
  nirvana_reflection_free(reflection);
  nirvana_shader_free(shader);
  nirvana_options_free(options);
  return found;
}

VkImageViewType view_type_of(const Declaration& declaration) {
  const auto says = [&](const char* word) {
    return declaration.glsl_type.find(word) != std::string::npos;
  };
  if (says("3D")) return VK_IMAGE_VIEW_TYPE_3D;
  if (says("1D")) return says("Array") ? VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK_IMAGE_VIEW_TYPE_1D;
  if (says("Cube")) return says("Array") ? VK_IMAGE_VIEW_TYPE_CUBE_ARRAY : VK_IMAGE_VIEW_TYPE_CUBE;
  return says("Array") ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
}

VkImageType image_type_of(VkImageViewType view) {
  if (view == VK_IMAGE_VIEW_TYPE_1D || view == VK_IMAGE_VIEW_TYPE_1D_ARRAY) return VK_IMAGE_TYPE_1D;
  return view == VK_IMAGE_VIEW_TYPE_3D ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D;
}

/// A pipeline of a script, with its own copies of what it binds. Each dispatch brings the script's
/// data to the device and back.
class ScriptPipeline {
 public:
  ScriptPipeline(Client& client, script::Script& script, const script::Pipeline& pipeline,
                 Stage stage)
      : client_(client), script_(script), source_(pipeline) {
    std::vector<VkSpecializationMapEntry> entries;
    Words values;
    for (const auto& [id, bits] : pipeline.shaders[0].specializations) {
      entries.push_back({id, static_cast<uint32_t>(values.size() * 4), 4});
      values.push_back(static_cast<uint32_t>(bits));
    }
    const VkSpecializationInfo constants = {static_cast<uint32_t>(entries.size()), entries.data(),
                                            values.size() * 4, values.data()};
    stage.specialization = &constants;

    const Declarations declarations = declarations_in(stage);
    std::vector<Binding> bindings;
    for (const script::Binding& binding : pipeline.bindings) {
      const auto found = declarations.find({binding.set, binding.binding});
      if (found == declarations.end()) continue;
      bindings.push_back({binding.set, binding.binding, found->second.type});
      for (const auto& descriptor : binding.descriptors)
        add(bindings.back(), descriptor, found->second);
    }
    interface_ = client.make_interface(bindings);
    pipeline_ = client.make_pipeline(stage, interface_);
  }

  void dispatch(const std::array<uint32_t, 3>& groups) {
    for (const auto& [index, buffer] : buffers_) {
      std::copy_n(script_.buffers[index].bytes.begin(), buffer.bytes.size(), buffer.bytes.begin());
    }
    client_.run([&](VkCommandBuffer commands) {
      for (const auto& [index, image] : images_) {
        change_layout(commands, image.handle, VK_IMAGE_LAYOUT_UNDEFINED, kTarget, image.aspect);
        vkCmdCopyBufferToImage(commands, buffers_[index].handle, image.handle, kTarget,
                               image.levels.size(), image.levels.data());
        change_layout(commands, image.handle, kTarget, kGeneral, image.aspect);
      }
      bind(commands, pipeline_, interface_);
      if (source_.push_constants) {
        push(commands, interface_, script_.buffers[*source_.push_constants].bytes);
      }
      vkCmdDispatch(commands, groups[0], groups[1], groups[2]);
      for (const auto& [index, image] : images_) {
        change_layout(commands, image.handle, kGeneral, kSource, image.aspect);
        vkCmdCopyImageToBuffer(commands, image.handle, kSource, buffers_[index].handle,
                               image.levels.size(), image.levels.data());
      }
    });
    for (const auto& [index, buffer] : buffers_) {
      script_.buffers[index].bytes.assign(buffer.bytes.begin(), buffer.bytes.end());
    }
  }

 private:
  struct Image {
    VkImage handle = nullptr;
    VkImageAspectFlags aspect = 0;
    std::vector<VkBufferImageCopy> levels;
  };

  void add(Binding& binding, const script::Descriptor& descriptor, const Declaration& declaration) {
    VkSampler sampler =
        descriptor.sampler ? make_sampler(script_.samplers[*descriptor.sampler].state) : nullptr;
    if (!descriptor.buffer) return binding.images.push_back({sampler});

    const script::Buffer& data = script_.buffers[*descriptor.buffer];
    Buffer& buffer = buffers_[*descriptor.buffer];
    if (!buffer.handle) buffer = client_.make_buffer(data.bytes);
    const VkDeviceSize range = descriptor.range.value_or(VK_WHOLE_SIZE);
    if (descriptor.kind == script::DescriptorKind::buffer) {
      binding.buffers.push_back({buffer.handle, descriptor.offset, range});
    } else if (descriptor.kind == script::DescriptorKind::texel_buffer) {
      binding.views.push_back(
          client_.make(vkCreateBufferView, vkDestroyBufferView,
                       {VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO, nullptr, 0, buffer.handle,
                        VkFormat(data.type.format->vulkan_number), descriptor.offset, range}));
    } else {
      if (sampler) binding.type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
      binding.images.push_back(
          {sampler, make_view(descriptor, view_type_of(declaration)), kGeneral});
    }
  }

  VkImageView make_view(const script::Descriptor& descriptor, VkImageViewType type) {
    const exec::ImageView texels = script_.buffers[*descriptor.buffer].image();
    Image& image = images_[*descriptor.buffer];
    if (!image.handle) image = make_image(texels, type);
    return client_.make_view(
        {.image = image.handle,
         .viewType = type,
         .format = VkFormat(texels.format->vulkan_number),
         .subresourceRange = {image.aspect, descriptor.base_level, VK_REMAINING_MIP_LEVELS, 0,
                              VK_REMAINING_ARRAY_LAYERS}});
  }

  Image make_image(const exec::ImageView& texels, VkImageViewType view) {
    const auto format = VkFormat(texels.format->vulkan_number);
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(client_.physical_device, format, &properties);
    VkImageCreateInfo info = {.imageType = image_type_of(view),
                              .format = format,
                              .extent = {texels.width, texels.height, texels.depth},
                              .mipLevels = texels.levels,
                              .arrayLayers = texels.layers,
                              .usage = VK_IMAGE_USAGE_SAMPLED_BIT};
    if (properties.optimalTilingFeatures & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT) {
      info.usage |= VK_IMAGE_USAGE_STORAGE_BIT;
    }
    if (view == VK_IMAGE_VIEW_TYPE_CUBE || view == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY) {
      info.flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
    }
    Image image = {client_.make_image(info), aspect_of(format)};
    for (uint32_t level = 0; level < texels.levels; ++level) {
      const auto [columns, rows, slices] = texels.extent(level);
      image.levels.push_back({.bufferOffset = texels.level_offset(level),
                              .imageSubresource = {image.aspect, level, 0, texels.layers},
                              .imageExtent = {columns, rows, slices}});
    }
    return image;
  }

  VkSampler make_sampler(const exec::Sampler& state) {
    const auto [u, v, w] = state.address_modes;
    return client_.make(vkCreateSampler, vkDestroySampler,
                        {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                         .magFilter = VkFilter(state.mag_filter),
                         .minFilter = VkFilter(state.min_filter),
                         .mipmapMode = VkSamplerMipmapMode(state.mipmap_filter),
                         .addressModeU = VkSamplerAddressMode(u),
                         .addressModeV = VkSamplerAddressMode(v),
                         .addressModeW = VkSamplerAddressMode(w),
                         .mipLodBias = state.lod_bias,
                         .compareEnable = state.compare_op != exec::CompareOp::never,
                         .compareOp = VkCompareOp(state.compare_op),
                         .minLod = state.min_lod,
                         .maxLod = state.unnormalized_coordinates ? 0 : state.max_lod,
                         .borderColor = VkBorderColor(2 * static_cast<int>(state.border_color)),
                         .unnormalizedCoordinates = state.unnormalized_coordinates});
  }

  Client& client_;
  script::Script& script_;
  const script::Pipeline& source_;
  /// By their index in the script. An image has a buffer too.
  std::map<size_t, Buffer> buffers_;
  std::map<size_t, Image> images_;
  Interface interface_;
  VkPipeline pipeline_ = nullptr;
};

}  // namespace

std::string run_script(Client& client, const std::string& path, const std::string& target) {
  script::Script script = script::load_script(path);
  script::SpirvSource source;
  std::vector<ScriptPipeline> pipelines;
  for (const script::Pipeline& pipeline : script.pipelines) {
    if (pipeline.is_graphics) fail(ErrorKind::unsupported, "a graphics pipeline");
    const script::AttachedShader& attached = pipeline.shaders[0];
    pipelines.emplace_back(
        client, script, pipeline,
        Stage{.spirv = source.words(script.shaders[attached.shader], attached, target),
              .entry_point = attached.entry_point,
              .subgroup_size = attached.subgroup_size.value_or(0)});
  }
  script::Settings settings;
  settings.target = target;
  settings.dispatch_elsewhere = [&](const script::Dispatch& dispatch) {
    pipelines[dispatch.pipeline].dispatch(dispatch.workgroups);
  };
  std::string differences;
  for (const std::string& line : script::run_script(script, settings, source))
    differences += line + '\n';
  client.release();
  return differences;
}

std::string run_random_program(Client& client, uint64_t seed) {
  const random::Program program = random::random_shader(seed);
  std::vector<Buffer> buffers;
  std::vector<Binding> bindings;
  for (const random::Buffer& buffer : program.buffers) {
    buffers.push_back(client.make_buffer(buffer.initial));
    bindings.push_back(
        {0,
         static_cast<uint32_t>(bindings.size()),
         buffer.is_uniform ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
         {buffers.back().whole()}});
  }
  const Interface interface = client.make_interface(bindings);
  VkPipeline pipeline = client.make_pipeline({program.spirv}, interface);
  client.run([&](VkCommandBuffer commands) {
    bind(commands, pipeline, interface);
    push(commands, interface, std::as_bytes(std::span(program.push_constants)));
    vkCmdDispatch(commands, random::Program::kWorkgroupCount, 1, 1);
  });

  std::string differences;
  for (size_t i = 0; i < buffers.size(); ++i) {
    const Words& expected = program.buffers[i].expected;
    const auto [right, found] =
        std::mismatch(expected.begin(), expected.end(), buffers[i].words().begin());
    if (right == expected.end()) continue;
    differences += format("word {} of binding {} is {:#x}, and should be {:#x}\n",
                          right - expected.begin(), i, *found, *right);
  }
  client.release();
  return differences;
}

Words compile_glsl(const std::string& source, script::ShaderStage stage) {
  return script::SpirvSource().words({.source = "#version 450\n" + source}, {.stage = stage},
                                     "vulkan1.1");
}

}  // namespace nirvana::client
