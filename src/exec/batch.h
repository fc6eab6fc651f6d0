#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "exec/code.h"
#include "exec/kernels.h"
#include "exec/register.h"
#include "exec/run.h"
#include "nirvana/shape.h"

namespace nirvana::exec {

class Checker;

/// Zeroed words that start on a cache line.
class Storage {
 public:
  explicit Storage(size_t words) : chunks_((words + kChunkLanes - 1) / kChunkLanes) {}
  uint32_t* words() { return reinterpret_cast<uint32_t*>(chunks_.data()); }
  std::byte* bytes() { return reinterpret_cast<std::byte*>(chunks_.data()); }
  void clear() { std::fill(chunks_.begin(), chunks_.end(), Chunk{}); }

 private:
  struct alignas(kChunkLanes * 4) Chunk {
    uint32_t words[kChunkLanes];
  };
  std::vector<Chunk> chunks_;
};

/// How the lanes of a batch are divided among workgroups.
struct BatchShape {
  /// A multiple of Code::workgroup_alignment.
  uint32_t group_lanes;
  uint32_t groups;

  uint32_t lanes() const { return (group_lanes * groups + kChunkLanes - 1) & -kChunkLanes; }
};

/// Memory that physical pointers may reach.
struct AddressRange {
  uint64_t address = 0;
  std::span<std::byte> bytes;
};

/// Invocations that run in lockstep on one thread: whole workgroups, vertices or fragments. It is
/// all the state that steps work on.
class Batch {
 public:
  Batch(const Code& compiled, const Resources& bound, const RunOptions& run_options,
        BatchShape batch_shape);
  ~Batch();

  /// Runs the entry point on the lanes of `launched`, with zeroed private and shared memory.
  void run();

  // Operands. A step may leave anything in the lanes of its results that are not active.

  Register& operator[](Reg reg) { return registers_[static_cast<uint32_t>(reg)]; }
  Register source(const Step& step, uint32_t i) {
    return (*this)[step.operands[step.result_count + i]];
  }
  /// The words of a result that differs from lane to lane.
  uint32_t* result(const Step& step, uint32_t i) {
    Register& target = (*this)[step.operands[i]];
    target.lane_mask = Register::kVarying;
    return target.words;
  }
  void set_uniform(const Step& step, uint32_t i, uint32_t value) {
    Register& target = (*this)[step.operands[i]];
    target.lane_mask = Register::kUniform;
    std::fill_n(target.words, kChunkLanes, value);
  }
  /// For a value of any width that starts at that operand.
  ValueReader reader(const Step& step, uint32_t first_source, unsigned bits) {
    return {source(step, first_source), source(step, first_source + bits / 64), low_bits(bits)};
  }
  ValueWriter writer(const Step& step, uint32_t first_result, unsigned bits) {
    return {result(step, first_result), result(step, first_result + bits / 64), bits == 1};
  }
  uint64_t read(const Step& step, uint32_t first_source, unsigned bits, uint32_t lane) {
    return reader(step, first_source, bits)[lane];
  }

  // Control flow

  Mask& waiting_at(Label label) { return waiting_[static_cast<uint32_t>(label)]; }
  void go_to(Label label) { next = &code.steps[code.labels[static_cast<uint32_t>(label)]]; }
  /// The step that called a function, while it runs.
  const Step*& caller_of(uint32_t function) { return callers_[function]; }
  /// The active lanes that may write memory.
  Mask writers() const { return helpers.empty() ? active : active.without(helpers); }

  const Descriptor& descriptor(uint32_t handle) const;
  /// The range or buffer that starts at an address, or last before it. It may end before it too.
  AddressRange range_at(uint64_t address);
  std::byte* shared_memory_of(uint32_t lane) {
    return shared_memory.bytes() + shared_offsets[lane / kChunkLanes];
  }

  /// Its global invocation ID, or what Invocations::identify was told.
  Uint3 id_of(uint32_t lane) const { return id_of(lane, workgroup_ids[lane / shape.group_lanes]); }
  Uint3 id_of(uint32_t lane, Uint3 workgroup) const;
  /// Does nothing unless the program checks.
  void report(const Step& step, FindingKind kind, uint32_t lane, std::string_view detail);

  const Code& code;
  const Kernels kernels;
  const Resources& resources;
  const RunOptions options;
  const BatchShape shape;

  const Step* next = nullptr;
  Mask launched;
  /// Never empty when a step starts, unless that step is a label.
  Mask active;
  Mask helpers;
  Mask terminated;

  /// These three hold a word of every lane, then the next word of every lane, and so on.
  Storage private_memory;
  Storage inputs;
  Storage outputs;
  Storage shared_memory;
  /// For each chunk, where the shared memory of its workgroup starts.
  std::array<uint32_t, kMaxChunks> shared_offsets{};
  /// A copy, so that a stray store cannot change the program.
  std::vector<std::byte> constant_data;
  /// All batches of a dispatch share them.
  std::span<std::byte> global_variables;

  Grid grid;
  /// For each workgroup in the batch.
  std::vector<Uint3> workgroup_ids;
  /// For each axis and lane.
  std::array<std::vector<uint32_t>, 3> local_ids;

  /// Null unless the program checks.
  std::unique_ptr<Checker> checker;
  std::optional<uint32_t> traced_lane;

 private:
  void start();

  Storage register_words_;
  std::vector<Register> registers_;
  std::vector<Mask> waiting_;
  std::vector<const Step*> callers_;
  std::vector<std::span<const Descriptor>> bindings_;
};

}  // namespace nirvana::exec
