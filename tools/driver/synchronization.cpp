// Submission, fences, semaphores and events. Each command ends before the next one starts, so
// barriers and binary semaphores have nothing left to order.

#include "driver/command_buffer.h"
#include "driver/device.h"
#include "driver/entry_points.h"

struct VkSemaphore_T {
  explicit VkSemaphore_T(const VkSemaphoreCreateInfo& info) {
    const auto* type = nirvana::driver::find_in_chain<const VkSemaphoreTypeCreateInfo>(
        info.pNext, VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO);
    is_timeline = type && type->semaphoreType == VK_SEMAPHORE_TYPE_TIMELINE;
    if (is_timeline) value = type->initialValue;
  }

  bool is_timeline = false;
  uint64_t value = 0;
};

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

/// A value of a timeline semaphore.
struct TimePoint {
  VkSemaphore semaphore;
  uint64_t value;
};

/// What either form of a submission's batch asks for.
struct Submission {
  explicit Submission(const VkSubmitInfo& info)
      : buffers(keep(info.pCommandBuffers, info.commandBufferCount)) {
    const auto* values = find_in_chain<const VkTimelineSemaphoreSubmitInfo>(
        info.pNext, VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO);
    for (uint32_t i = 0; i < info.waitSemaphoreCount; ++i) {
      VkSemaphore semaphore = info.pWaitSemaphores[i];
      if (values && semaphore->is_timeline)
        waits.push_back({semaphore, values->pWaitSemaphoreValues[i]});
    }
    for (uint32_t i = 0; i < info.signalSemaphoreCount; ++i) {
      VkSemaphore semaphore = info.pSignalSemaphores[i];
      if (values && semaphore->is_timeline)
        signals.push_back({semaphore, values->pSignalSemaphoreValues[i]});
    }
  }

  explicit Submission(const VkSubmitInfo2& info)
      : waits(points_of({info.pWaitSemaphoreInfos, info.waitSemaphoreInfoCount})),
        signals(points_of({info.pSignalSemaphoreInfos, info.signalSemaphoreInfoCount})) {
    for (const auto& buffer : std::span(info.pCommandBufferInfos, info.commandBufferInfoCount)) {
      buffers.push_back(buffer.commandBuffer);
    }
  }

  static std::vector<TimePoint> points_of(std::span<const VkSemaphoreSubmitInfo> infos) {
    std::vector<TimePoint> points;
    for (const VkSemaphoreSubmitInfo& info : infos) {
      if (info.semaphore->is_timeline) points.push_back({info.semaphore, info.value});
    }
    return points;
  }

  void run(VkQueue queue) const {
    for (const TimePoint& point : waits) {
      if (queue->wait([&] { return point.semaphore->value >= point.value; }) != VK_SUCCESS) return;
    }
    for (VkCommandBuffer buffer : buffers) buffer->execute();
    queue->update([&] {
      for (const TimePoint& point : signals) point.semaphore->value = point.value;
    });
  }

  std::vector<TimePoint> waits;
  std::vector<VkCommandBuffer> buffers;
  std::vector<TimePoint> signals;
};

template <typename Info>
VkResult submit(VkQueue queue, uint32_t count, const Info* infos, VkFence fence) {
  return queue->submit([=, batches = std::vector<Submission>(infos, infos + count)] {
    for (const Submission& batch : batches) batch.run(queue);
    if (fence) queue->update([&] { fence->is_set = true; });
  });
}

VkResult signal_semaphore(VkDevice device, const VkSemaphoreSignalInfo* info) {
  device->queue.update([&] { info->semaphore->value = info->value; });
  return VK_SUCCESS;
}

VkResult wait_for_semaphores(VkDevice device, const VkSemaphoreWaitInfo* info,
                             uint64_t nanoseconds) {
  const auto is_ready = [&] {
    uint32_t reached = 0;
    for (uint32_t i = 0; i < info->semaphoreCount; ++i) {
      reached += info->pSemaphores[i]->value >= info->pValues[i];
    }
    return info->flags & VK_SEMAPHORE_WAIT_ANY_BIT ? reached > 0 : reached == info->semaphoreCount;
  };
  return device->queue.wait(is_ready, nanoseconds);
}

VkResult get_semaphore_value(VkDevice device, VkSemaphore semaphore, uint64_t* value) {
  return device->queue.wait([&] {
    *value = semaphore->value;
    return true;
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

template <bool IsSet, typename Dependency>
void record_event(VkCommandBuffer buffer, VkEvent event, Dependency /*dependency*/) {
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
  constexpr std::string_view kSecond = "VK_KHR_synchronization2";
  constexpr std::string_view kTimelines = "VK_KHR_timeline_semaphore";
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
      NIRVANA_COMMAND(vkSignalSemaphore, signal_semaphore, kTimelines),
      NIRVANA_COMMAND(vkWaitSemaphores, wait_for_semaphores, kTimelines),
      NIRVANA_COMMAND(vkGetSemaphoreCounterValue, get_semaphore_value, kTimelines),
      NIRVANA_COMMAND(vkQueueSubmit2, submit, kSecond),
      NIRVANA_COMMAND(vkCmdSetEvent2, record_event<true>, kSecond),
      NIRVANA_COMMAND(vkCmdResetEvent2, record_event<false>, kSecond),
      NIRVANA_COMMAND(vkCmdWaitEvents2, wait_for_events, kSecond),
      NIRVANA_COMMAND(vkCmdPipelineBarrier2, nothing_to_do, kSecond),
  };
  return kTable;
}

}  // namespace nirvana::driver
