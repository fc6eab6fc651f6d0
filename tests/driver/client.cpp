#include "driver/client.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <list>
#include <stdexcept>
#include <utility>

namespace nirvana::client {
namespace {

struct Extension {
  const char* name;
  /// The type of its structure of features, unless it has none.
  VkStructureType features{};
};

constexpr Extension kExtensions[] = {
    {"VK_EXT_descriptor_indexing", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DESCRIPTOR_INDEXING_FEATURES},
    {"VK_EXT_inline_uniform_block",
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_INLINE_UNIFORM_BLOCK_FEATURES},
    {"VK_EXT_pipeline_creation_feedback"},
    {"VK_EXT_scalar_block_layout", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SCALAR_BLOCK_LAYOUT_FEATURES},
    {"VK_EXT_shader_atomic_float",
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT},
    {"VK_EXT_shader_subgroup_ballot"},
    {"VK_EXT_shader_subgroup_vote"},
    {"VK_EXT_subgroup_size_control",
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES},
    {"VK_KHR_16bit_storage", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_16BIT_STORAGE_FEATURES},
    {"VK_KHR_8bit_storage", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_8BIT_STORAGE_FEATURES},
    {"VK_KHR_buffer_device_address",
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES},
    {"VK_KHR_maintenance3"},
    {"VK_KHR_maintenance4", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_FEATURES},
    {"VK_KHR_sampler_mirror_clamp_to_edge"},
    {"VK_KHR_shader_atomic_int64", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_INT64_FEATURES},
    {"VK_KHR_shader_float16_int8", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES},
    {"VK_KHR_shader_float_controls"},
    {"VK_KHR_shader_integer_dot_product",
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_INTEGER_DOT_PRODUCT_FEATURES},
    {"VK_KHR_shader_non_semantic_info"},
    {"VK_KHR_shader_subgroup_extended_types",
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SUBGROUP_EXTENDED_TYPES_FEATURES},
    {"VK_KHR_spirv_1_4"},
    {"VK_KHR_storage_buffer_storage_class"},
    {"VK_KHR_synchronization2", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SYNCHRONIZATION_2_FEATURES},
    {"VK_KHR_timeline_semaphore", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TIMELINE_SEMAPHORE_FEATURES},
    {"VK_KHR_uniform_buffer_standard_layout",
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_UNIFORM_BUFFER_STANDARD_LAYOUT_FEATURES},
    {"VK_KHR_variable_pointers", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VARIABLE_POINTERS_FEATURES},
    {"VK_KHR_vulkan_memory_model", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_MEMORY_MODEL_FEATURES},
    {"VK_KHR_workgroup_memory_explicit_layout",
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR},
    {"VK_KHR_zero_initialize_workgroup_memory",
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ZERO_INITIALIZE_WORKGROUP_MEMORY_FEATURES},
};

/// Has room for any extension's features.
struct Features {
  VkStructureType type;
  void* next;
  VkBool32 values[32];
};

template <typename Function>
Function find_command(VkInstance instance, const char* name) {
  return reinterpret_cast<Function>(vkGetInstanceProcAddr(instance, name));
}

uint32_t count_of(const auto& items) { return static_cast<uint32_t>(items.size()); }

}  // namespace

Client::Client(const std::string& manifest, bool validates) {
  try {
    open_instance(manifest, validates);
    open_device();
  } catch (...) {
    close();
    throw;
  }
}

Client::~Client() { close(); }

void Client::open_instance(const std::string& manifest, bool validates) {
  setenv("VK_DRIVER_FILES", manifest.c_str(), 1);
  const char* layer = "VK_LAYER_KHRONOS_validation";
  const char* extension = "VK_EXT_debug_utils";
  const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                         .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                     .pApplicationInfo = &application,
                                     .enabledLayerCount = validates,
                                     .ppEnabledLayerNames = &layer,
                                     .enabledExtensionCount = 1,
                                     .ppEnabledExtensionNames = &extension};
  check(vkCreateInstance(&info, nullptr, &instance));

