#include "exec/run.h"

#include <atomic>
#include <cfenv>
#include <future>
#include <thread>

#include "exec/batch.h"
#include "util/error.h"

namespace nirvana::exec {
namespace {

/// Steps follow IEEE 754, whatever rounding or flushing the caller has set. Threads inherit it.
class DefaultFloatEnvironment {
 public:
  DefaultFloatEnvironment() {
    std::fegetenv(&callers_);
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
  DefaultFloatEnvironment& operator=(const DefaultFloatEnvironment&) = delete;
  ~DefaultFloatEnvironment() { std::fesetenv(&callers_); }

 private:
  std::fenv_t callers_{};
};

uint64_t volume(const Uint3& size) { return uint64_t{size[0]} * size[1] * size[2]; }

Uint3 position_in(const Uint3& size, uint64_t index) {
  return {static_cast<uint32_t>(index % size[0]), static_cast<uint32_t>(index / size[0] % size[1]),
          static_cast<uint32_t>(index / size[0] / size[1])};
}

bool is_observed(const Code& code) { return code.options.check || code.options.trace; }

/// Enough to pay for the dispatch of a step, and few enough to stay in the processor's caches.
uint32_t preferred_lanes(const Code& code) {
  constexpr uint32_t kRegisterBytes = 32 << 10;
  constexpr uint32_t kPrivateBytes = 512 << 10;
  const auto registers = static_cast<uint32_t>(code.register_count - code.constants.size());
  const uint32_t lanes = std::clamp(kRegisterBytes / 4 / (registers + 1), 256U, kMaxLanes);
  return std::min(lanes, kPrivateBytes / (code.private_bytes + 1));
}

BatchShape shape_for(const Code& code, uint64_t groups_for_each_thread) {
  const uint32_t unit = code.workgroup_alignment;
  const auto group_lanes =
      static_cast<uint32_t>((volume(code.info.workgroup_size) + unit - 1) / unit * unit);
  const bool runs_alone = is_observed(code) || code.separates_workgroups;
  const uint32_t most = runs_alone ? 1 : std::max(preferred_lanes(code) / group_lanes, 1U);
  return {group_lanes,
          static_cast<uint32_t>(std::clamp<uint64_t>(groups_for_each_thread, 1, most))};
}

Uint3 local_id_of(const ShaderInfo& info, uint32_t index) {
  const Uint3& size = info.workgroup_size;
  if (info.derivative_group != DerivativeGroup::quads) return position_in(size, index);
  const Uint3 quad = position_in({size[0] / 2, size[1] / 2, size[2]}, index / 4);
  return {quad[0] * 2 + index % 2, quad[1] * 2 + index / 2 % 2, quad[2]};
}

void assign_local_ids(Batch& batch) {
  const ShaderInfo& info = batch.code.info;
  for (uint32_t index = 0; index < volume(info.workgroup_size); ++index) {
    const Uint3 id = local_id_of(info, index);
    for (uint32_t lane = index; lane < batch.shape.lanes(); lane += batch.shape.group_lanes) {
      for (size_t axis = 0; axis < id.size(); ++axis) batch.local_ids[axis][lane] = id[axis];
    }
  }
}

Mask lanes_of(const Batch& batch, uint32_t groups) {
  Mask lanes;
  for (uint32_t group = 0; group < groups; ++group) {
    for (uint32_t index = 0; index < volume(batch.code.info.workgroup_size); ++index) {
      lanes.insert(group * batch.shape.group_lanes + index);
    }
  }
  return lanes;
}

void assign_workgroup_ids(Batch& batch, uint64_t first_group) {
  const Grid grid = batch.grid;
  Uint3 at = position_in(grid.count, first_group);
  for (Uint3& id : batch.workgroup_ids) {
    id = {grid.base[0] + at[0], grid.base[1] + at[1], grid.base[2] + at[2]};
    for (size_t axis = 0; axis < at.size() && ++at[axis] == grid.count[axis]; ++axis) at[axis] = 0;
  }
}

/// Takes workgroups from a counter that all threads share, until none are left.
void work(Batch& batch, std::atomic<uint64_t>& next_group, uint64_t groups_at_once) {
  const uint64_t total = volume(batch.grid.count);
  assign_local_ids(batch);
  batch.launched = lanes_of(batch, batch.shape.groups);
  try {
    for (uint64_t first = 0; (first = next_group.fetch_add(groups_at_once)) < total;) {
      const uint64_t end = std::min(first + groups_at_once, total);
      for (; first < end; first += batch.shape.groups) {
        if (total - first < batch.shape.groups) batch.launched = lanes_of(batch, total - first);
        assign_workgroup_ids(batch, first);
        batch.run();
      }
    }
  } catch (...) {
    next_group = total;
    throw;
  }
}

Invocations::Words words_in(Storage& memory, const InterfaceWord& word) {
  return Invocations::Words(memory.words() + size_t{offset_of(word)} / 4 * Invocations::kLanes,
                            Invocations::kLanes);
}

}  // namespace

void dispatch(const Program& program, const Resources& resources, const Grid& grid,
              const RunOptions& options) {
  const Code& code = program.code();
  if (code.info.stage != Stage::compute && code.info.stage != Stage::kernel) {
    fail(ErrorKind::invalid, "a dispatch needs a compute shader, not {}", name_of(code.info.stage));
  }
  if (uint64_t{grid.count[0]} * grid.count[1] > INT64_MAX / std::max(grid.count[2], 1U)) {
    fail(ErrorKind::limit, "a dispatch has 2^63 workgroups or more");
  }
  const uint64_t total = volume(grid.count);
  if (total == 0) return;

  const uint32_t wanted = options.threads ? options.threads : std::thread::hardware_concurrency();
  const bool keeps_order = is_observed(code) || (code.prints && options.report);
  const uint64_t threads = keeps_order ? 1 : std::clamp<uint64_t>(wanted, 1, total);
  const BatchShape shape = shape_for(code, total / threads);
  // Long runs of workgroups keep threads off each other's cache lines; many runs balance the load.
  const uint64_t batches_at_once = std::clamp<uint64_t>(total / shape.groups / threads / 16, 1, 64);
  std::atomic<uint64_t> next_group = 0;
  const DefaultFloatEnvironment environment;
  std::vector<std::byte> global_variables = code.global_data;
  const auto worker = [&] {
    Batch batch(code, resources, options, shape);
    batch.grid = grid;
    batch.global_variables = global_variables;
    work(batch, next_group, batches_at_once * shape.groups);
  };
  std::vector<std::future<void>> others;
  for (uint64_t i = 1; i < threads; ++i) others.push_back(std::async(std::launch::async, worker));
  worker();
  for (std::future<void>& other : others) other.get();
}

Invocations::Invocations(const Program& program, const Resources& resources,
                         const RunOptions& options)
    : batch_(std::make_unique<Batch>(program.code(), resources, options, BatchShape{kLanes, 1})) {}

Invocations::~Invocations() = default;

Invocations::Words Invocations::input(const InterfaceWord& word) {
  return words_in(batch_->inputs, word);
}

Invocations::Words Invocations::output(const InterfaceWord& word) {
  return words_in(batch_->outputs, word);
}

void Invocations::identify(uint32_t lane, Uint3 id) {
  for (size_t axis = 0; axis < id.size(); ++axis) batch_->local_ids[axis][lane] = id[axis];
}

uint64_t Invocations::run(uint64_t active, uint64_t helpers) {
  if (active == 0) return 0;
  for (const InterfaceWord& word : batch_->code.outputs)
    std::fill_n(output(word).begin(), kLanes, 0);
  batch_->launched = Mask::of_first_64(active);
  batch_->helpers = Mask::of_first_64(helpers);
  batch_->run();
  return active & ~batch_->helpers.slice(0, kLanes) & ~batch_->terminated.slice(0, kLanes);
}

}  // namespace nirvana::exec
