// Commands, descriptors and images.

#include <cstring>
#include <numeric>

#include "driver/fixture.h"

namespace nirvana::client {
namespace {

constexpr VkImageAspectFlags kColor = VK_IMAGE_ASPECT_COLOR_BIT;
constexpr VkShaderStageFlags kCompute = VK_SHADER_STAGE_COMPUTE_BIT;
constexpr VkPipelineStageFlagBits kTransfer = VK_PIPELINE_STAGE_TRANSFER_BIT;
constexpr VkDescriptorType kStorage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;

Words counting(size_t count) {
  Words words(count);
  std::iota(words.begin(), words.end(), 0);
  return words;
}

TEST_F(Driver, FillsUpdatesAndCopiesBuffers) {
  // A fill of the whole size leaves out the last two bytes, which make no word.
  const Buffer a = make_buffer(std::vector<std::byte>(26));
  const Buffer b = make_buffer(Words(4));
  run([&](VkCommandBuffer commands) {
    Words update = {1, 2};
    vkCmdFillBuffer(commands, a.handle, 4, VK_WHOLE_SIZE, 9);
    barrier(commands);
    vkCmdUpdateBuffer(commands, a.handle, 8, 8, update.data());
    update = {0, 0};
    barrier(commands);
    const VkBufferCopy regions[] = {{8, 0, 8}, {20, 12, 4}};
    vkCmdCopyBuffer(commands, a.handle, b.handle, 2, regions);
  });
  EXPECT_EQ(a.read(), (Words{0, 9, 1, 2, 9, 9}));
  EXPECT_EQ(a.bytes[24], std::byte{0});
  EXPECT_EQ(b.read(), (Words{1, 2, 0, 9}));
}

TEST_F(Driver, DispatchesFromABaseIndirectlyAndInASecondaryBuffer) {
  Stage stage = kernel("layout(push_constant) uniform P { uint tens; };",
                       "result[i] += 10 * tens + gl_NumWorkGroups.x;");
  stage.flags = VK_PIPELINE_CREATE_DISPATCH_BASE;
  const Buffer result = make_buffer(Words(5));
  const Buffer counts = make_buffer(Words{0, 0, 1, 1});
  const Interface interface = make_interface({{.buffers = {result.whole()}}});
  VkPipeline pipeline = make_pipeline(stage, interface);
  const auto prepare = [&](VkCommandBuffer commands, uint32_t tens) {
    barrier(commands);
    bind(commands, pipeline, interface);
    push(commands, interface, std::as_bytes(std::span(&tens, 1)));
  };
  VkCommandBuffer secondary = record(
      [&](VkCommandBuffer commands) {
        prepare(commands, 100);
        vkCmdDispatch(commands, 1, 1, 1);
      },
      VK_COMMAND_BUFFER_LEVEL_SECONDARY);
  run([&](VkCommandBuffer commands) {
    prepare(commands, 1);
    vkCmdDispatchBase(commands, 2, 0, 0, 2, 1, 1);
    vkCmdDispatch(commands, 5, 0, 1);
    vkCmdFillBuffer(commands, counts.handle, 4, 4, 3);
    prepare(commands, 2);
    vkCmdDispatchIndirect(commands, counts.handle, 4);
    const VkCommandBuffer twice[] = {secondary, secondary};
    vkCmdExecuteCommands(commands, 2, twice);
  });
  EXPECT_EQ(result.read(), (Words{2025, 23, 35, 12, 0}));
}

TEST_F(Driver, WaitsForEventsSemaphoresAndFences) {
  const Buffer buffer = make_buffer(Words{0});
  VkEvent go = make(vkCreateEvent, vkDestroyEvent, {VK_STRUCTURE_TYPE_EVENT_CREATE_INFO});
  VkEvent done = make(vkCreateEvent, vkDestroyEvent, {VK_STRUCTURE_TYPE_EVENT_CREATE_INFO});
  VkSemaphore semaphore =
      make(vkCreateSemaphore, vkDestroySemaphore, {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO});
  VkCommandBuffer commands = record([&](VkCommandBuffer recording) {
    vkCmdWaitEvents(recording, 1, &go, VK_PIPELINE_STAGE_HOST_BIT, kTransfer, 0, nullptr, 0,
                    nullptr, 0, nullptr);
    vkCmdFillBuffer(recording, buffer.handle, 0, 4, 5);
    vkCmdSetEvent(recording, done, kTransfer);
  });
  const VkPipelineStageFlags stages = kTransfer;
  const VkSubmitInfo batches[] = {
      {VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 0, nullptr, nullptr, 1, &commands, 1, &semaphore},
      {VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 1, &semaphore, &stages}};
  const VkFence fences[] = {make_fence(), make_fence()};
  check(vkQueueSubmit(queue, 2, batches, fences[0]));

  EXPECT_EQ(vkWaitForFences(device, 2, fences, VK_FALSE, 1'000'000), VK_TIMEOUT);
  EXPECT_EQ(vkGetEventStatus(device, done), VK_EVENT_RESET);
  EXPECT_EQ(buffer.read(), Words{0});
  check(vkSetEvent(device, go));
  check(vkWaitForFences(device, 2, fences, VK_FALSE, UINT64_MAX));
  EXPECT_EQ(vkWaitForFences(device, 2, fences, VK_TRUE, 0), VK_TIMEOUT);
  EXPECT_EQ(vkGetFenceStatus(device, fences[0]), VK_SUCCESS);
  EXPECT_EQ(vkGetEventStatus(device, done), VK_EVENT_SET);
  EXPECT_EQ(buffer.read(), Words{5});

  check(vkResetFences(device, 1, fences));
  EXPECT_EQ(vkGetFenceStatus(device, fences[0]), VK_NOT_READY);
  run([&](VkCommandBuffer recording) { vkCmdResetEvent(recording, done, kTransfer); });
  EXPECT_EQ(vkGetEventStatus(device, done), VK_EVENT_RESET);
}

TEST_F(Driver, WritesTimestamps) {
  VkQueryPool pool =
      make(vkCreateQueryPool, vkDestroyQueryPool,
           {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, nullptr, 0, VK_QUERY_TYPE_TIMESTAMP, 3});
  const Buffer copied = make_buffer(Words(5));
  run([&](VkCommandBuffer commands) {
    vkCmdResetQueryPool(commands, pool, 0, 3);
    for (const uint32_t query : {0, 1}) vkCmdWriteTimestamp(commands, kTransfer, pool, query);
    vkCmdCopyQueryPoolResults(commands, pool, 0, 2, copied.handle, 4, 8, VK_QUERY_RESULT_WAIT_BIT);
  });
  uint64_t times[3][2] = {{}, {}, {7, 7}};
  EXPECT_EQ(vkGetQueryPoolResults(device, pool, 0, 3, sizeof(times), times, sizeof(times[0]),
                                  VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WITH_AVAILABILITY_BIT),
            VK_NOT_READY);
  EXPECT_LE(times[0][0], times[1][0]);
  EXPECT_THAT(times[1], ::testing::ElementsAre(::testing::Gt(0U), 1));
  EXPECT_THAT(times[2], ::testing::ElementsAre(7, 0));
  EXPECT_EQ(copied.read(), (Words{0, uint32_t(times[0][0]), 0, uint32_t(times[1][0]), 0}));
}

TEST_F(Driver, TakesDynamicOffsetsInOrderOfSetBindingAndElement) {
  const Stage stage = kernel(R"(
      layout(binding = 9) buffer A { uint a[]; };
      layout(binding = 4) uniform B { uint x; } b[2];
      layout(set = 2, binding = 0) buffer C { uint c; };)",
                             "result[i] = uint[](b[0].x, b[1].x, a[0], c, a.length(), a[i])[i];");
  const Buffer result = make_buffer(Words(6));
  const VkDescriptorBufferInfo part = {make_buffer(counting(64)).handle, 16, 12};
  const Interface interface =
      make_interface({{0, 9, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC, {part}},
                      {0, 4, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, {part, part}},
                      {2, 0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC, {part}},
                      {.buffers = {result.whole()}}});
  VkPipeline pipeline = make_pipeline(stage, interface);
  run([&](VkCommandBuffer commands) {
    bind(commands, pipeline, interface, {16, 32, 48, 64});
    vkCmdDispatch(commands, 6, 1, 1);
  });
  EXPECT_EQ(result.read(), (Words{8, 12, 16, 20, 3, 0}));
}

TEST_F(Driver, UpdatesDescriptorsByTemplateAndByCopyAcrossBindings) {
  const VkDescriptorSetLayoutBinding bindings[] = {{0, kStorage, 1, kCompute},
                                                   {1, kStorage, 2, kCompute}};
  const VkDescriptorSetLayoutCreateInfo set = {.bindingCount = 2, .pBindings = bindings};
  const Interface first = make_blank_interface({set});
  const Interface second = make_blank_interface({set});
  const Buffer result = make_buffer(Words(2));
  const VkDescriptorBufferInfo data[][2] = {{{}, result.whole()},
                                            {{}, make_buffer(Words{5}).whole()},
                                            {{}, make_buffer(Words{6}).whole()}};
  constexpr size_t kInfo = sizeof(VkDescriptorBufferInfo);
  const VkDescriptorUpdateTemplateEntry entries[] = {{0, 0, 1, kStorage, kInfo, 0},
                                                     {1, 0, 2, kStorage, 3 * kInfo, 2 * kInfo}};
  VkDescriptorUpdateTemplate update =
      make(vkCreateDescriptorUpdateTemplate, vkDestroyDescriptorUpdateTemplate,
           {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_UPDATE_TEMPLATE_CREATE_INFO,
            .descriptorUpdateEntryCount = 2,
            .pDescriptorUpdateEntries = entries,
            .descriptorSetLayout = first.set_layouts[0]});
  vkUpdateDescriptorSetWithTemplate(device, first.sets[0], update, data);
  const VkCopyDescriptorSet copy = {
      VK_STRUCTURE_TYPE_COPY_DESCRIPTOR_SET, nullptr, first.sets[0], 0, 0, second.sets[0], 0, 0, 3};
  vkUpdateDescriptorSets(device, 0, nullptr, 1, &copy);
  const Stage stage =
      kernel("layout(binding = 1) buffer A { uint x; } a[2];", "result[i] = a[i].x;");
  dispatch(make_pipeline(stage, second), second, 2);
  EXPECT_EQ(result.read(), (Words{5, 6}));
}

TEST_F(Driver, IndexesAVariableArrayThatIsUpdatedAfterItIsBound) {
  const VkDescriptorSetLayoutBinding bindings[] = {{0, kStorage, 1, kCompute},
                                                   {1, kStorage, 1000, kCompute}};
  const VkDescriptorBindingFlags flags[] = {
      VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT,
      VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT | VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT |
          VK_DESCRIPTOR_BINDING_VARIABLE_DESCRIPTOR_COUNT_BIT};
  const VkDescriptorSetLayoutBindingFlagsCreateInfo chain = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, nullptr, 2, flags};
  const uint32_t count = 7;
  const VkDescriptorSetVariableDescriptorCountAllocateInfo counts = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_VARIABLE_DESCRIPTOR_COUNT_ALLOCATE_INFO, nullptr, 1, &count};
  const Interface interface = make_blank_interface(
      {{{}, &chain, VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT, 2, bindings}},
      &counts);
  VkPipeline pipeline = make_pipeline(kernel(R"(
      #extension GL_EXT_nonuniform_qualifier : enable
      layout(local_size_x = 3) in;
      layout(binding = 1) buffer A { uint x; } a[];)",
                                             "result[i] = a[nonuniformEXT(3 * i)].x;"),
                                      interface);
  VkCommandBuffer commands = record([&](VkCommandBuffer recording) {
    bind(recording, pipeline, interface);
    vkCmdDispatch(recording, 1, 1, 1);
  });

  const auto write = [&](uint32_t binding, uint32_t element, const VkDescriptorBufferInfo& buffer) {
    const VkWriteDescriptorSet info = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                       nullptr,
                                       interface.sets[0],
                                       binding,
                                       element,
                                       1,
                                       kStorage,
                                       nullptr,
                                       &buffer};
    vkUpdateDescriptorSets(device, 1, &info, 0, nullptr);
  };
  const Buffer result = make_buffer(Words(3));
  write(0, 0, result.whole());
  for (const uint32_t element : {0, 3, 6})
    write(1, element, make_buffer(Words{10 + element}).whole());
  submit(commands, nullptr);
  check(vkQueueWaitIdle(queue));
  EXPECT_EQ(result.read(), (Words{10, 13, 16}));
}

