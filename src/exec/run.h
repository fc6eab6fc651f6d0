#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "exec/program.h"
#include "exec/resources.h"

namespace nirvana::exec {

enum class FindingKind : uint8_t {
  out_of_bounds,
  uninitialized_read,
  shared_memory_race,
  buffer_race,
  divergent_barrier,
};

/// A mistake in a shader. Each instruction reports each kind once, for the first invocation.
struct Finding {
  FindingKind kind;
  std::string detail;
  /// As the shader is printed, with its source location if it has one.
  std::string instruction;
  /// A global invocation ID, or what Invocations::identify was told.
  Uint3 invocation;
};

/// All of a finding, for the user.
std::string describe(const Finding& finding);

/// What checking, tracing and printing produce. Runs add to it, also those that end in an error.
struct Report {
  std::vector<Finding> findings;
  /// A line for each instruction that the traced invocation runs, up to kMaxTraceBytes.
  std::string trace;
  /// What printf and debugPrintfEXT wrote, up to the same limit.
  std::string printed;
};

constexpr uint64_t kDefaultStepLimit = 100'000'000;
/// A check looks for races on the first so many bytes of buffers that a dispatch reaches.
constexpr size_t kMaxWatchedBytes = size_t{32} << 20;
constexpr size_t kMaxTraceBytes = size_t{64} << 20;

struct RunOptions {
  /// The instructions that invocations which run together may take. Past it, a run throws an Error
  /// of the kind `limit`.
  uint64_t step_limit = kDefaultStepLimit;
  /// Zero is one for each core. A program that checks, traces or prints to a report runs on one.
  uint32_t threads = 0;
  /// The invocation to trace, named as in Finding.
  std::optional<Uint3> traced;
  Report* report = nullptr;
};

/// The workgroups from `base` up to `base + count`.
struct Grid {
  Uint3 count = {1, 1, 1};
  Uint3 base = {0, 0, 0};
  /// What a kernel's get_work_dim() gives.
  uint32_t dimensions = 3;
};

/// Runs a compute shader, and returns when it is done.
void dispatch(const Program& program, const Resources& resources, const Grid& grid,
              const RunOptions& options = {});

class Batch;

/// Runs a vertex or fragment shader on up to kLanes invocations at a time. Four consecutive lanes
/// are a quad: top left, top right, bottom left, bottom right.
class Invocations {
 public:
  static constexpr uint32_t kLanes = 64;
  /// One 32-bit word for each lane. A true boolean has all bits set.
  using Words = std::span<uint32_t, kLanes>;

  /// The program and the resources must outlive this object.
  Invocations(const Program& program, const Resources& resources, const RunOptions& options = {});
  ~Invocations();

  /// Takes one of Program::inputs(). Inputs start as zero, and keep their contents from run to run.
  Words input(const InterfaceWord& word);
  /// Names a lane in findings and for tracing: (x, y, 0) of a pixel, or (vertex, instance, 0).
  void identify(uint32_t lane, Uint3 id);

  /// Takes a bit for each lane. Helpers are among the active lanes, and write no memory. Returns
  /// the active lanes that are no helpers, and were neither demoted nor terminated.
  uint64_t run(uint64_t active, uint64_t helpers = 0);

  /// Takes one of Program::outputs(). Zero where the last run wrote nothing.
  Words output(const InterfaceWord& word);

 private:
  std::unique_ptr<Batch> batch_;
};

}  // namespace nirvana::exec
