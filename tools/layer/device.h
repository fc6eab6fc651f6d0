// What the layer keeps for each device: the next layer's commands.
#pragma once

#include <string_view>

#include <vulkan/vulkan_core.h>

#include "layer/shader_object.h"

namespace nirvana::layer {

/// A command is null if the device lacks its extension.
struct NextCommands {
  PFN_vkGetDeviceProcAddr get_device_proc_addr;
  PFN_vkDestroyDevice destroy_device;
  PFN_vkCreateShaderModule create_shader_module;
  PFN_vkDestroyShaderModule destroy_shader_module;
  PFN_vkGetShaderModuleCreateInfoIdentifierEXT get_create_info_identifier;
  PFN_vkCreateComputePipelines create_compute_pipelines;
  PFN_vkCreateGraphicsPipelines create_graphics_pipelines;
  PFN_vkCreateRayTracingPipelinesKHR create_ray_tracing_pipelines;
  CreateShaders create_shaders;
};

const NextCommands& next_commands(VkDevice device);

/// Returns the layer's own form of a command that takes SPIR-V, or null for any other name.
PFN_vkVoidFunction find_rewriting_command(std::string_view name);

}  // namespace nirvana::layer