  const VkDebugUtilsMessengerCreateInfoEXT messenger = {
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                         VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT |
                     VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                     VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
      .pfnUserCallback = [](auto /*severity*/, auto /*types*/, const auto* data,
                            void* user) -> VkBool32 {
        Client& client = *static_cast<Client*>(user);
        const std::lock_guard lock(client.mutex_);
        client.messages_.append(data->pMessage).append("\n");
        return VK_FALSE;
      },
      .pUserData = this};
  check(find_command<PFN_vkCreateDebugUtilsMessengerEXT>(
      instance, "vkCreateDebugUtilsMessengerEXT")(instance, &messenger, nullptr, &messenger_));
}

void Client::open_device() {
  uint32_t count = 1;
  check(vkEnumeratePhysicalDevices(instance, &count, &physical_device));
  vkGetPhysicalDeviceQueueFamilyProperties(physical_device, &count, nullptr);

  VkPhysicalDeviceFeatures2 core = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
  std::list<Features> chain;
  std::vector<const char*> names;
  check(vkEnumerateDeviceExtensionProperties(physical_device, nullptr, &count, nullptr));
  std::vector<VkExtensionProperties> offered(count);
  check(vkEnumerateDeviceExtensionProperties(physical_device, nullptr, &count, offered.data()));
  for (const auto& [name, features] : kExtensions) {
    const auto is_it = [wanted = std::string_view(name)](const VkExtensionProperties& extension) {
      return wanted == extension.extensionName;
    };
    if (std::none_of(offered.begin(), offered.end(), is_it)) continue;
    names.push_back(name);
    if (features) core.pNext = &chain.emplace_back(Features{features, core.pNext});
  }
  vkGetPhysicalDeviceFeatures2(physical_device, &core);
  core.features.robustBufferAccess = VK_FALSE;  // It slows some drivers down.

  const float priority = 1;
  const VkDeviceQueueCreateInfo queues = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                          .queueCount = 1,
                                          .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                   .pNext = &core,
                                   .queueCreateInfoCount = 1,
                                   .pQueueCreateInfos = &queues,
                                   .enabledExtensionCount = count_of(names),
                                   .ppEnabledExtensionNames = names.data()};
  check(vkCreateDevice(physical_device, &info, nullptr, &device));
  vkGetDeviceQueue(device, 0, 0, &queue);
}

void Client::release() {
  vkDeviceWaitIdle(device);
  for (; !cleanups_.empty(); cleanups_.pop_back()) cleanups_.back()();
  command_pool_ = nullptr;
}

void Client::close() {
  if (device) release();
  vkDestroyDevice(std::exchange(device, nullptr), nullptr);
  if (messenger_) {
    find_command<PFN_vkDestroyDebugUtilsMessengerEXT>(instance, "vkDestroyDebugUtilsMessengerEXT")(
        instance, std::exchange(messenger_, nullptr), nullptr);
  }
  vkDestroyInstance(std::exchange(instance, nullptr), nullptr);
}

std::string Client::take_messages() {
  const std::lock_guard lock(mutex_);
  return std::exchange(messages_, {});
}

void Client::check(VkResult result) {
  if (result == VK_SUCCESS) return;
  throw std::runtime_error("VkResult " + std::to_string(result) + ": " + take_messages());
}

/// `mapped` stays as it is if the host can't see any memory that fits, as with a GPU's images.
VkDeviceMemory Client::allocate(const VkMemoryRequirements& needs, std::byte*& mapped) {
  VkPhysicalDeviceMemoryProperties offered;
  vkGetPhysicalDeviceMemoryProperties(physical_device, &offered);
  uint32_t visible = 0;
  for (uint32_t i = 0; i < offered.memoryTypeCount; ++i) {
    if (offered.memoryTypes[i].propertyFlags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)
      visible |= 1U << i;
  }
  visible &= needs.memoryTypeBits;
  const uint32_t type = std::countr_zero(visible ? visible : needs.memoryTypeBits);
  const VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                           .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  VkDeviceMemory memory = make(vkAllocateMemory, vkFreeMemory,
                               {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, needs.size, type});
  if (visible)
    check(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, reinterpret_cast<void**>(&mapped)));
  return memory;
}

