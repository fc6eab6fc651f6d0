// A small Vulkan application. It knows nothing of Nirvana, and runs on any driver.
#pragma once

#include <cstddef>
#include <functional>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include <vulkan/vulkan_core.h>

namespace nirvana::client {

using Words = std::vector<uint32_t>;

constexpr VkImageLayout kGeneral = VK_IMAGE_LAYOUT_GENERAL;
constexpr VkImageLayout kSource = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
constexpr VkImageLayout kTarget = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;

struct Buffer {
  std::span<uint32_t> words() const {
    return {reinterpret_cast<uint32_t*>(bytes.data()), bytes.size() / sizeof(uint32_t)};
  }
  Words read() const { return {words().begin(), words().end()}; }
  VkDescriptorBufferInfo whole() const { return {handle, 0, VK_WHOLE_SIZE}; }

  VkBuffer handle = nullptr;
  std::span<std::byte> bytes;
};

/// One of the three arrays has its descriptors.
struct Binding {
  uint32_t set = 0;
  uint32_t binding = 0;
  VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  std::vector<VkDescriptorBufferInfo> buffers;
  std::vector<VkDescriptorImageInfo> images;
  std::vector<VkBufferView> views;
};

/// A pipeline layout, with sets to match.
struct Interface {
  VkPipelineLayout layout = nullptr;
  std::vector<VkDescriptorSetLayout> set_layouts;
  std::vector<VkDescriptorSet> sets;
};

struct Stage {
  Words spirv;
  std::string entry_point = "main";
  const VkSpecializationInfo* specialization = nullptr;
  uint32_t subgroup_size = 0;
  VkPipelineCreateFlags flags = 0;
  VkPipelineShaderStageCreateFlags stage_flags = 0;
};

/// An instance and a device, with each feature that the driver has of those that the client knows.
/// It owns the objects that it makes. A command that fails is thrown, with the messages so far.
class Client {
 public:
  static constexpr uint32_t kPushConstantBytes = 128;

  /// Loads the driver with that manifest, and no other.
  Client(const std::string& manifest, bool validates);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client();

  /// Destroys all objects, and then the device, which has the validation layers look for leaks.
  void close();
  /// Destroys all objects made so far.
  void release();
  /// The warnings and errors of the layers and the driver since the last call, a line each.
  std::string take_messages();
  void check(VkResult result);

  template <typename Info, typename Handle>
  Handle make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
              void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*),
              const std::type_identity_t<Info>& info) {
    Handle handle = nullptr;
    check(create(device, &info, nullptr, &handle));
    cleanups_.emplace_back([=, this] { destroy(device, handle, nullptr); });
    return handle;
  }

  /// For any use. It has at least `size` bytes.
  Buffer make_buffer(std::span<const std::byte> contents, size_t size = 0);
  Buffer make_buffer(const Words& contents) {
    return make_buffer(std::as_bytes(std::span(contents)));
  }
  /// Gives it memory, whose start it tells if asked, and the layout VK_IMAGE_LAYOUT_GENERAL.
  VkImage make_image(VkImageCreateInfo info, std::byte** memory = nullptr);
  VkImageView make_view(VkImageViewCreateInfo info);
  /// Its sets are written.
  Interface make_interface(const std::vector<Binding>& bindings);
  /// Its sets are empty. `chain` is that of the VkDescriptorSetAllocateInfo.
  Interface make_blank_interface(const std::vector<VkDescriptorSetLayoutCreateInfo>& sets,
                                 const void* chain = nullptr);
  VkPipeline make_pipeline(const Stage& stage, const Interface& interface,
                           VkPipelineCache cache = nullptr, const void* chain = nullptr);
  VkFence make_fence();

  using Recorder = std::function<void(VkCommandBuffer)>;
  VkCommandBuffer record(const Recorder& recorder,
                         VkCommandBufferLevel level = VK_COMMAND_BUFFER_LEVEL_PRIMARY);
  void submit(VkCommandBuffer commands, VkFence fence);
  /// Records, submits and waits.
  void run(const Recorder& recorder);

  VkInstance instance = nullptr;
  VkPhysicalDevice physical_device = nullptr;
  VkDevice device = nullptr;
  VkQueue queue = nullptr;

 private:
  void open_instance(const std::string& manifest, bool validates);
  void open_device();
  VkDeviceMemory allocate(const VkMemoryRequirements& needs, std::byte*& mapped);

  VkDebugUtilsMessengerEXT messenger_ = nullptr;
  VkCommandPool command_pool_ = nullptr;
  std::vector<std::function<void()>> cleanups_;
  std::mutex mutex_;
  std::string messages_;
};

VkImageAspectFlags aspect_of(VkFormat format);

void bind(VkCommandBuffer commands, VkPipeline pipeline, const Interface& interface,
          const Words& dynamic_offsets = {});
void push(VkCommandBuffer commands, const Interface& interface, std::span<const std::byte> bytes);
void change_layout(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to,
                   VkImageAspectFlags aspect = VK_IMAGE_ASPECT_COLOR_BIT);
/// Between all that comes before and all that comes after, on the host too.
void barrier(VkCommandBuffer commands);

}  // namespace nirvana::client