TEST_F(Driver, ReachesBuffersByAddress) {
  const VkBufferDeviceAddressInfo info = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr,
                                          make_buffer(Words{4, 5, 6}).handle};
  const VkDeviceAddress address = reinterpret_cast<PFN_vkGetBufferDeviceAddress>(
      vkGetDeviceProcAddr(device, "vkGetBufferDeviceAddressKHR"))(device, &info);
  const Buffer pointer = make_buffer(std::as_bytes(std::span(&address, 1)));
  const Stage stage = kernel(R"(
      #extension GL_EXT_buffer_reference : enable
      layout(buffer_reference) buffer Far { uint words[]; };
      layout(binding = 1) buffer Near { Far far; };)",
                             "result[i] = far.words[2 - i];");
  EXPECT_EQ(results_of(stage, 3, {{0, 1, kStorage, {pointer.whole()}}}), (Words{6, 5, 4}));
}

VkImageCreateInfo word_image(VkImageType type, VkExtent3D extent, uint32_t levels,
                             uint32_t layers) {
  return {.imageType = type,
          .format = VK_FORMAT_R32_UINT,
          .extent = extent,
          .mipLevels = levels,
          .arrayLayers = layers,
          .usage = VK_IMAGE_USAGE_SAMPLED_BIT};
}

