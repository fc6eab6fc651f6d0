// The commands that bind, dispatch and draw.

#include <cstring>

#include "driver/command_buffer.h"
#include "driver/device.h"
#include "driver/entry_points.h"
#include "driver/pipeline.h"
#include "driver/resources.h"
#include "exec/graphics/draw.h"

namespace nirvana::driver {
namespace {

BoundState& state_at(VkCommandBuffer buffer, VkPipelineBindPoint point) {
  return point == VK_PIPELINE_BIND_POINT_COMPUTE ? buffer->compute : buffer->graphics;
}

void bind_pipeline(VkCommandBuffer buffer, VkPipelineBindPoint point, VkPipeline pipeline) {
  state_at(buffer, point).pipeline = pipeline;
}

void bind_sets(VkCommandBuffer buffer, VkPipelineBindPoint point, VkPipelineLayout /*layout*/,
               uint32_t first, uint32_t count, const VkDescriptorSet* sets,
               uint32_t /*offset_count*/, const uint32_t* offsets) {
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t dynamic_count = sets[i]->layout->dynamic_count;
    state_at(buffer, point).sets.at(first + i) = {sets[i], keep(offsets, dynamic_count)};
    offsets += dynamic_count;
  }
}

void push_constants(VkCommandBuffer buffer, VkPipelineLayout /*layout*/, VkShaderStageFlags stages,
                    uint32_t offset, uint32_t size, const void* values) {
  const auto push = [&](BoundState& state) {
    const std::span<std::byte> target = part_of(state.push_constants, offset, size);
    std::memcpy(target.data(), values, target.size());
  };
  if (stages & VK_SHADER_STAGE_COMPUTE_BIT) push(buffer->compute);
  if (stages & VK_SHADER_STAGE_ALL_GRAPHICS) push(buffer->graphics);
}

void bind_vertex_buffers(VkCommandBuffer buffer, uint32_t first, uint32_t count,
                         const VkBuffer* sources, const VkDeviceSize* offsets) {
  for (uint32_t i = 0; i < count; ++i) {
    buffer->vertex_buffers.at(first + i) = part_of(sources[i]->memory, offsets[i]);
  }
}

/// Descriptors are read only now, so they may be updated after they were bound.
exec::Resources resources_of(VkDevice device, const BoundState& state) {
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
  return resources;
}

void run(VkDevice device, const BoundState& state, const exec::Grid& grid) {
  exec::dispatch(state.pipeline->programs[0], resources_of(device, state), grid,
                 device->run_options);
}

void dispatch_base(VkCommandBuffer buffer, uint32_t base_x, uint32_t base_y, uint32_t base_z,
                   uint32_t x, uint32_t y, uint32_t z) {
  buffer->record([=, state = buffer->compute] {
    run(buffer->device, state, {.count = {x, y, z}, .base = {base_x, base_y, base_z}});
  });
}

void dispatch(VkCommandBuffer buffer, uint32_t x, uint32_t y, uint32_t z) {
  dispatch_base(buffer, 0, 0, 0, x, y, z);
}

void dispatch_indirect(VkCommandBuffer buffer, VkBuffer counts, VkDeviceSize offset) {
  buffer->record([=, state = buffer->compute] {
    exec::Uint3 count{};
    const std::span<std::byte> source = part_of(counts->memory, offset, sizeof(count));
    std::memcpy(count.data(), source.data(), source.size());
    run(buffer->device, state, {count});
  });
}

void draw(VkCommandBuffer buffer, uint32_t count, uint32_t instances, uint32_t first,
          uint32_t first_instance) {
  const FixedState& fixed = buffer->graphics.pipeline->fixed.value();
  exec::DrawState state = fixed.draw;
  state.range = {first, count, first_instance, instances};
  state.width = std::min(state.width, buffer->attachments.width);
  state.height = std::min(state.height, buffer->attachments.height);
  state.color_targets = buffer->attachments.colors;
  state.depth_target = buffer->attachments.depth;
  for (const auto& [location, source, format, offset] : fixed.attributes) {
    for (const auto& [number, stride, rate] : fixed.bindings) {
      if (number != source) continue;
      state.attributes.push_back({location, find_texel_format(static_cast<uint32_t>(format)),
                                  part_of(buffer->vertex_buffers.at(source), offset), stride,
                                  rate == VK_VERTEX_INPUT_RATE_INSTANCE});
    }
  }
  buffer->record([state, device = buffer->device, bound = buffer->graphics] {
    const std::vector<exec::Program>& programs = bound.pipeline->programs;
    exec::draw(programs[0], programs[1], resources_of(device, bound), state, device->run_options);
  });
}

}  // namespace

EntryPoints shader_entry_points() {
  static const EntryPoint kTable[] = {
      NIRVANA_COMMAND(vkCmdBindPipeline, bind_pipeline),
      NIRVANA_COMMAND(vkCmdBindDescriptorSets, bind_sets),
      NIRVANA_COMMAND(vkCmdPushConstants, push_constants),
      NIRVANA_COMMAND(vkCmdDispatch, dispatch),
      NIRVANA_COMMAND(vkCmdDispatchBase, dispatch_base, "VK_KHR_device_group"),
      NIRVANA_COMMAND(vkCmdDispatchIndirect, dispatch_indirect),
      NIRVANA_COMMAND(vkCmdBindVertexBuffers, bind_vertex_buffers),
      NIRVANA_COMMAND(vkCmdDraw, draw),
  };
  return kTable;
}

}  // namespace nirvana::driver
