#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "driver/structures.h"

/// Runs jobs in order on a thread of its own. Its lock also guards what the host and the jobs
/// share: the state of fences, events and queries.
struct VkQueue_T : nirvana::driver::Dispatchable {
 public:
  using Job = std::function<void()>;

  explicit VkQueue_T(VkInstance instance);
  ~VkQueue_T();

  /// A job that throws loses the device: its message is reported, and no later job runs.
  VkResult submit(Job job);
  VkResult wait_until_idle();

  /// Calls `change` under the lock, and wakes all who wait.
  void update(const std::function<void()>& change);
  /// `is_ready` is called under the lock. Returns success, a timeout or that the device is lost.
  VkResult wait(const std::function<bool()>& is_ready, uint64_t nanoseconds = UINT64_MAX);

 private:
  void work();
  bool run(const Job& job);

  VkInstance instance_;
  std::mutex mutex_;
  std::condition_variable changed_;
  /// The first one stays here while it runs.
  std::deque<Job> jobs_;
  bool has_stopped_ = false;
  std::thread thread_;
};
