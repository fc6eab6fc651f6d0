#include "exec/batch.h"

#include "exec/checker.h"
#include "util/error.h"

namespace nirvana::exec {
namespace {

constexpr uint64_t kMaxBatchBytes = uint64_t{1} << 30;

size_t storage_words(uint64_t words) {
  if (words * 4 > kMaxBatchBytes) {
    fail(ErrorKind::limit, "invocations that run together need more than {} bytes", kMaxBatchBytes);
  }
  return words;
}

size_t interface_words(const std::vector<InterfaceWord>& words) {
  return words.empty() ? 0 : offset_of(words.back()) / 4 + 1;
}

/// The extra chunk keeps the same lane of different registers out of the same cache set.
uint64_t register_stride(BatchShape shape) { return shape.lanes() + kChunkLanes; }

}  // namespace

Batch::Batch(const Code& compiled, const Resources& bound, const RunOptions& run_options,
             BatchShape batch_shape)
    : code(compiled),
      kernels(kernels_for(code.options.instruction_set)),
      resources(bound),
      options(run_options),
      shape(batch_shape),
      private_memory(storage_words(uint64_t{code.private_bytes} / 4 * shape.lanes())),
      inputs(interface_words(code.inputs) * shape.lanes()),
      outputs(interface_words(code.outputs) * shape.lanes()),
      shared_memory(size_t{code.shared_bytes} / 4 * shape.groups),
      constant_data(code.constant_data),
      workgroup_ids(shape.groups),
      register_words_(
          storage_words(code.constants.size() * kChunkLanes +
                        (code.register_count - code.constants.size()) * register_stride(shape))),
      registers_(code.register_count),
      waiting_(code.labels.size()),
      callers_(code.functions.size()) {
  uint32_t* words = register_words_.words();
  for (uint32_t i = 0; i < code.register_count; ++i) {
    registers_[i] = {words, Register::kUniform};
    const bool is_constant = i < code.constants.size();
    if (is_constant) std::fill_n(words, kChunkLanes, code.constants[i]);
    words += is_constant ? kChunkLanes : register_stride(shape);
  }
  for (uint32_t lane = 0; lane < shape.lanes(); lane += kChunkLanes) {
    shared_offsets[lane / kChunkLanes] = lane / shape.group_lanes * code.shared_bytes;
  }
  for (std::vector<uint32_t>& axis : local_ids) axis.resize(shape.lanes());
  for (const BindingPoint& point : code.bindings) {
    const auto found = resources.bindings.find(point);
    bindings_.emplace_back();
    if (found != resources.bindings.end()) bindings_.back() = found->second;
  }
  if (code.options.check) checker = std::make_unique<Checker>(*this);
}

Batch::~Batch() = default;

void Batch::start() {
  if (next) {  // The last run ended in an error.
    for (Mask& lanes : waiting_) lanes.clear();
    std::fill(callers_.begin(), callers_.end(), nullptr);
  }
  next = code.steps.data();
  active = launched;
  terminated.clear();
  private_memory.clear();
  shared_memory.clear();
  if (checker) checker->start();

  traced_lane.reset();
  if (!code.options.trace || !options.traced || !options.report) return;
  for (const uint32_t lane : writers()) {
    if (id_of(lane) == *options.traced) traced_lane = lane;
  }
}

void Batch::run() {
  if (launched.empty()) return;
  start();
  for (uint64_t budget = options.step_limit; next; --budget) {
    if (budget == 0) {
      fail(ErrorKind::limit, "the shader has not ended at the step limit of {}: is a loop endless?",
           options.step_limit);
    }
    const Step& step = *next++;
    step.run(*this, step);
  }
}

const Descriptor& Batch::descriptor(uint32_t handle) const {
  static constexpr Descriptor kEmpty;
  std::span<const Descriptor> elements = resources.indexed;
  uint32_t element = handle;
  if (handle >= kHandleBit) {
    const uint32_t binding = (handle - kHandleBit) >> kHandleElementBits;
    if (binding >= bindings_.size()) return kEmpty;
    elements = bindings_[binding];
    element = handle & kMaxDescriptorCount;
  }
  return element < elements.size() ? elements[element] : kEmpty;
}

AddressRange Batch::range_at(uint64_t address) {
  for (const AddressRange& segment :
       {AddressRange{segment_address(code.info, Mode::constant), constant_data},
        AddressRange{segment_address(code.info, Mode::global), global_variables}}) {
    if (address - segment.address < segment.bytes.size()) return segment;
  }
  if (address >> 32 >= kHandleBit) return {address >> 32 << 32, descriptor(address >> 32).buffer};
  auto found = resources.addressable.upper_bound(address);
  if (found == resources.addressable.begin()) return {};
  --found;
  return {found->first, found->second};
}

Uint3 Batch::id_of(uint32_t lane, Uint3 workgroup) const {
  Uint3 id = workgroup;
  for (size_t axis = 0; axis < id.size(); ++axis) {
    id[axis] = id[axis] * code.info.workgroup_size[axis] + local_ids[axis][lane];
  }
  return id;
}

void Batch::report(const Step& step, FindingKind kind, uint32_t lane, std::string_view detail) {
  if (checker) checker->report(step, kind, lane, detail);
}

}  // namespace nirvana::exec
