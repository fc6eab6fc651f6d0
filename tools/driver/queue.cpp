#include "driver/queue.h"

#include <chrono>

#include "driver/instance.h"

VkQueue_T::VkQueue_T(VkInstance instance) : instance_(instance), thread_([this] { work(); }) {}

VkQueue_T::~VkQueue_T() {
  update([&] { has_stopped_ = true; });
  thread_.join();
}

VkResult VkQueue_T::submit(Job job) {
  const std::lock_guard lock(mutex_);
  if (has_stopped_) return VK_ERROR_DEVICE_LOST;
  jobs_.push_back(std::move(job));
  changed_.notify_all();
  return VK_SUCCESS;
}

VkResult VkQueue_T::wait_until_idle() {
  return wait([&] { return jobs_.empty(); });
}

void VkQueue_T::update(const std::function<void()>& change) {
  const std::lock_guard lock(mutex_);
  change();
  changed_.notify_all();
}

VkResult VkQueue_T::wait(const std::function<bool()>& is_ready, uint64_t nanoseconds) {
  // Over a century, and still safe to add to the clock.
  const std::chrono::nanoseconds timeout(std::min<uint64_t>(nanoseconds, INT64_MAX / 2));
  std::unique_lock lock(mutex_);
  const bool is_in_time =
      changed_.wait_for(lock, timeout, [&] { return has_stopped_ || is_ready(); });
  if (has_stopped_) return VK_ERROR_DEVICE_LOST;
  return is_in_time ? VK_SUCCESS : VK_TIMEOUT;
}

void VkQueue_T::work() {
  const Job* next = nullptr;
  while (wait([&] { return (next = jobs_.empty() ? nullptr : &jobs_.front()); }) == VK_SUCCESS) {
    const bool has_failed = !run(*next);
    update([&] {
      jobs_.pop_front();
      has_stopped_ |= has_failed;
    });
  }
}

bool VkQueue_T::run(const Job& job) {
  try {
    job();
    return true;
  } catch (const std::exception& error) {
    instance_->report_error(error.what());
    return false;
  }
}
