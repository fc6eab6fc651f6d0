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
#include "driver/pipeline_cache.h"
#include "nirvana/pass.h"
#include "nirvana/vulkan.h"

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

bool is_optimized(const VkComputePipelineCreateInfo& info) {
  return !(info.flags & VK_PIPELINE_CREATE_DISABLE_OPTIMIZATION_BIT);
}

OwnedShader translate(const VkComputePipelineCreateInfo& info) {
  const std::vector<uint32_t>& words = info.stage.module->words;
  nirvana_shader* translated = nullptr;
  call(nirvana_vk_translate, &info.stage, words.data(), words.size(), nullptr, &translated);
  OwnedShader shader(translated, nirvana_shader_free);
  if (is_optimized(info)) call(nirvana_run_passes, shader.get(), "optimize");
  return shader;
}

CacheKey key_of(const VkComputePipelineCreateInfo& info) {
  const VkPipelineShaderStageCreateInfo& stage = info.stage;
  const auto* subgroups = find_in_chain<const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo>(
      stage.pNext, VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO);
  CacheKey key;
  key.add_bytes(stage.module->words.data(), stage.module->words.size() * sizeof(uint32_t));
  key.add_bytes(stage.pName, std::strlen(stage.pName));
  key.add_number(is_optimized(info));
  key.add_number(subgroups ? subgroups->requiredSubgroupSize : 0);
  if (const VkSpecializationInfo* constants = stage.pSpecializationInfo) {
    key.add_bytes(constants->pMapEntries,
                  constants->mapEntryCount * sizeof(VkSpecializationMapEntry));
    key.add_bytes(constants->pData, constants->dataSize);
  }
  return key;
}

/// A damaged shader in the cache is made again.
OwnedShader translate_through(VkPipelineCache cache, const VkComputePipelineCreateInfo& info,
                              bool& is_hit) {
  const CacheKey key = key_of(info);
  const std::optional<std::string> stored = cache->find(key);
  nirvana_shader* loaded = nullptr;
  is_hit = stored &&
           nirvana_deserialize(stored->data(), stored->size(), &loaded, nullptr) == NIRVANA_SUCCESS;
  if (is_hit) return {loaded, nirvana_shader_free};

  OwnedShader shader = translate(info);
  void* data = nullptr;
  size_t size = 0;
  call(nirvana_serialize, shader.get(), &data, &size);
  const std::unique_ptr<void, decltype(&nirvana_free)> owner(data, nirvana_free);
  cache->store(key, {static_cast<const char*>(data), size});
  return shader;
}

/// Gives each binding that the shader uses the next free part of one table.
std::vector<VkPipeline_T::Range> apply_layout(nirvana_shader* shader, VkPipelineLayout layout) {
  std::vector<VkPipeline_T::Range> ranges;
  auto place = [&](uint32_t set, uint32_t number, uint32_t& first) {
    const bool has_set = set < std::min<size_t>(layout->sets.size(), kMaxBoundSets);
    const SetLayout::Binding* binding = has_set ? layout->sets[set]->find(number) : nullptr;
    if (!binding) return false;
    first = ranges.empty() ? 0 : ranges.back().first + ranges.back().count;
    ranges.push_back({{set, number}, first, binding->count});
    return true;
  };
  const nirvana_vk_find_binding find = [](void* data, uint32_t set, uint32_t number,
                                          uint32_t* first) {
    return (*static_cast<decltype(place)*>(data))(set, number, *first);
  };
  call(nirvana_vk_apply_layout, shader, find, &place);
  return ranges;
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

void give_feedback(const VkComputePipelineCreateInfo& info, bool is_hit,
                   std::chrono::nanoseconds duration) {
  const auto* asked = find_in_chain<const VkPipelineCreationFeedbackCreateInfo>(
      info.pNext, VK_STRUCTURE_TYPE_PIPELINE_CREATION_FEEDBACK_CREATE_INFO);
  if (!asked) return;
  VkPipelineCreationFeedback feedback = {VK_PIPELINE_CREATION_FEEDBACK_VALID_BIT,
                                         static_cast<uint64_t>(duration.count())};
  if (is_hit) feedback.flags |= VK_PIPELINE_CREATION_FEEDBACK_APPLICATION_PIPELINE_CACHE_HIT_BIT;
  *asked->pPipelineCreationFeedback = feedback;
  std::fill_n(asked->pPipelineStageCreationFeedbacks, asked->pipelineStageCreationFeedbackCount,
              feedback);
}

VkPipeline compile(VkPipelineCache cache, const VkComputePipelineCreateInfo& info) {
  const auto start = std::chrono::steady_clock::now();
  bool is_hit = false;
  const OwnedShader shader = cache ? translate_through(cache, info, is_hit) : translate(info);
  std::vector<VkPipeline_T::Range> ranges = apply_layout(shader.get(), info.layout);
  lower_multisampling(shader_of(shader.get()));
  auto* pipeline = new VkPipeline_T{exec::Program(shader_of(shader.get())), std::move(ranges)};
  give_feedback(info, is_hit, std::chrono::steady_clock::now() - start);
  return pipeline;
}

VkResult create_pipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                          const VkComputePipelineCreateInfo* infos,
                          const VkAllocationCallbacks* /*allocator*/, VkPipeline* pipelines) {
  VkResult result = VK_SUCCESS;
  std::fill_n(pipelines, count, nullptr);
  for (uint32_t i = 0; i < count; ++i) {
    try {
      pipelines[i] = compile(cache, infos[i]);
    } catch (const std::bad_alloc&) {
      result = VK_ERROR_OUT_OF_HOST_MEMORY;
    } catch (const std::exception& error) {
      device->instance->report_error(error.what());
      result = VK_ERROR_UNKNOWN;
    }
  }
  return result;
}

}  // namespace

EntryPoints pipeline_entry_points() {
  static const EntryPoint kTable[] = {
      NIRVANA_COMMAND(vkCreateShaderModule, create),
      NIRVANA_COMMAND(vkDestroyShaderModule, destroy),
      NIRVANA_COMMAND(vkCreateComputePipelines, create_pipelines),
      NIRVANA_COMMAND(vkDestroyPipeline, destroy),
  };
  return kTable;
}

}  // namespace nirvana::driver