Buffer Client::make_buffer(std::span<const std::byte> contents, size_t size) {
  size = std::max(size, contents.size());
  VkBuffer buffer =
      make(vkCreateBuffer, vkDestroyBuffer,
           {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
            .size = std::max<size_t>(size, 1),
            .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                     VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
                     VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                     VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                     VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT});
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, buffer, &needs);
  // The buffer starts inside its memory, as most do in real programs.
  needs.size += needs.alignment;
  std::byte* mapped = nullptr;
  check(vkBindBufferMemory(device, buffer, allocate(needs, mapped), needs.alignment));
  std::copy(contents.begin(), contents.end(), mapped + needs.alignment);
  return {buffer, {mapped + needs.alignment, size}};
}

VkImage Client::make_image(VkImageCreateInfo info, std::byte** memory) {
  info.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO;
  info.usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  info.samples = std::max(info.samples, VK_SAMPLE_COUNT_1_BIT);
  VkImage image = make(vkCreateImage, vkDestroyImage, info);

  const VkImageMemoryRequirementsInfo2 question = {
      VK_STRUCTURE_TYPE_IMAGE_MEMORY_REQUIREMENTS_INFO_2, nullptr, image};
  VkMemoryRequirements2 needs = {VK_STRUCTURE_TYPE_MEMORY_REQUIREMENTS_2};
  vkGetImageMemoryRequirements2(device, &question, &needs);
  std::byte* mapped = nullptr;
  const VkBindImageMemoryInfo binding = {VK_STRUCTURE_TYPE_BIND_IMAGE_MEMORY_INFO, nullptr, image,
                                         allocate(needs.memoryRequirements, mapped)};
  check(vkBindImageMemory2(device, 1, &binding));
  if (memory) *memory = mapped;

  run([&](VkCommandBuffer commands) {
    change_layout(commands, image, VK_IMAGE_LAYOUT_UNDEFINED, kGeneral, aspect_of(info.format));
  });
  return image;
}

VkImageView Client::make_view(VkImageViewCreateInfo info) {
  info.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO;
  return make(vkCreateImageView, vkDestroyImageView, info);
}

Interface Client::make_blank_interface(const std::vector<VkDescriptorSetLayoutCreateInfo>& sets,
                                       const void* chain) {
  Interface interface;
  std::vector<VkDescriptorPoolSize> sizes = {{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1}};
  VkDescriptorPoolCreateFlags flags = 0;
  VkDescriptorPoolInlineUniformBlockCreateInfo blocks = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_INLINE_UNIFORM_BLOCK_CREATE_INFO};
  for (VkDescriptorSetLayoutCreateInfo set : sets) {
    set.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO;
    interface.set_layouts.push_back(
        make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout, set));
    for (const VkDescriptorSetLayoutBinding& binding : std::span(set.pBindings, set.bindingCount)) {
      sizes.push_back({binding.descriptorType, binding.descriptorCount});
      blocks.maxInlineUniformBlockBindings +=
          binding.descriptorType == VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK;
    }
    if (set.flags) flags = VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT;
  }
  const VkPushConstantRange constants = {VK_SHADER_STAGE_COMPUTE_BIT, 0, kPushConstantBytes};
  interface.layout = make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                          {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0,
                           count_of(sets), interface.set_layouts.data(), 1, &constants});
  if (sets.empty()) return interface;

  VkDescriptorPool pool = make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                               {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, &blocks, flags,
                                count_of(sets), count_of(sizes), sizes.data()});
  const VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, chain,
                                            pool, count_of(sets), interface.set_layouts.data()};
  interface.sets.resize(sets.size());
  check(vkAllocateDescriptorSets(device, &info, interface.sets.data()));
  return interface;
}

Interface Client::make_interface(const std::vector<Binding>& bindings) {
  const auto length = [](const Binding& binding) {
    return count_of(binding.buffers) + count_of(binding.images) + count_of(binding.views);
  };
  std::vector<std::vector<VkDescriptorSetLayoutBinding>> members;
  for (const Binding& binding : bindings) {
    members.resize(std::max(count_of(members), binding.set + 1));
    members[binding.set].push_back(
        {binding.binding, binding.type, length(binding), VK_SHADER_STAGE_COMPUTE_BIT});
  }
  std::vector<VkDescriptorSetLayoutCreateInfo> sets(members.size());
  for (size_t i = 0; i < sets.size(); ++i) {
    sets[i] = {.bindingCount = count_of(members[i]), .pBindings = members[i].data()};
  }
  Interface interface = make_blank_interface(sets);
  for (const Binding& binding : bindings) {
    const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .dstSet = interface.sets[binding.set],
                                        .dstBinding = binding.binding,
                                        .descriptorCount = length(binding),
                                        .descriptorType = binding.type,
                                        .pImageInfo = binding.images.data(),
                                        .pBufferInfo = binding.buffers.data(),
                                        .pTexelBufferView = binding.views.data()};
    vkUpdateDescriptorSets(device, 1, &write, 0, nullptr);
  }
  return interface;
}

