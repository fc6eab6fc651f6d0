#pragma once

#include <map>
#include <string>
#include <vector>

#include "driver/private_data.h"
#include "driver/queue.h"
#include "exec/run.h"

struct VkDevice_T : nirvana::driver::Dispatchable {
  VkDevice_T(VkInstance owner, const VkDeviceCreateInfo& info);

  bool has_enabled(std::string_view extension) const {
    return std::find(extensions.begin(), extensions.end(), extension) != extensions.end();
  }

  VkInstance instance;
  std::vector<std::string> extensions;
  nirvana::exec::RunOptions run_options;
  nirvana::driver::PrivateData private_data;

  std::mutex addressable_mutex;
  /// The memory that shaders may reach by address, which is the host's address.
  std::map<uint64_t, std::span<std::byte>> addressable;

  /// It is last, so that its thread ends first.
  VkQueue_T queue;
};
