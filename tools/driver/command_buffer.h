#pragma once

#include <array>
#include <functional>
#include <vector>

#include "driver/capabilities.h"
#include "driver/descriptors.h"
#include "driver/render_pass.h"

namespace nirvana::driver {

/// What a dispatch or a draw takes from the commands before it.
struct BoundState {
  VkPipeline pipeline = nullptr;
  std::array<BoundSet, kMaxBoundSets> sets;
  std::array<std::byte, kMaxPushConstantBytes> push_constants{};
};

/// A copy of an array that the application owns only during a call.
template <typename T>
std::vector<T> keep(const T* items, size_t count) {
  return {items, items + count};
}

}  // namespace nirvana::driver

/// A list of closures, each with all that it needs, which the queue calls in order.
struct VkCommandBuffer_T : nirvana::driver::Dispatchable {
  explicit VkCommandBuffer_T(VkDevice owner) : device(owner) {}

  void record(std::function<void()> command) { commands.push_back(std::move(command)); }
  void execute() const {
    for (const std::function<void()>& command : commands) command();
  }
  void reset() {
    commands.clear();
    compute = graphics = {};
    vertex_buffers = {};
    attachments = {};
    result = VK_SUCCESS;
  }

  VkDevice device;
  std::vector<std::function<void()>> commands;
  nirvana::driver::BoundState compute;
  nirvana::driver::BoundState graphics;
  std::array<std::span<std::byte>, nirvana::driver::kMaxVertexBindings> vertex_buffers;
  nirvana::driver::Attachments attachments;
  VkResult result = VK_SUCCESS;
};
