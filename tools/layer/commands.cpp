// The commands through which an application hands SPIR-V to its driver.
#include <algorithm>
#include <list>
#include <new>
#include <span>
#include <utility>
#include <vector>

#include "layer/device.h"
#include "layer/rewriter.h"

namespace nirvana::layer {
namespace {

/// No exception may cross into the application.
template <typename Body>
VkResult without_exceptions(Body body) {
  try {
    return body();
  } catch (const std::bad_alloc&) {
    return VK_ERROR_OUT_OF_HOST_MEMORY;
  }
}

/// Calls `use` with the same request for the rewritten code.
template <typename Use>
VkResult with_rewritten(VkShaderModuleCreateInfo info, Use use) {
  return without_exceptions([&] {
    const std::vector<uint32_t> code = rewrite_module(info.pCode, info.codeSize);
    if (!code.empty()) {
      info.pCode = code.data();
      info.codeSize = std::span(code).size_bytes();
    }
    return use(info);
  });
}

VKAPI_ATTR VkResult VKAPI_CALL create_shader_module(VkDevice device,
                                                    const VkShaderModuleCreateInfo* given,
                                                    const VkAllocationCallbacks* allocator,
                                                    VkShaderModule* module) {
  return with_rewritten(*given, [&](const VkShaderModuleCreateInfo& info) {
    return next_commands(device).create_shader_module(device, &info, allocator, module);
  });
}

/// The identifier must be that of the module which the same request would create.
VKAPI_ATTR void VKAPI_CALL get_create_info_identifier(VkDevice device,
                                                      const VkShaderModuleCreateInfo* given,
                                                      VkShaderModuleIdentifierEXT* identifier) {
  identifier->identifierSize = 0;
  with_rewritten(*given, [&](const VkShaderModuleCreateInfo& info) {
    next_commands(device).get_create_info_identifier(device, &info, identifier);
    return VK_SUCCESS;
  });
}

/// Copies of pipelines' requests, in which a stage that gives its code inline has a module instead.
/// The application's chain of structures can't be edited, and a stage's module takes precedence
/// over the code in its chain (Vulkan, VkPipelineShaderStageCreateInfo).
template <typename Info>
class PipelineRequests {
 public:
  explicit PipelineRequests(VkDevice device) : device_(device) {}
  PipelineRequests(const PipelineRequests&) = delete;
  PipelineRequests& operator=(const PipelineRequests&) = delete;
  ~PipelineRequests() {
    for (const VkShaderModule module : modules_) {
      next_commands(device_).destroy_shader_module(device_, module, nullptr);
    }
  }

  /// Returns the requests to pass on.
  const Info* rewrite(std::span<const Info> given) {
    infos_.assign(given.begin(), given.end());
    for (Info& info : infos_) {
      for (VkPipelineShaderStageCreateInfo& stage : own_stages(info)) make_module(stage);
    }
    return modules_.empty() ? given.data() : infos_.data();
  }

 private:
  std::span<VkPipelineShaderStageCreateInfo> own_stages(Info& info) {
    if constexpr (requires { info.stage; }) {
      return {&info.stage, 1};
    } else {
      auto& stages = stages_.emplace_back(info.pStages, info.pStages + info.stageCount);
      info.pStages = stages.data();
      return stages;
    }
  }

  void make_module(VkPipelineShaderStageCreateInfo& stage) {
    if (stage.module != VK_NULL_HANDLE) return;
    const auto* link = static_cast<const VkBaseInStructure*>(stage.pNext);
    while (link && link->sType != VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO) link = link->pNext;
    if (!link) return;
    VkShaderModuleCreateInfo info = *reinterpret_cast<const VkShaderModuleCreateInfo*>(link);
    info.pNext = nullptr;
    VkShaderModule& module = modules_.emplace_back();
    if (create_shader_module(device_, &info, nullptr, &module) == VK_SUCCESS) {
      stage.module = module;
    } else {
      modules_.pop_back();
    }
  }

  VkDevice device_;
  std::vector<Info> infos_;
  std::list<std::vector<VkPipelineShaderStageCreateInfo>> stages_;
  std::vector<VkShaderModule> modules_;
};

template <typename Info, auto kCreate>
VKAPI_ATTR VkResult VKAPI_CALL create_pipelines(VkDevice device, VkPipelineCache cache,
                                                uint32_t count, const Info* given,
                                                const VkAllocationCallbacks* allocator,
                                                VkPipeline* pipelines) {
  std::fill_n(pipelines, count, VkPipeline{});
  return without_exceptions([&] {
    PipelineRequests<Info> requests(device);
    return (next_commands(device).*kCreate)(device, cache, count, requests.rewrite({given, count}),
                                            allocator, pipelines);
  });
}

VKAPI_ATTR VkResult VKAPI_CALL create_ray_tracing_pipelines(
    VkDevice device, VkDeferredOperationKHR deferred, VkPipelineCache cache, uint32_t count,
    const VkRayTracingPipelineCreateInfoKHR* given, const VkAllocationCallbacks* allocator,
    VkPipeline* pipelines) {
  std::fill_n(pipelines, count, VkPipeline{});
  return without_exceptions([&] {
    PipelineRequests<VkRayTracingPipelineCreateInfoKHR> requests(device);
    const VkRayTracingPipelineCreateInfoKHR* infos = requests.rewrite({given, count});
    // Copies don't outlive this call, so the work on them can't be deferred.
    const bool must_finish = infos != given && deferred != VK_NULL_HANDLE;
    const VkResult result = next_commands(device).create_ray_tracing_pipelines(
        device, must_finish ? VK_NULL_HANDLE : deferred, cache, count, infos, allocator, pipelines);
    return must_finish && result == VK_SUCCESS ? VK_OPERATION_NOT_DEFERRED_KHR : result;
  });
}

VKAPI_ATTR VkResult VKAPI_CALL create_shaders(VkDevice device, uint32_t count,
                                              const ShaderCreateInfo* given,
                                              const VkAllocationCallbacks* allocator,
                                              void* shaders) {
  return without_exceptions([&] {
    std::vector<ShaderCreateInfo> infos(given, given + count);
    std::list<std::vector<uint32_t>> modules;
    for (ShaderCreateInfo& info : infos) {
      if (info.code_type != kShaderCodeTypeSpirv) continue;
      const std::span code = modules.emplace_back(rewrite_module(info.code, info.code_size));
      if (code.empty()) continue;
      info.code = code.data();
      info.code_size = code.size_bytes();
    }
    return next_commands(device).create_shaders(device, count, infos.data(), allocator, shaders);
  });
}

}  // namespace

PFN_vkVoidFunction find_rewriting_command(std::string_view name) {
  const auto erased = [](auto* command) { return reinterpret_cast<PFN_vkVoidFunction>(command); };
  if (name == "vkCreateShaderModule") return erased(create_shader_module);
  if (name == "vkGetShaderModuleCreateInfoIdentifierEXT") return erased(get_create_info_identifier);
  if (name == "vkCreateShadersEXT") return erased(create_shaders);
  if (name == "vkCreateRayTracingPipelinesKHR") return erased(create_ray_tracing_pipelines);
  if (name == "vkCreateComputePipelines") {
    return erased(
        create_pipelines<VkComputePipelineCreateInfo, &NextCommands::create_compute_pipelines>);
  }
  if (name == "vkCreateGraphicsPipelines") {
    return erased(
        create_pipelines<VkGraphicsPipelineCreateInfo, &NextCommands::create_graphics_pipelines>);
  }
  return nullptr;
}

}  // namespace nirvana::layer
