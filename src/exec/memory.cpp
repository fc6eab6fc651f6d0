#include "exec/memory.h"

#include <cstring>

#include "exec/atomics.h"
#include "exec/batch.h"
#include "exec/checker.h"
#include "exec/kernels.h"
#include "util/format.h"

namespace nirvana::exec {
namespace {

constexpr uint32_t kBase = 0;
constexpr uint32_t kOffset = 1;
constexpr uint32_t kValue = 2;

const MemoryAccess& access_of(const Step& step) {
  return *static_cast<const MemoryAccess*>(step.closure);
}

/// Whether each lane has its own, with the words of all lanes side by side.
bool is_vertical(Space space) { return space <= Space::output; }

/// The memory that a base names, in any space but global.
struct Region {
  std::byte* data = nullptr;
  uint32_t begin = 0;
  uint32_t end = 0;

  bool holds(uint32_t offset, uint32_t bytes) const {
    return offset >= begin && uint64_t{offset} + bytes <= end;
  }
};

Region region_of(Batch& batch, const MemoryAccess& access, uint32_t base) {
  const auto within = [&](const std::byte* data, size_t size) {
    return Region{const_cast<std::byte*>(data), access.begin,
                  static_cast<uint32_t>(std::min<size_t>(size, access.end))};
  };
  const auto interface = [&](Storage& memory, const std::vector<InterfaceWord>& words) {
    return within(memory.bytes(), words.empty() ? 0 : offset_of(words.back()) + 4);
  };
  switch (access.space) {
    case Space::private_: return within(batch.private_memory.bytes(), batch.code.private_bytes);
    case Space::input: return interface(batch.inputs, batch.code.inputs);
    case Space::output: return interface(batch.outputs, batch.code.outputs);
    case Space::shared: return within(batch.shared_memory.bytes(), batch.code.shared_bytes);
    case Space::push_constant:
      return within(batch.resources.push_constants.data(), batch.resources.push_constants.size());
    default: {
      const std::span<std::byte> buffer = batch.descriptor(base).buffer;
      return within(buffer.data(), buffer.size());
    }
  }
}

/// The bytes of one lane's access. Vertical memory has a gap after each word.
struct Location {
  std::byte* first = nullptr;
  uint32_t bytes_before_gap = 8;
  uint32_t gap = 0;

  std::byte& operator[](uint32_t i) const {
    return first[i < bytes_before_gap ? i : i + gap * ((i - bytes_before_gap) / 4 + 1)];
  }
  uint64_t load(uint32_t bytes) const {
    if (bytes == 4 && bytes_before_gap >= 4) {
      uint32_t word = 0;
      std::memcpy(&word, first, 4);
      return word;
    }
    uint64_t value = 0;
    for (uint32_t i = 0; i < bytes; ++i) value |= static_cast<uint64_t>((*this)[i]) << (8 * i);
    return value;
  }
  void store(uint64_t value, uint32_t bytes) const {
    if (bytes == 4 && bytes_before_gap >= 4) {
      std::memcpy(first, &value, 4);
      return;
    }
    for (uint32_t i = 0; i < bytes; ++i) (*this)[i] = static_cast<std::byte>(value >> (8 * i));
  }
};

/// Finds the memory of each lane in turn, and tells the checker.
class Locator {
 public:
  Locator(Batch& batch, const Step& step, AccessKind kind)
      : batch_(batch),
        step_(step),
        access_(access_of(step)),
        base_(batch.source(step, kBase)),
        offset_(batch.source(step, kOffset)),
        kind_(kind),
        last_base_(base_[batch.active.first()]),
        region_(region_of(batch, access_, last_base_)) {}

  /// Its `first` is null if the access is out of bounds.
  Location operator()(uint32_t lane) {
    if (access_.space == Space::global) return at_address(lane);
    if (base_[lane] != last_base_) region_ = region_of(batch_, access_, last_base_ = base_[lane]);
    const uint32_t offset = offset_[lane] + access_.displacement;
    if (!region_.holds(offset, access_.bytes)) {
      if (batch_.checker) report_offset(lane, offset);
      return {};
    }
    if (batch_.checker) batch_.checker->access(step_, lane, access_, offset, kind_);
    if (access_.space == Space::shared) return {batch_.shared_memory_of(lane) + offset};
    if (!is_vertical(access_.space)) return {region_.data + offset};
    const uint32_t lanes = batch_.shape.lanes();
    return {region_.data + (size_t{offset} / 4 * lanes + lane) * 4 + offset % 4, 4 - offset % 4,
            (lanes - 1) * 4};
  }

 private:
  Location at_address(uint32_t lane) {
    const uint64_t address = (uint64_t{base_[lane]} << 32 | offset_[lane]) + access_.displacement;
    if (address - range_address_ >= range_.size()) {
      range_address_ = address;
      range_ = batch_.bytes_at(address);
    }
    const std::span<std::byte> rest = range_.subspan(address - range_address_);
    if (rest.size() >= access_.bytes) return {rest.data()};
    batch_.report(step_, FindingKind::out_of_bounds, lane, "the address is in no buffer");
    return {};
  }

  void report_offset(uint32_t lane, uint32_t offset) {
    batch_.report(
        step_, FindingKind::out_of_bounds, lane,
        format("{} bytes at offset {}, where the size is {}", unsigned{access_.bytes},
               static_cast<int32_t>(offset - region_.begin), region_.end - region_.begin));
  }

