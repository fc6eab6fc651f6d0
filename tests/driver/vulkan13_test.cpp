// What Vulkan 1.2, Vulkan 1.3 and the later extensions add.

#include "common/files.h"
#include "driver/fixture.h"
#include "driver/later.h"

namespace nirvana::client {
namespace {

TEST_F(Driver, GivesTheSameAnswersInOldAndNewStructures) {
  VkPhysicalDeviceMaintenance3Properties old = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES};
  VkPhysicalDeviceVulkan11Properties whole = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, &old};
  VkPhysicalDeviceProperties2 properties = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &whole};
  vkGetPhysicalDeviceProperties2(physical_device, &properties);
  EXPECT_GE(properties.properties.apiVersion, VK_API_VERSION_1_3);
  EXPECT_NE(properties.properties.vendorID, 0U);
  EXPECT_EQ(old.maxPerSetDescriptors, whole.maxPerSetDescriptors);
  EXPECT_EQ(old.maxMemoryAllocationSize, whole.maxMemoryAllocationSize);
  EXPECT_GT(old.maxMemoryAllocationSize, UINT32_MAX);
}

TEST_F(Driver, HasTheBuildIdOfItsLibraryAsItsCacheUuid) {
  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(physical_device, &properties);
  const std::string uuid(reinterpret_cast<char*>(properties.pipelineCacheUUID), VK_UUID_SIZE);
  EXPECT_NE(read_file(NIRVANA_DRIVER).find(std::string("GNU\0", 4) + uuid), std::string::npos);
}

TEST_F(Driver, WaitsForATimelineThatTheHostSignalsLater) {
  const VkSemaphoreTypeCreateInfo type = {VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, nullptr,
                                          VK_SEMAPHORE_TYPE_TIMELINE, 3};
  VkSemaphore timeline =
      make(vkCreateSemaphore, vkDestroySemaphore, {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type});
  const Buffer from = make_buffer(Words{1, 2});
  const Buffer to = make_buffer(Words(2));
  const VkCommandBufferSubmitInfo work = {
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr, record([&](VkCommandBuffer commands) {
        const VkBufferCopy2 region = {VK_STRUCTURE_TYPE_BUFFER_COPY_2, nullptr, 4, 0, 4};
        const VkCopyBufferInfo2 copy = {
            VK_STRUCTURE_TYPE_COPY_BUFFER_INFO_2, nullptr, from.handle, to.handle, 1, &region};
        vkCmdCopyBuffer2(commands, &copy);
      })};
  const VkSemaphoreSubmitInfo at_5 = {VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, nullptr, timeline, 5,
                                      VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
  VkSemaphoreSubmitInfo at_6 = at_5;
  at_6.value = 6;
  const VkSubmitInfo2 second = {
      VK_STRUCTURE_TYPE_SUBMIT_INFO_2, nullptr, 0, 1, &at_5, 1, &work, 1, &at_6};
  check(vkQueueSubmit2(queue, 1, &second, nullptr));

  const uint64_t last = 9;
  const VkPipelineStageFlags stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
  const VkTimelineSemaphoreSubmitInfo values = {
      VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO, nullptr, 1, &at_6.value, 1, &last};
  const VkSubmitInfo first = {
      VK_STRUCTURE_TYPE_SUBMIT_INFO, &values, 1, &timeline, &stages, 0, nullptr, 1, &timeline};
  check(vkQueueSubmit(queue, 1, &first, nullptr));

  const VkSemaphoreWaitInfo wait = {
      VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, nullptr, 0, 1, &timeline, &last};
  EXPECT_EQ(vkWaitSemaphores(device, &wait, 1'000'000), VK_TIMEOUT);
  EXPECT_EQ(to.read(), (Words{0, 0}));
  const VkSemaphoreSignalInfo signal = {VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, nullptr, timeline,
                                        5};
  check(vkSignalSemaphore(device, &signal));
  check(vkWaitSemaphores(device, &wait, UINT64_MAX));
  uint64_t value = 0;
  check(vkGetSemaphoreCounterValue(device, timeline, &value));
  EXPECT_EQ(value, last);
  EXPECT_EQ(to.read(), (Words{2, 0}));
}

TEST_F(Driver, ReadsInlineUniformBlocksThatAreWrittenAndCopied) {
  constexpr VkDescriptorType kInline = VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK;
  const VkDescriptorSetLayoutBinding bindings[] = {
      {0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT},
      {1, kInline, 8, VK_SHADER_STAGE_COMPUTE_BIT},
      {2, kInline, 8, VK_SHADER_STAGE_COMPUTE_BIT}};
  const Interface interface = make_blank_interface({{.bindingCount = 3, .pBindings = bindings}});
  VkDescriptorSet set = interface.sets[0];
  const Buffer result = make_buffer(Words(1));
  const VkDescriptorBufferInfo whole = result.whole();
  const Words values = {3, 4};
  const VkWriteDescriptorSetInlineUniformBlock block = {
      VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_INLINE_UNIFORM_BLOCK, nullptr, 8, values.data()};
  const VkWriteDescriptorSet writes[] = {
      {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set, 0, 0, 1,
       VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, nullptr, &whole},
      {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, &block, set, 1, 0, 8, kInline}};
  const VkCopyDescriptorSet copy = {
      VK_STRUCTURE_TYPE_COPY_DESCRIPTOR_SET, nullptr, set, 1, 0, set, 2, 4, 4};
  vkUpdateDescriptorSets(device, 2, writes, 1, &copy);
  const Stage stage = kernel(
      "layout(binding = 1) uniform A { uvec2 a; };"
      "layout(binding = 2) uniform B { uvec2 b; };",
      "result[0] = 100 * a.x + 10 * a.y + b.y;");
  dispatch(make_pipeline(stage, interface), interface, 1);
  EXPECT_EQ(result.read(), Words{343});
}

TEST_F(DriverAlone, ForgetsThePrivateDataOfADestroyedObject) {
  VkPrivateDataSlot slot = make(vkCreatePrivateDataSlot, vkDestroyPrivateDataSlot,
                                {VK_STRUCTURE_TYPE_PRIVATE_DATA_SLOT_CREATE_INFO});
  for (int round = 0; round < 3; ++round) {
    const VkEventCreateInfo info = {VK_STRUCTURE_TYPE_EVENT_CREATE_INFO};
    VkEvent event = nullptr;
    check(vkCreateEvent(device, &info, nullptr, &event));
    const auto handle = reinterpret_cast<uint64_t>(event);
    uint64_t value = 1;
    vkGetPrivateData(device, VK_OBJECT_TYPE_EVENT, handle, slot, &value);
    EXPECT_EQ(value, 0U);
    check(vkSetPrivateData(device, VK_OBJECT_TYPE_EVENT, handle, slot, 42));
    vkGetPrivateData(device, VK_OBJECT_TYPE_EVENT, handle, slot, &value);
    EXPECT_EQ(value, 42U);
    vkDestroyEvent(device, event, nullptr);
  }
}

TEST_F(DriverAlone, RefusesAnImageAboveTheLargestResource) {
  const VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                  .imageType = VK_IMAGE_TYPE_3D,
                                  .format = VK_FORMAT_R8_UNORM,
                                  .extent = {2048, 2048, 513},
                                  .mipLevels = 1,
                                  .arrayLayers = 1};
  VkImage image = nullptr;
  EXPECT_EQ(vkCreateImage(device, &info, nullptr, &image), VK_ERROR_OUT_OF_DEVICE_MEMORY);
}

