// The commands that bind and dispatch.

#include <cstring>

#include "driver/command_buffer.h"
#include "driver/device.h"
#include "driver/entry_points.h"
#include "driver/pipeline.h"
#include "driver/resources.h"

namespace nirvana::driver {
namespace {

void bind_pipeline(VkCommandBuffer buffer, VkPipelineBindPoint /*point*/, VkPipeline pipeline) {
  buffer->state.pipeline = pipeline;
}

void bind_sets(VkCommandBuffer buffer, VkPipelineBindPoint /*point*/, VkPipelineLayout /*layout*/,
               uint32_t first, uint32_t count, const VkDescriptorSet* sets,
               uint32_t /*offset_count*/, const uint32_t* offsets) {
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t dynamic_count = sets[i]->layout->dynamic_count;
    buffer->state.sets.at(first + i) = {sets[i], keep(offsets, dynamic_count)};
    offsets += dynamic_count;
  }
}

void push_constants(VkCommandBuffer buffer, VkPipelineLayout /*layout*/, VkShaderStageFlags stages,
                    uint32_t offset, uint32_t size, const void* values) {
  if (!(stages & VK_SHADER_STAGE_COMPUTE_BIT)) return;
  const std::span<std::byte> target = part_of(buffer->state.push_constants, offset, size);
  std::memcpy(target.data(), values, target.size());
}

/// Descriptors are read only now, so they may be updated after they were bound.
void run(VkDevice device, const ComputeState& state, const exec::Grid& grid) {
  exec::Resources resources;
  for (const auto& [point, first, count] : state.pipeline->ranges) {
    resources.indexed.resize(first);
    state.sets[point.set].append_binding(point.binding, count, resources.indexed);
  }
  resources.push_constants = state.push_constants;
  {
    const std::lock_guard lock(device->addressable_mutex);
    resources.addressable = device->addressable;
  }
  for (size_t i = 0; state.pipeline->has_windows && i < resources.indexed.size(); ++i) {
    const uint64_t window = VkPipeline_T::kFirstWindow + i * VkPipeline_T::kWindowBytes;
    resources.addressable[window] = resources.indexed[i].buffer;
  }
  exec::dispatch(state.pipeline->program, resources, grid, device->run_options);
}

void dispatch_base(VkCommandBuffer buffer, uint32_t base_x, uint32_t base_y, uint32_t base_z,
                   uint32_t x, uint32_t y, uint32_t z) {
  buffer->record([=, state = buffer->state] {
    run(buffer->device, state, {.count = {x, y, z}, .base = {base_x, base_y, base_z}});
  });
}

void dispatch(VkCommandBuffer buffer, uint32_t x, uint32_t y, uint32_t z) {
  dispatch_base(buffer, 0, 0, 0, x, y, z);
}

void dispatch_indirect(VkCommandBuffer buffer, VkBuffer counts, VkDeviceSize offset) {
  buffer->record([=, state = buffer->state] {
    exec::Uint3 count{};
    const std::span<std::byte> source = part_of(counts->memory, offset, sizeof(count));
    std::memcpy(count.data(), source.data(), source.size());
    run(buffer->device, state, {count});
  });
}

}  // namespace

EntryPoints compute_entry_points() {
  static const EntryPoint kTable[] = {
      NIRVANA_COMMAND(vkCmdBindPipeline, bind_pipeline),
      NIRVANA_COMMAND(vkCmdBindDescriptorSets, bind_sets),
      NIRVANA_COMMAND(vkCmdPushConstants, push_constants),
      NIRVANA_COMMAND(vkCmdDispatch, dispatch),
      NIRVANA_COMMAND(vkCmdDispatchBase, dispatch_base, "VK_KHR_device_group"),
      NIRVANA_COMMAND(vkCmdDispatchIndirect, dispatch_indirect),
  };
  return kTable;
}

}  // namespace nirvana::driver