  Batch& batch_;
  const Step& step_;
  const MemoryAccess& access_;
  const Register base_;
  const Register offset_;
  const AccessKind kind_;
  uint32_t last_base_;
  Region region_;
  uint64_t range_address_ = 0;
  std::span<std::byte> range_;
};

/// Whether all lanes access whole words of one region, and no checker watches them.
bool is_simple(Batch& batch, const Step& step) {
  const MemoryAccess& access = access_of(step);
  return !batch.checker && access.bytes == 4 && batch.source(step, kBase).is_uniform() &&
         access.space != Space::global;
}

/// For a simple access to vertical memory: the word of every lane, if all want the same one.
std::optional<Register> common_row(Batch& batch, const Step& step) {
  const MemoryAccess& access = access_of(step);
  const Register offsets = batch.source(step, kOffset);
  const uint32_t offset = offsets[0] + access.displacement;
  const Region region = region_of(batch, access, 0);
  if (!offsets.is_uniform() || offset % 4 != 0 || !region.holds(offset, 4)) return std::nullopt;
  return Register{
      reinterpret_cast<uint32_t*>(region.data) + size_t{offset} / 4 * batch.shape.lanes(),
      Register::kVarying};
}

/// For a simple access to memory that is not vertical.
std::optional<WordAddresses> word_addresses(Batch& batch, const Step& step) {
  static constexpr std::array<uint32_t, kMaxChunks> kNoOffsets{};
  const MemoryAccess& access = access_of(step);
  const Region region = region_of(batch, access, batch.source(step, kBase)[0]);
  if (!region.holds(region.begin, 4)) return std::nullopt;
  return WordAddresses{
      .data = region.data + region.begin,
      .chunk_offsets = (access.space == Space::shared ? batch.shared_offsets : kNoOffsets).data(),
      .offsets = batch.source(step, kOffset),
      .displacement = access.displacement - region.begin,
      .last_offset = region.end - region.begin - 4};
}

bool is_same_for_all_lanes(Batch& batch, const Step& step) {
  const Space space = access_of(step).space;
  return !batch.checker && !is_vertical(space) &&
         (space != Space::shared || batch.shape.groups == 1) &&
         batch.source(step, kBase).is_uniform() && batch.source(step, kOffset).is_uniform();
}

bool load_at_once(Batch& batch, const Step& step) {
  if (is_same_for_all_lanes(batch, step)) {
    const Location location = Locator(batch, step, AccessKind::read)(0);
    batch.set_uniform(step, 0, location.first ? location.load(access_of(step).bytes) : 0);
    return true;
  }
  if (!is_simple(batch, step)) return false;
  if (is_vertical(access_of(step).space)) {
    const std::optional<Register> row = common_row(batch, step);
    if (row) kernels().copy(batch[step.operands[0]], *row, batch.active);
    return row.has_value();
  }
  const std::optional<WordAddresses> addresses = word_addresses(batch, step);
  if (addresses) kernels().gather(batch.result(step, 0), *addresses, batch.active);
  return addresses.has_value();
}

bool store_at_once(Batch& batch, const Step& step, const Mask& lanes) {
  if (!is_simple(batch, step)) return false;
  if (is_vertical(access_of(step).space)) {
    const std::optional<Register> row = common_row(batch, step);
    if (row) kernels().blend(row->words, batch.source(step, kValue), lanes);
    return row.has_value();
  }
  const std::optional<WordAddresses> addresses = word_addresses(batch, step);
  if (addresses) kernels().scatter(*addresses, batch.source(step, kValue), lanes);
  return addresses.has_value();
}

}  // namespace

void run_load(Batch& batch, const Step& step) {
  if (load_at_once(batch, step)) return;
  Locator locate(batch, step, AccessKind::read);
  uint32_t* result = batch.result(step, 0);
  for (const uint32_t lane : batch.active) {
    const Location location = locate(lane);
    result[lane] = location.first ? location.load(access_of(step).bytes) : 0;
  }
}

void run_store(Batch& batch, const Step& step) {
  const MemoryAccess& access = access_of(step);
  const Mask lanes = is_vertical(access.space) ? batch.active : batch.writers();
  if (store_at_once(batch, step, lanes)) return;
  Locator locate(batch, step, AccessKind::write);
  const Register value = batch.source(step, kValue);
  for (const uint32_t lane : lanes) {
    const Location location = locate(lane);
    if (location.first) location.store(value[lane], access.bytes);
  }
}

void run_atomic(Batch& batch, const Step& step) {
  const MemoryAccess& access = access_of(step);
  const unsigned bits = access.bytes * 8;
  const bool other_threads_reach = access.space >= Space::buffer;
  Locator locate(batch, step, AccessKind::atomic);
  for (const uint32_t lane : batch.active) {
    const uint64_t value = batch.read(step, kValue, bits, lane);
    const uint64_t compare = batch.read(step, kValue + step.result_count, bits, lane);
    const Location location = batch.helpers.contains(lane) ? Location{} : locate(lane);
    uint64_t old = 0;
    if (location.first && other_threads_reach) {
      old = apply_atomic(access.atomic_op, location.first, bits, value, compare);
    } else if (location.first) {
      old = location.load(access.bytes);
      location.store(atomic_result(access.atomic_op, bits, old, value, compare), access.bytes);
    }
    batch.write(step, 0, bits, lane, old);
  }
}

}  // namespace nirvana::exec
