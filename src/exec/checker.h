#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "exec/memory.h"
#include "exec/run.h"

namespace nirvana::exec {

enum class AccessKind : uint8_t { read, write, atomic };

/// Watches a batch of one workgroup, or of vertices or fragments, for the mistakes of FindingKind.
/// It keeps a record for each byte of private and shared memory, and for each word of a buffer.
///
/// Two accesses race if they come from different invocations, reach one byte, one of them writes,
/// they are not both atomic, and nothing orders them ("Data Race" in Vulkan's memory model). A
/// barrier orders its workgroup or subgroup. Accesses to a buffer also count as ordered if a memory
/// barrier follows the first and an atomic operation comes between that and the second, which is
/// how a release is paired with an acquire.
class Checker {
 public:
  explicit Checker(Batch& batch) : batch_(batch) {}

  /// Forgets all about private and shared memory, for the next workgroup.
  void start();
  /// For the variable of `range`: in private memory that of each active lane.
  void set_initialized(const MemoryAccess& range, bool initialized);
  /// Takes an access that is in bounds.
  void access(const Step& step, uint32_t lane, const MemoryAccess& access, uint32_t offset,
              uint32_t bytes, AccessKind kind);
  /// The same for a buffer, or for global memory. `changes` is false for a store of the value that
  /// is there already: invocations that all write one value leave no doubt about the result.
  void access_buffer(const Step& step, uint32_t lane, std::span<const std::byte> bytes,
                     AccessKind kind, bool changes);
  void memory_barrier();
  void barrier(const Step& step, Scope scope);
  void report(const Step& step, FindingKind kind, uint32_t lane, std::string_view detail);

 private:
  struct Visit {
    /// The barriers before it, plus one. Zero if there was no visit.
    uint32_t time = 0;
    uint32_t origin = 0;
    uint16_t lane = 0;
    AccessKind kind = AccessKind::read;
    /// In a buffer: a bit for each byte of the word that it reaches, and its place in `groups_`.
    uint8_t bytes = 0;
    uint32_t group = 0;
  };
  struct SharedByte {
    Visit write;
    /// By two lanes, of two subgroups if possible: then a write races with one, if with any.
    Visit reads[2];
    bool initialized = false;
  };
  struct BufferWord {
    Visit write;
    Visit reads[2];
  };
  static constexpr size_t kPageWords = 64;
  struct Group {
    Uint3 id{};
    /// The time just after its last memory barrier.
    uint32_t release = 0;
  };

  size_t private_index(uint32_t lane, uint32_t offset) const;
  uint32_t subgroup_of(uint32_t lane) const;
  /// Whether a barrier lies between the visit and what the lane does now.
  bool is_fenced(const Visit& visit, uint32_t lane) const;
  void check_race(const Step& step, const Visit& earlier, const Visit& now, uint32_t offset);
  void visit_shared(const Step& step, const Visit& now, uint32_t offset);
  void note_read(Visit (&reads)[2], const Visit& now) const;
  /// Null for memory past kMaxWatchedBytes.
  BufferWord* word_at(uintptr_t address);
  bool is_ordered_in_buffer(const Visit& earlier, const Visit& now) const;
  void check_buffer_race(const Step& step, const Visit& earlier, const Visit& now);

  Batch& batch_;
  std::vector<bool> private_initialized_;
  std::vector<SharedByte> shared_;
  uint32_t time_ = 1;
  /// The times just after the last barriers.
  uint32_t workgroup_fence_ = 0;
  std::vector<uint32_t> subgroup_fences_;
  /// By the host's address, so that two bindings of one buffer meet.
  std::unordered_map<uintptr_t, std::array<BufferWord, kPageWords>> pages_;
  /// Those that have reached a buffer. The current one is last.
  std::vector<Group> groups_;
  bool has_group_ = false;
  /// The current workgroup's release, as it was at its last atomic operation.
  std::optional<uint32_t> acquired_;
  std::set<std::pair<uint32_t, FindingKind>> reported_;
};

}  // namespace nirvana::exec
