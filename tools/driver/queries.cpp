// Timestamps, the one kind of query that needs neither graphics nor a feature.

#include <chrono>
#include <cstring>

#include "driver/command_buffer.h"
#include "driver/device.h"
#include "driver/entry_points.h"
#include "driver/resources.h"

struct VkQueryPool_T {
  explicit VkQueryPool_T(const VkQueryPoolCreateInfo& info) : results(info.queryCount) {}

  std::vector<std::optional<uint64_t>> results;
};

namespace nirvana::driver {
namespace {

void reset_on_host(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count) {
  device->queue.update([&] { std::fill_n(pool->results.begin() + first, count, std::nullopt); });
}

void reset_queries(VkCommandBuffer buffer, VkQueryPool pool, uint32_t first, uint32_t count) {
  buffer->record([=] { reset_on_host(buffer->device, pool, first, count); });
}

template <typename Stage>
void write_timestamp(VkCommandBuffer buffer, Stage /*stage*/, VkQueryPool pool, uint32_t query) {
  buffer->record([=] {
    const std::chrono::nanoseconds now = std::chrono::steady_clock::now().time_since_epoch();
    buffer->device->queue.update([&] { pool->results[query] = now.count(); });
  });
}

void write_result(std::byte* target, std::optional<uint64_t> result, VkQueryResultFlags flags) {
  const size_t size = flags & VK_QUERY_RESULT_64_BIT ? sizeof(uint64_t) : sizeof(uint32_t);
  const uint64_t is_available = result.has_value();
  if (result) std::memcpy(target, &*result, size);
  if (flags & VK_QUERY_RESULT_WITH_AVAILABILITY_BIT)
    std::memcpy(target + size, &is_available, size);
}

VkResult get_results(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count,
                     size_t /*size*/, void* data, VkDeviceSize stride, VkQueryResultFlags flags) {
  const auto write_all = [&] {
    bool has_all = true;
    for (uint32_t i = 0; i < count; ++i) {
      write_result(static_cast<std::byte*>(data) + i * stride, pool->results[first + i], flags);
      has_all &= pool->results[first + i].has_value();
    }
    return has_all;
  };
  const VkResult result =
      device->queue.wait(write_all, flags & VK_QUERY_RESULT_WAIT_BIT ? UINT64_MAX : 0);
  return result == VK_TIMEOUT ? VK_NOT_READY : result;
}

void copy_results(VkCommandBuffer buffer, VkQueryPool pool, uint32_t first, uint32_t count,
                  VkBuffer to, VkDeviceSize offset, VkDeviceSize stride, VkQueryResultFlags flags) {
  // Only the queue makes a result available, so it would wait in vain.
  buffer->record([=] {
    const std::span<std::byte> target = part_of(to->memory, offset);
    get_results(buffer->device, pool, first, count, target.size(), target.data(), stride,
                flags & ~VK_QUERY_RESULT_WAIT_BIT);
  });
}

}  // namespace

EntryPoints query_entry_points() {
  static const EntryPoint kTable[] = {
      NIRVANA_COMMAND(vkCreateQueryPool, create),
      NIRVANA_COMMAND(vkDestroyQueryPool, destroy),
      NIRVANA_COMMAND(vkGetQueryPoolResults, get_results),
      NIRVANA_COMMAND(vkCmdResetQueryPool, reset_queries),
      NIRVANA_COMMAND(vkCmdWriteTimestamp, write_timestamp),
      NIRVANA_COMMAND(vkCmdWriteTimestamp2, write_timestamp, "VK_KHR_synchronization2"),
      NIRVANA_COMMAND(vkResetQueryPool, reset_on_host, "VK_EXT_host_query_reset"),
      NIRVANA_COMMAND(vkCmdCopyQueryPoolResults, copy_results),
  };
  return kTable;
}

}  // namespace nirvana::driver
