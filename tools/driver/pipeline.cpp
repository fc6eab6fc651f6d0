// From SPIR-V to a program that runs: all of the driver's use of Nirvana's API is here.
#include "driver/pipeline.h"

#include <chrono>
#include <cstring>
#include <stdexcept>

#include "driver/capabilities.h"
#include "driver/descriptors.h"
#include "driver/device.h"
#include "driver/entry_points.h"
#include "driver/instance.h"
#include "driver/later.h"
#include "driver/pipeline_cache.h"
#include "nirvana/pass.h"
#include "nirvana/vulkan.h"
#include "util/error.h"

struct VkShaderModule_T {
  explicit VkShaderModule_T(const VkShaderModuleCreateInfo& info)
      : words(info.pCode, info.pCode + info.codeSize / sizeof(uint32_t)) {}

  std::vector<uint32_t> words;
};

namespace nirvana::driver {
namespace {

using OwnedShader = std::unique_ptr<nirvana_shader, decltype(&nirvana_shader_free)>;

/// Calls a function of the C API, and throws its error.
template <typename Function, typename... Arguments>
void call(Function function, Arguments... arguments) {
  nirvana_error* error = nullptr;
  const nirvana_status status = function(arguments..., &error);
  const std::unique_ptr<nirvana_error, decltype(&nirvana_error_free)> owner(error,
                                                                            nirvana_error_free);
  if (status == NIRVANA_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
  if (status != NIRVANA_SUCCESS) throw std::runtime_error(nirvana_error_message(error));
}

template <typename Info>
VkFlags64 flags_of(const Info& info) {
  const auto* wide =
      find_in_chain<const later::PipelineFlags>(info.pNext, later::PipelineFlags::kType);
  return wide ? wide->flags : info.flags;
}

/// All that a stage's NIR is made from.
struct Request {
  Request(const VkPipelineShaderStageCreateInfo& info, VkFlags64 pipeline_flags)
      : stage(info), flags(pipeline_flags) {
    if (stage.module) {
      words = stage.module->words;
    } else if (const auto* chained = find_in_chain<const VkShaderModuleCreateInfo>(
                   stage.pNext, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO)) {
      words = {chained->pCode, chained->codeSize / sizeof(uint32_t)};
    }
  }

  bool has(VkFlags64 flag) const { return (flags & flag) != 0; }

  const VkPipelineShaderStageCreateInfo& stage;
  VkFlags64 flags;
  std::span<const uint32_t> words;
};

OwnedShader translate(const Request& request) {
  nirvana_options* created = nullptr;
  if (nirvana_options_create(&created) != NIRVANA_SUCCESS) throw std::bad_alloc();
  const std::unique_ptr<nirvana_options, decltype(&nirvana_options_free)> options(
      created, nirvana_options_free);
  if (request.has(later::kPipeline64BitIndexing)) {
    nirvana_options_set_switch(options.get(), NIRVANA_BUFFER_DEREFS, true);
    nirvana_options_set_address_formats(options.get(), NIRVANA_ADDRESS_INDEX_OFFSET32,
                                        NIRVANA_ADDRESS_GLOBAL64);
  }
  nirvana_shader* translated = nullptr;
  call(nirvana_vk_translate, &request.stage, request.words.data(), request.words.size(),
       options.get(), &translated);
  OwnedShader shader(translated, nirvana_shader_free);
  if (!request.has(VK_PIPELINE_CREATE_DISABLE_OPTIMIZATION_BIT)) {
    call(nirvana_run_passes, shader.get(), "optimize");
  }
  return shader;
}

CacheKey key_of(const Request& request) {
  const VkPipelineShaderStageCreateInfo& stage = request.stage;
  const auto* subgroups = find_in_chain<const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo>(
      stage.pNext, VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO);
  CacheKey key;
  key.add_bytes(device_properties().pipelineCacheUUID, VK_UUID_SIZE);
  key.add_bytes(request.words.data(), request.words.size_bytes());
  key.add_bytes(stage.pName, std::strlen(stage.pName));
  key.add_number(request.flags &
                 (VK_PIPELINE_CREATE_DISABLE_OPTIMIZATION_BIT | later::kPipeline64BitIndexing));
  key.add_number(stage.flags);
  key.add_number(subgroups ? subgroups->requiredSubgroupSize : 0);
  if (const VkSpecializationInfo* constants = stage.pSpecializationInfo) {
    key.add_bytes(constants->pMapEntries,
                  constants->mapEntryCount * sizeof(VkSpecializationMapEntry));
    key.add_bytes(constants->pData, constants->dataSize);
  }
  return key;
}

/// Null if the cache lacks the shader, or if it is damaged there.
OwnedShader load_shader(VkPipelineCache cache, const CacheKey& key) {
  nirvana_shader* loaded = nullptr;
  if (const std::optional<std::string> stored = cache->find(key)) {
    nirvana_deserialize(stored->data(), stored->size(), &loaded, nullptr);
  }
  return {loaded, nirvana_shader_free};
}

void store_shader(VkPipelineCache cache, const CacheKey& key, const nirvana_shader* shader) {
  void* data = nullptr;
  size_t size = 0;
  call(nirvana_serialize, shader, &data, &size);
  const std::unique_ptr<void, decltype(&nirvana_free)> owner(data, nirvana_free);
  cache->store(key, {static_cast<const char*>(data), size});
}

/// Gives each binding that the shader uses the next free part of one table.
void apply_layout(nirvana_shader* shader, VkPipelineLayout layout,
                  std::vector<VkPipeline_T::Range>& ranges) {
  auto place = [&](uint32_t set, uint32_t number, uint32_t& first) {
    const bool has_set = set < std::min<size_t>(layout->sets.size(), kMaxBoundSets);
    const SetLayout::Binding* binding = has_set ? layout->sets[set]->find(number) : nullptr;
    if (!binding) return false;
    first = ranges.empty() ? 0 : ranges.back().first + ranges.back().count;
    ranges.push_back({{set, number}, first, binding->is_inline ? 1 : binding->count});
    return true;
  };
  const nirvana_vk_find_binding find = [](void* data, uint32_t set, uint32_t number,
                                          uint32_t* first) {
    return (*static_cast<decltype(place)*>(data))(set, number, *first);
  };
  call(nirvana_vk_apply_layout, shader, find, &place);
}

/// A multisampled image is stored as a plain one: see VkImage_T.
void lower_multisampling(Shader& shader) {
  rewrite<Tex>(shader, [](Builder& b, Tex& tex) -> Rewrite {
    if (tex.info().dim != ImageDim::ms) return nullptr;
    if (tex.op() == TexOp::texture_samples) return b.imm(kSampleCount, tex.def()->bits());
    if (tex.op() == TexOp::txf_ms) tex.info().op = TexOp::txf;
    tex.info().dim = ImageDim::d2;
    tex.set(TexSrc::ms_index, nullptr);
    return Rewrite::changed();
  });
}

/// Gives each storage buffer whose pointers are 64-bit addresses its address: see VkPipeline_T.
bool lower_descriptor_addresses(Shader& shader) {
  return rewrite<Intrinsic>(shader, [](Builder& b, Intrinsic& intrinsic) -> Rewrite {
    if (intrinsic.op() != IntrinsicOp::load_vulkan_descriptor) return nullptr;
    Def* distance = b.imul_imm(b.u2u(intrinsic.src(0), 64), VkPipeline_T::kWindowBytes);
    return b.iadd_imm(distance, VkPipeline_T::kFirstWindow);
  });
}

/// The Vulkan specification has these rules under "Shader Stages" of "Pipelines".
uint32_t choose_subgroup_size(const ShaderInfo& info, VkPipelineShaderStageCreateFlags flags) {
  if (info.stage != Stage::compute) return exec::kDefaultSubgroupSize;
  const auto [x, y, z] = info.workgroup_size;
  uint32_t size = info.subgroup_size ? info.subgroup_size : exec::kDefaultSubgroupSize;
  if (!info.subgroup_size &&
      flags & VK_PIPELINE_SHADER_STAGE_CREATE_ALLOW_VARYING_SUBGROUP_SIZE_BIT) {
    // A workgroup takes whole subgroups, so a small one wastes fewer lanes in a narrow subgroup.
    while (size > exec::kMinSubgroupSize && uint64_t{x} * y * z <= size / 2) size /= 2;
  }
  if (flags & VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT && x % size != 0) {
    fail(ErrorKind::invalid, "a workgroup that is {} wide has no full subgroups of {}", x, size);
  }
  return size;
}

void give_feedback(const void* chain, VkPipelineCreationFeedback feedback) {
  const auto* asked = find_in_chain<const VkPipelineCreationFeedbackCreateInfo>(
      chain, VK_STRUCTURE_TYPE_PIPELINE_CREATION_FEEDBACK_CREATE_INFO);
  if (!asked) return;
  *asked->pPipelineCreationFeedback = feedback;
  std::fill_n(asked->pPipelineStageCreationFeedbacks, asked->pipelineStageCreationFeedbackCount,
              feedback);
}

/// Where a stage's NIR came from, from the best outcome to the worst.
enum class Origin : uint8_t { cache, compiler, nowhere };

/// Adds nothing if the shader is not in the cache and the application forbids compiling it.
Origin add_stage(VkPipeline_T& pipeline, VkPipelineCache cache, const Request& request,
                 VkPipelineLayout layout) {
  const CacheKey key = cache ? key_of(request) : CacheKey();
  OwnedShader shader = cache ? load_shader(cache, key) : OwnedShader(nullptr, nirvana_shader_free);
  const Origin origin = shader ? Origin::cache : Origin::compiler;
  if (!shader) {
    if (request.has(VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT))
      return Origin::nowhere;
    shader = translate(request);
    if (cache) store_shader(cache, key, shader.get());
  }

  apply_layout(shader.get(), layout, pipeline.ranges);
  Shader& nir = shader_of(shader.get());
  lower_multisampling(nir);
  pipeline.has_windows |= lower_descriptor_addresses(nir);
  const uint32_t subgroup_size = choose_subgroup_size(nir.info(), request.stage.flags);
  pipeline.programs.emplace_back(nir, exec::CompileOptions{.subgroup_size = subgroup_size});
  return origin;
}

Origin add_stages(VkPipeline_T& pipeline, VkPipelineCache cache,
                  const VkComputePipelineCreateInfo& info) {
  return add_stage(pipeline, cache, {info.stage, flags_of(info)}, info.layout);
}

Origin add_stages(VkPipeline_T& pipeline, VkPipelineCache cache,
                  const VkGraphicsPipelineCreateInfo& info) {
  const std::span stages(info.pStages, info.stageCount);
  Origin worst = Origin::cache;
  for (const auto kind : {VK_SHADER_STAGE_VERTEX_BIT, VK_SHADER_STAGE_FRAGMENT_BIT}) {
    const auto stage = std::ranges::find(stages, kind, &VkPipelineShaderStageCreateInfo::stage);
    if (stages.size() != 2 || stage == stages.end()) {
      fail(ErrorKind::unsupported, "a graphics pipeline of other stages than vertex and fragment");
    }
    worst = std::max(worst, add_stage(pipeline, cache, {*stage, flags_of(info)}, info.layout));
  }
  if (worst == Origin::nowhere || !pipeline.fixed.emplace(info).is_clockwise) return worst;
  for (const exec::InterfaceWord& input : pipeline.programs[1].inputs()) {
    if (input.builtin == BuiltIn::front_face) {
      fail(ErrorKind::unsupported, "clockwise front faces, where the shader reads FrontFacing");
    }
  }
  return worst;
}

template <typename Info>
VkResult create_pipeline(VkDevice device, VkPipelineCache cache, const Info& info,
                         VkPipeline& result) {
  try {
    const auto start = std::chrono::steady_clock::now();
    auto pipeline = std::make_unique<VkPipeline_T>();
    const Origin origin = add_stages(*pipeline, cache, info);
    if (origin == Origin::nowhere) return VK_PIPELINE_COMPILE_REQUIRED;
    const std::chrono::nanoseconds duration = std::chrono::steady_clock::now() - start;
    VkPipelineCreationFeedbackFlags outcome = VK_PIPELINE_CREATION_FEEDBACK_VALID_BIT;
    if (origin == Origin::cache)
      outcome |= VK_PIPELINE_CREATION_FEEDBACK_APPLICATION_PIPELINE_CACHE_HIT_BIT;
    give_feedback(info.pNext, {outcome, static_cast<uint64_t>(duration.count())});
    announce_object(device, result = pipeline.release());
    return VK_SUCCESS;
  } catch (const std::bad_alloc&) {
    return VK_ERROR_OUT_OF_HOST_MEMORY;
  } catch (const std::exception& error) {
    device->instance->report_error(error.what());
    return VK_ERROR_UNKNOWN;
  }
}

template <typename Info>
VkResult create_pipelines(VkDevice device, VkPipelineCache cache, uint32_t count, const Info* infos,
                          const VkAllocationCallbacks* /*allocator*/, VkPipeline* pipelines) {
  std::fill_n(pipelines, count, nullptr);
  // The feedback of a pipeline that is not made must say that it is not valid.
  for (const Info& info : std::span(infos, count)) give_feedback(info.pNext, {});
  VkResult worst = VK_SUCCESS;
  for (uint32_t i = 0; i < count; ++i) {
    const VkResult result = create_pipeline(device, cache, infos[i], pipelines[i]);
    if (result == VK_SUCCESS) continue;
    if (worst >= VK_SUCCESS) worst = result;
    if (flags_of(infos[i]) & VK_PIPELINE_CREATE_EARLY_RETURN_ON_FAILURE_BIT) break;
  }
  return worst;
}

}  // namespace

EntryPoints pipeline_entry_points() {
  static const EntryPoint kTable[] = {
      NIRVANA_COMMAND(vkCreateShaderModule, create),
      NIRVANA_COMMAND(vkDestroyShaderModule, destroy),
      NIRVANA_COMMAND(vkCreateComputePipelines, create_pipelines),
      NIRVANA_COMMAND(vkCreateGraphicsPipelines, create_pipelines),
      NIRVANA_COMMAND(vkDestroyPipeline, destroy),
  };
  return kTable;
}

}  // namespace nirvana::driver
