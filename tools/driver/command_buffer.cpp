#include "driver/command_buffer.h"

#include "driver/entry_points.h"
#include "driver/pool.h"

struct VkCommandPool_T : nirvana::driver::Pool<VkCommandBuffer_T> {};

namespace nirvana::driver {
namespace {

VkResult reset_pool(VkDevice /*device*/, VkCommandPool pool, VkCommandPoolResetFlags /*flags*/) {
  pool->for_each([](VkCommandBuffer_T& buffer) { buffer.reset(); });
  return VK_SUCCESS;
}

VkResult allocate_buffers(VkDevice device, const VkCommandBufferAllocateInfo* info,
                          VkCommandBuffer* buffers) {
  return info->commandPool->allocate(
      device, {buffers, info->commandBufferCount},
      [&](size_t /*i*/) { return std::make_unique<VkCommandBuffer_T>(device); });
}

void free_buffers(VkDevice /*device*/, VkCommandPool pool, uint32_t count,
                  const VkCommandBuffer* buffers) {
  pool->free({buffers, count});
}

template <typename Details>
VkResult reset(VkCommandBuffer buffer, Details /*details*/) {
  buffer->reset();
  return VK_SUCCESS;
}

VkResult end(VkCommandBuffer buffer) { return buffer->result; }

void execute_commands(VkCommandBuffer buffer, uint32_t count, const VkCommandBuffer* secondaries) {
  for (VkCommandBuffer secondary : std::span(secondaries, count)) {
    buffer->record([=] { secondary->execute(); });
  }
}

}  // namespace

void fail_recording(VkCommandBuffer buffer, VkResult result) { buffer->result = result; }

EntryPoints command_buffer_entry_points() {
  static const EntryPoint kTable[] = {
      NIRVANA_COMMAND(vkCreateCommandPool, create),
      NIRVANA_COMMAND(vkDestroyCommandPool, destroy),
      NIRVANA_COMMAND(vkResetCommandPool, reset_pool),
      NIRVANA_COMMAND(vkTrimCommandPool, nothing_to_do, "VK_KHR_maintenance1"),
      NIRVANA_COMMAND(vkAllocateCommandBuffers, allocate_buffers),
      NIRVANA_COMMAND(vkFreeCommandBuffers, free_buffers),
      NIRVANA_COMMAND(vkBeginCommandBuffer, reset),
      NIRVANA_COMMAND(vkResetCommandBuffer, reset),
      NIRVANA_COMMAND(vkEndCommandBuffer, end),
      NIRVANA_COMMAND(vkCmdExecuteCommands, execute_commands),
  };
  return kTable;
}

}  // namespace nirvana::driver