TEST_F(DriverAlone, ClearsTheFeedbackOfAPipelineThatIsNotMade) {
  VkPipelineCreationFeedback whole = {~0U, 1};
  VkPipelineCreationFeedback of_stage = whole;
  const VkPipelineCreationFeedbackCreateInfo feedback = {
      VK_STRUCTURE_TYPE_PIPELINE_CREATION_FEEDBACK_CREATE_INFO, nullptr, &whole, 1, &of_stage};
  Stage stage = kernel("", "result[i] = 7;");
  stage.entry_point = "other";
  EXPECT_THROW(results_of(stage, 1, {}, nullptr, &feedback), std::runtime_error);
  EXPECT_EQ(whole.flags | of_stage.flags, 0U);
}

TEST_F(DriverAlone, CompilesNothingWhereTheApplicationForbidsIt) {
  VkPipelineCache cache = make(vkCreatePipelineCache, vkDestroyPipelineCache,
                               {VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO});
  const Stage plain = kernel("", "result[i] = 7;");
  Stage cached = plain;
  cached.flags = VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT;
  EXPECT_THAT([&] { results_of(cached, 1, {}, cache); },
              fails_with(VK_PIPELINE_COMPILE_REQUIRED, ""));
  results_of(plain, 1, {}, cache);
  EXPECT_EQ(results_of(cached, 1, {}, cache), Words{7});
}

TEST_F(DriverAlone, FollowsTheStagesFlags) {
  Stage stage =
      kernel("#extension GL_KHR_shader_subgroup_basic : enable\nlayout(local_size_x = 8) in;",
             "result[0] = gl_SubgroupSize;");
  EXPECT_EQ(results_of(stage, 1), Words{32});
  stage.stage_flags = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
  EXPECT_THAT([&] { results_of(stage, 1); },
              fails_with(VK_ERROR_UNKNOWN, "no full subgroups of 32"));
  stage.stage_flags |= VK_PIPELINE_SHADER_STAGE_CREATE_ALLOW_VARYING_SUBGROUP_SIZE_BIT;
  EXPECT_EQ(results_of(stage, 1), Words{8});
}

// The host commits only the pages that are touched.
TEST_F(DriverAlone, IndexesPastFourGibibytes) {
  constexpr size_t kVectors = (size_t{1} << 28) + 2;
  const Buffer large = make_buffer({}, kVectors * 16);
  const driver::later::PipelineFlags flags = {{driver::later::PipelineFlags::kType},
                                              driver::later::kPipeline64BitIndexing};
  large.words()[0] = 1;
  large.words()[size_t{1} << 30] = 2;
  const Stage stage = kernel("layout(binding = 1) buffer Large { uvec4 large[]; };",
                             "result[i] = i == 0 ? large.length() : large[i << 28].x;"
                             "large[(i << 28) + 1].y = 5 + i;");
  EXPECT_EQ(results_of(stage, 3, {{.binding = 1, .buffers = {large.whole()}}}, nullptr, &flags),
            (Words{kVectors, 2, 0}));
  EXPECT_EQ(large.words()[5], 5U);
  EXPECT_EQ(large.words()[(size_t{1} << 30) + 5], 6U);
}

}  // namespace
}  // namespace nirvana::client
