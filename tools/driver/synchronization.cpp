// Submission, fences, semaphores and events. Each command ends before the next one starts, so
// barriers and semaphores have nothing left to order.

#include "driver/command_buffer.h"
#include "driver/device.h"
#include "driver/entry_points.h"

struct VkSemaphore_T {};

struct VkFence_T {
  explicit VkFence_T(const VkFenceCreateInfo& info)
      : is_set(info.flags & VK_FENCE_CREATE_SIGNALED_BIT) {}

  bool is_set;
};

struct VkEvent_T {
  bool is_set = false;
};

namespace nirvana::driver {
namespace {

VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo* batches, VkFence fence) {
  std::vector<VkCommandBuffer> buffers;
  for (const VkSubmitInfo& batch : std::span(batches, count)) {
    buffers.insert(buffers.end(), batch.pCommandBuffers,
                   batch.pCommandBuffers + batch.commandBufferCount);
  }
  return queue->submit([=] {
    for (VkCommandBuffer buffer : buffers) buffer->execute();
    if (fence) queue->update([&] { fence->is_set = true; });
  });
}

VkResult reset_fences(VkDevice device, uint32_t count, const VkFence* fences) {
  device->queue.update([&] {
    for (VkFence fence : std::span(fences, count)) fence->is_set = false;
  });
  return VK_SUCCESS;
}

VkResult wait_for_fences(VkDevice device, uint32_t count, const VkFence* fences, VkBool32 for_all,
                         uint64_t nanoseconds) {
  const auto is_ready = [&] {
    const auto set = std::count_if(fences, fences + count, [](VkFence f) { return f->is_set; });
    return for_all ? set == count : set > 0;
  };
  return device->queue.wait(is_ready, nanoseconds);
}

VkResult get_fence_status(VkDevice device, VkFence fence) {
  const VkResult result = wait_for_fences(device, 1, &fence, VK_TRUE, 0);
  return result == VK_TIMEOUT ? VK_NOT_READY : result;
}

VkResult get_event_status(VkDevice device, VkEvent event) {
  const VkResult result = device->queue.wait([&] { return event->is_set; }, 0);
  if (result == VK_ERROR_DEVICE_LOST) return result;
  return result == VK_SUCCESS ? VK_EVENT_SET : VK_EVENT_RESET;
}

template <bool IsSet>
VkResult change_event(VkDevice device, VkEvent event) {
  device->queue.update([&] { event->is_set = IsSet; });
  return VK_SUCCESS;
}

template <bool IsSet>
void record_event(VkCommandBuffer buffer, VkEvent event, VkPipelineStageFlags /*stages*/) {
  buffer->record([=] { change_event<IsSet>(buffer->device, event); });
}

template <typename... Barriers>
void wait_for_events(VkCommandBuffer buffer, uint32_t count, const VkEvent* events,
                     Barriers... /*barriers*/) {
  for (VkEvent event : std::span(events, count)) {
    buffer->record([=] { buffer->device->queue.wait([&] { return event->is_set; }); });
  }
}

}  // namespace

EntryPoints synchronization_entry_points() {
  static const EntryPoint kTable[] = {
      NIRVANA_COMMAND(vkQueueSubmit, submit),
      NIRVANA_COMMAND(vkCreateFence, create),
      NIRVANA_COMMAND(vkDestroyFence, destroy),
      NIRVANA_COMMAND(vkResetFences, reset_fences),
      NIRVANA_COMMAND(vkWaitForFences, wait_for_fences),
      NIRVANA_COMMAND(vkGetFenceStatus, get_fence_status),
      NIRVANA_COMMAND(vkCreateSemaphore, create),
      NIRVANA_COMMAND(vkDestroySemaphore, destroy),
      NIRVANA_COMMAND(vkCreateEvent, create),
      NIRVANA_COMMAND(vkDestroyEvent, destroy),
      NIRVANA_COMMAND(vkGetEventStatus, get_event_status),
      NIRVANA_COMMAND(vkSetEvent, change_event<true>),
      NIRVANA_COMMAND(vkResetEvent, change_event<false>),
      NIRVANA_COMMAND(vkCmdSetEvent, record_event<true>),
      NIRVANA_COMMAND(vkCmdResetEvent, record_event<false>),
      NIRVANA_COMMAND(vkCmdWaitEvents, wait_for_events),
      NIRVANA_COMMAND(vkCmdPipelineBarrier, nothing_to_do),
  };
  return kTable;
}

}  // namespace nirvana::driver