TEST_F(Driver, CopiesBoxesBetweenBuffersLayersAndSlices) {
  VkImage layers = make_image(word_image(VK_IMAGE_TYPE_2D, {6, 6, 1}, 2, 3));
  VkImage volume = make_image(word_image(VK_IMAGE_TYPE_3D, {3, 2, 4}, 1, 1));
  const Buffer source = make_buffer(counting(32));
  const Buffer result = make_buffer(Words(12));
  run([&](VkCommandBuffer commands) {
    const VkClearColorValue color = {.uint32 = {99}};
    const VkImageSubresourceRange all = {kColor, 0, 1, 0, 1};
    vkCmdClearColorImage(commands, volume, kGeneral, &color, 1, &all);
    // Rows of four words, three to a layer, from word 2 on.
    const VkBufferImageCopy in = {8, 4, 3, {kColor, 1, 1, 2}, {1, 1, 0}, {2, 2, 1}};
    change_layout(commands, layers, kGeneral, kTarget);
    vkCmdCopyBufferToImage(commands, source.handle, layers, kTarget, 1, &in);
    change_layout(commands, layers, kTarget, kSource);
    change_layout(commands, volume, kGeneral, kTarget);
    const VkImageCopy across = {
        {kColor, 1, 1, 2}, {1, 1, 0}, {kColor, 0, 0, 1}, {1, 0, 2}, {2, 2, 2}};
    vkCmdCopyImage(commands, layers, kSource, volume, kTarget, 1, &across);
    change_layout(commands, volume, kTarget, kSource);
    const VkBufferImageCopy out = {0, 0, 0, {kColor, 0, 0, 1}, {0, 0, 2}, {3, 2, 2}};
    vkCmdCopyImageToBuffer(commands, volume, kSource, result.handle, 1, &out);
  });
  EXPECT_EQ(result.read(), (Words{99, 2, 3, 99, 6, 7, 99, 14, 15, 99, 18, 19}));
}