VkPipeline Client::make_pipeline(const Stage& stage, const Interface& interface,
                                 VkPipelineCache cache, const void* chain) {
  const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo subgroups = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
      .requiredSubgroupSize = stage.subgroup_size};
  const VkComputePipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .pNext = chain,
      .flags = stage.flags,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .pNext = stage.subgroup_size ? &subgroups : nullptr,
                .flags = stage.stage_flags,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = make(vkCreateShaderModule, vkDestroyShaderModule,
                               {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                .codeSize = stage.spirv.size() * sizeof(uint32_t),
                                .pCode = stage.spirv.data()}),
                .pName = stage.entry_point.c_str(),
                .pSpecializationInfo = stage.specialization},
      .layout = interface.layout};
  VkPipeline pipeline = nullptr;
  check(vkCreateComputePipelines(device, cache, 1, &info, nullptr, &pipeline));
  cleanups_.emplace_back([=, this] { vkDestroyPipeline(device, pipeline, nullptr); });
  return pipeline;
}

VkFence Client::make_fence() {
  return make(vkCreateFence, vkDestroyFence, {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO});
}

VkCommandBuffer Client::record(const Recorder& recorder, VkCommandBufferLevel level) {
  if (!command_pool_) {
    command_pool_ = make(vkCreateCommandPool, vkDestroyCommandPool,
                         {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                          .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT});
  }
  const VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr,
                                            command_pool_, level, 1};
  VkCommandBuffer commands = nullptr;
  check(vkAllocateCommandBuffers(device, &info, &commands));
  const VkCommandBufferInheritanceInfo inheritance = {
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO};
  const VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                          VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT,
                                          &inheritance};
  check(vkBeginCommandBuffer(commands, &begin));
  recorder(commands);
  barrier(commands);
  check(vkEndCommandBuffer(commands));
  return commands;
}

void Client::submit(VkCommandBuffer commands, VkFence fence) {
  const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                             .commandBufferCount = 1,
                             .pCommandBuffers = &commands};
  check(vkQueueSubmit(queue, 1, &info, fence));
}

void Client::run(const Recorder& recorder) {
  VkFence fence = make_fence();
  submit(record(recorder), fence);
  check(vkWaitForFences(device, 1, &fence, VK_TRUE, UINT64_MAX));
}

VkImageAspectFlags aspect_of(VkFormat format) {
  const bool is_depth = format >= VK_FORMAT_D16_UNORM && format <= VK_FORMAT_D32_SFLOAT;
  return is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

void bind(VkCommandBuffer commands, VkPipeline pipeline, const Interface& interface,
          const Words& dynamic_offsets) {
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  if (interface.sets.empty()) return;
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, interface.layout, 0,
                          count_of(interface.sets), interface.sets.data(),
                          count_of(dynamic_offsets), dynamic_offsets.data());
}

void push(VkCommandBuffer commands, const Interface& interface, std::span<const std::byte> bytes) {
  std::byte padded[Client::kPushConstantBytes] = {};
  std::copy_n(bytes.begin(), std::min(bytes.size(), sizeof(padded)), padded);
  vkCmdPushConstants(commands, interface.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(padded),
                     padded);
}

void change_layout(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to,
                   VkImageAspectFlags aspect) {
  const VkImageMemoryBarrier change = {
      .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
      .oldLayout = from,
      .newLayout = to,
      .image = image,
      .subresourceRange = {aspect, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS}};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1, &change);
}

void barrier(VkCommandBuffer commands) {
  const VkMemoryBarrier all = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                               VK_ACCESS_MEMORY_WRITE_BIT,
                               VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &all,
                       0, nullptr, 0, nullptr);
}

}  // namespace nirvana::client
