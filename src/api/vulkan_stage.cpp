// From a pipeline's shader stage to translation options.

#include <bit>
#include <cstring>

#include "api/handles.h"
#include "nirvana/vulkan.h"
#include "util/error.h"

namespace nirvana::api {
namespace {

template <typename T>
const T* find_in_chain(const void* chain, VkStructureType type) {
  const auto* link = static_cast<const VkBaseInStructure*>(chain);
  while (link && link->sType != type) link = link->pNext;
  return reinterpret_cast<const T*>(link);
}

Stage stage_of(VkShaderStageFlagBits stage) {
  switch (stage) {
    case VK_SHADER_STAGE_VERTEX_BIT: return Stage::vertex;
    case VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT: return Stage::tess_ctrl;
    case VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT: return Stage::tess_eval;
    case VK_SHADER_STAGE_GEOMETRY_BIT: return Stage::geometry;
    case VK_SHADER_STAGE_FRAGMENT_BIT: return Stage::fragment;
    case VK_SHADER_STAGE_COMPUTE_BIT: return Stage::compute;
    case VK_SHADER_STAGE_TASK_BIT_EXT: return Stage::task;
    case VK_SHADER_STAGE_MESH_BIT_EXT: return Stage::mesh;
    case VK_SHADER_STAGE_RAYGEN_BIT_KHR: return Stage::raygen;
    case VK_SHADER_STAGE_ANY_HIT_BIT_KHR: return Stage::any_hit;
    case VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR: return Stage::closest_hit;
    case VK_SHADER_STAGE_MISS_BIT_KHR: return Stage::miss;
    case VK_SHADER_STAGE_INTERSECTION_BIT_KHR: return Stage::intersection;
    case VK_SHADER_STAGE_CALLABLE_BIT_KHR: return Stage::callable;
    default: fail(ErrorKind::unsupported, "the shader stage {:#x}", static_cast<uint32_t>(stage));
  }
}

void specialize(nirvana_options& options, const VkSpecializationInfo& info) {
  require_argument(info.pMapEntries || info.mapEntryCount == 0, "pMapEntries is NULL");
  require_argument(info.pData || info.dataSize == 0, "the specialization's pData is NULL");
  for (const VkSpecializationMapEntry& entry : std::span(info.pMapEntries, info.mapEntryCount)) {
    if (entry.offset > info.dataSize || entry.size > info.dataSize - entry.offset) {
      fail(ErrorKind::invalid, "specialization constant {} lies outside the {} bytes of data",
           entry.constantID, info.dataSize);
    }
    // No constant has such a size, and an entry that names no constant may have any.
    if (entry.size == 0 || entry.size > sizeof(uint64_t)) continue;
    uint64_t bits = 0;
    std::memcpy(&bits, static_cast<const char*>(info.pData) + entry.offset, entry.size);
    options.specializations.push_back({entry.constantID, bits});
  }
}

void add_stage(nirvana_options& options, const VkPipelineShaderStageCreateInfo& stage) {
  require_argument(stage.pName != nullptr, "the stage's pName is NULL");
  options.translation.stage = stage_of(stage.stage);
  options.entry = stage.pName;
  if (stage.pSpecializationInfo) specialize(options, *stage.pSpecializationInfo);
  if (const auto* required = find_in_chain<VkPipelineShaderStageRequiredSubgroupSizeCreateInfo>(
          stage.pNext,
          VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO)) {
    require_argument(std::has_single_bit(required->requiredSubgroupSize),
                     "the required subgroup size is no power of two");
    options.subgroup_size = required->requiredSubgroupSize;
  }
}

std::span<const uint32_t> chained_code(const VkPipelineShaderStageCreateInfo& stage) {
  const auto* module = find_in_chain<VkShaderModuleCreateInfo>(
      stage.pNext, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
  require_argument(module && module->pCode, "the words are NULL, and the stage's chain has none");
  require_argument(module->codeSize % sizeof(uint32_t) == 0, "codeSize is no multiple of 4");
  return {module->pCode, module->codeSize / sizeof(uint32_t)};
}

}  // namespace
}  // namespace nirvana::api

nirvana_status nirvana_vk_translate(const VkPipelineShaderStageCreateInfo* stage,
                                    const uint32_t* words, size_t word_count,
                                    const nirvana_options* options, nirvana_shader** shader,
                                    nirvana_error** error) {
  namespace api = nirvana::api;
  return api::produce(shader, error, [&] {
    api::require_argument(stage != nullptr, "the stage is NULL");
    nirvana_options merged = options ? *options : nirvana_options();
    api::add_stage(merged, *stage);
    return api::translate(words ? std::span(words, word_count) : api::chained_code(*stage), merged);
  });
}