TEST_F(Driver, ViewsSomeLayersAndLevelsWithAnotherFormatAndASwizzle) {
  VkImageCreateInfo info = word_image(VK_IMAGE_TYPE_2D, {4, 4, 1}, 3, 4);
  info.flags = VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT;
  VkImage image = make_image(info);
  run([&](VkCommandBuffer commands) {
    for (uint32_t i = 0; i < 12; ++i) {
      const VkImageSubresourceRange part = {kColor, i / 4, 1, i % 4, 1};
      const VkClearColorValue color = {.uint32 = {part.baseMipLevel << 8 | part.baseArrayLayer}};
      vkCmdClearColorImage(commands, image, kGeneral, &color, 1, &part);
    }
  });
  VkImageView view = make_view({.image = image,
                                .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                                .format = VK_FORMAT_R8G8B8A8_UINT,
                                .components = {VK_COMPONENT_SWIZZLE_G, VK_COMPONENT_SWIZZLE_R,
                                               VK_COMPONENT_SWIZZLE_ONE, VK_COMPONENT_SWIZZLE_ZERO},
                                .subresourceRange = {kColor, 1, VK_REMAINING_MIP_LEVELS, 1, 2}});
  const Stage stage = kernel(R"(
      #extension GL_EXT_samplerless_texture_functions : enable
      layout(binding = 1) uniform utexture2DArray image;)",
                             R"(
      uvec4 v = i < 4 ? texelFetch(image, ivec3(0, 0, i % 2), int(i / 2))
                      : uvec4(textureSize(image, 0), textureQueryLevels(image));
      result[i] = v.x * 1000 + v.y * 100 + v.z * 10 + v.w;)");
  EXPECT_EQ(results_of(stage, 5,
                       {{0, 1, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, {}, {{nullptr, view, kGeneral}}}}),
            (Words{1110, 1210, 2110, 2210, 2222}));
}

