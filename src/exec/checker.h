#pragma once

#include <cstdint>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "exec/memory.h"
#include "exec/run.h"

namespace nirvana::exec {

enum class AccessKind : uint8_t { read, write, atomic };

/// Watches a batch of one workgroup, or of vertices or fragments, for the mistakes of FindingKind.
/// It keeps a record for each byte of private and shared memory.
class Checker {
 public:
  explicit Checker(Batch& batch) : batch_(batch) {}

  /// Forgets all about memory, for a new run.
  void start();
  /// For the variable of `range`: in private memory that of each active lane.
  void set_initialized(const MemoryAccess& range, bool initialized);
  /// Takes an access that is in bounds.
  void access(const Step& step, uint32_t lane, const MemoryAccess& access, uint32_t offset,
              AccessKind kind);
  void barrier(const Step& step, Scope scope);
  void report(const Step& step, FindingKind kind, uint32_t lane, std::string_view detail);

 private:
  struct Visit {
    /// The barriers before it, plus one. Zero if there was no visit.
    uint32_t time = 0;
    uint32_t origin = 0;
    uint16_t lane = 0;
    AccessKind kind = AccessKind::read;
  };
  struct SharedByte {
    Visit write;
    /// By two lanes, of two subgroups if possible: then a write races with one, if with any.
    Visit reads[2];
    bool initialized = false;
  };

  size_t private_index(uint32_t lane, uint32_t offset) const;
  uint32_t subgroup_of(uint32_t lane) const;
  /// Whether a barrier lies between the visit and what the lane does now.
  bool is_fenced(const Visit& visit, uint32_t lane) const;
  void check_race(const Step& step, const Visit& earlier, const Visit& now, uint32_t offset);
  void visit_shared(const Step& step, const Visit& now, uint32_t offset);

  Batch& batch_;
  std::vector<bool> private_initialized_;
  std::vector<SharedByte> shared_;
  uint32_t time_ = 1;
  /// The times just after the last barriers.
  uint32_t workgroup_fence_ = 0;
  std::vector<uint32_t> subgroup_fences_;
  std::set<std::pair<uint32_t, FindingKind>> reported_;
};

}  // namespace nirvana::exec
