// The part of VK_EXT_shader_object that the layer needs. Debian 12's headers predate the extension.
#pragma once

#include <vulkan/vulkan_core.h>

namespace nirvana::layer {

inline constexpr uint32_t kShaderCodeTypeSpirv = 1;

/// VkShaderCreateInfoEXT.
struct ShaderCreateInfo {
  VkStructureType type;
  const void* next;
  VkFlags flags;
  VkShaderStageFlagBits stage;
  VkShaderStageFlags next_stage;
  uint32_t code_type;
  size_t code_size;
  const void* code;
  const char* name;
  uint32_t set_layout_count;
  const VkDescriptorSetLayout* set_layouts;
  uint32_t push_constant_range_count;
  const VkPushConstantRange* push_constant_ranges;
  const VkSpecializationInfo* specialization;
};

/// vkCreateShadersEXT. The layer only passes the handles on.
using CreateShaders = VkResult(VKAPI_PTR*)(VkDevice device, uint32_t count,
                                           const ShaderCreateInfo* infos,
                                           const VkAllocationCallbacks* allocator, void* shaders);

}  // namespace nirvana::layer