TEST_F(Driver, SamplesALinearImageWithAnImmutableSampler) {
  VkImageCreateInfo info = word_image(VK_IMAGE_TYPE_2D, {6, 4, 1}, 2, 2);
  info.tiling = VK_IMAGE_TILING_LINEAR;
  std::byte* memory = nullptr;
  VkImage image = make_image(info, &memory);
  const VkImageSubresource part = {kColor, 1, 1};
  VkSubresourceLayout layout;
  vkGetImageSubresourceLayout(device, image, &part, &layout);
  std::memcpy(memory + layout.offset + layout.rowPitch, Words{5, 6, 7}.data(), 12);

  VkSampler sampler = make(vkCreateSampler, vkDestroySampler,
                           {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                            .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER,
                            .borderColor = VK_BORDER_COLOR_INT_OPAQUE_WHITE});
  const VkDescriptorSetLayoutBinding binding = {0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1,
                                                kCompute, &sampler};
  const VkDescriptorSetLayoutBinding output = {0, kStorage, 1, kCompute};
  const Interface interface =
      make_blank_interface({{{}, nullptr, 0, 1, &output}, {{}, nullptr, 0, 1, &binding}});
  const Buffer result = make_buffer(Words(4));
  const VkDescriptorBufferInfo whole = result.whole();
  const VkDescriptorImageInfo view = {nullptr,
                                      make_view({.image = image,
                                                 .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                                 .format = info.format,
                                                 .subresourceRange = {kColor, 1, 1, 1, 1}}),
                                      kGeneral};
  constexpr VkStructureType kWrite = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET;
  const VkWriteDescriptorSet writes[] = {
      {kWrite, nullptr, interface.sets[0], 0, 0, 1, kStorage, nullptr, &whole},
      {kWrite, nullptr, interface.sets[1], 0, 0, 1, binding.descriptorType, &view}};
  vkUpdateDescriptorSets(device, 2, writes, 0, nullptr);
  const Stage stage = kernel("layout(set = 1, binding = 0) uniform usampler2D image;",
                             "result[i] = textureLod(image, vec2((i + 0.5) / 3, 0.75), 0).x;");
  dispatch(make_pipeline(stage, interface), interface, 4);
  EXPECT_EQ(result.read(), (Words{5, 6, 7, 1}));
}

TEST_F(Driver, FetchesFromAMultisampledImage) {
  VkImageCreateInfo info = word_image(VK_IMAGE_TYPE_2D, {2, 3, 1}, 1, 1);
  info.samples = VK_SAMPLE_COUNT_4_BIT;
  VkImage image = make_image(info);
  const VkImageSubresourceRange all = {kColor, 0, 1, 0, 1};
  const VkClearColorValue color = {.uint32 = {700}};
  run([&](VkCommandBuffer commands) {
    vkCmdClearColorImage(commands, image, kGeneral, &color, 1, &all);
  });
  VkImageView view = make_view({.image = image,
                                .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                .format = info.format,
                                .subresourceRange = all});
  const Stage stage = kernel(R"(
      #extension GL_EXT_samplerless_texture_functions : enable
      layout(binding = 1) uniform utexture2DMS image;)",
                             R"(
      result[i] = texelFetch(image, ivec2(1, 2), int(i)).x + 10 * textureSamples(image) +
                  textureSize(image).y;)");
  EXPECT_EQ(results_of(stage, 4,
                       {{0, 1, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, {}, {{nullptr, view, kGeneral}}}}),
            Words(4, 743));
}

}  // namespace
}  // namespace nirvana::client
