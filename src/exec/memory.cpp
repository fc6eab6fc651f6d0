#include "exec/memory.h"

#include <cstring>
#include <utility>

#include "exec/atomics.h"
#include "exec/batch.h"
#include "exec/checker.h"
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
    case Space::constant: return within(batch.constant_data.data(), batch.constant_data.size());
    default: {
      const std::span<std::byte> buffer = batch.descriptor(base).buffer;
      return within(buffer.data(), buffer.size());
    }
  }
}

/// The bytes of one lane's access: none if it is out of bounds. Vertical memory has a gap after
/// each word.
struct Location {
  std::byte* first = nullptr;
  uint32_t bytes = 0;
  uint32_t bytes_before_gap = 8;
  uint32_t gap = 0;

  std::byte& operator[](uint32_t i) const {
    return first[i < bytes_before_gap ? i : i + gap * ((i - bytes_before_gap) / 4 + 1)];
  }
  uint64_t load() const {
    if (bytes == 4 && bytes_before_gap >= 4) {
      uint32_t word = 0;
      std::memcpy(&word, first, 4);
      return word;
    }
    uint64_t value = 0;
    for (uint32_t i = 0; i < bytes; ++i) value |= static_cast<uint64_t>((*this)[i]) << (8 * i);
    return value;
  }
  void store(uint64_t value) const {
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
      : Locator(batch, step, kind, access_of(step), 0) {}
  Locator(Batch& batch, const Step& step, AccessKind kind, const MemoryAccess& access,
          uint32_t first_source)
      : batch_(batch),
        step_(step),
        access_(access),
        base_(batch.source(step, first_source + kBase)),
        offset_(batch.source(step, first_source + kOffset)),
        kind_(kind),
        is_generic_(access.space == Space::generic),
        last_base_(base_[batch.active.first()]),
        region_(region_of(batch, access_, last_base_)) {}

  /// `stored` is the value of a plain store.
  Location operator()(uint32_t lane, uint32_t skipped = 0, std::optional<uint32_t> stored = {}) {
    if (is_generic_) follow_tag(base_[lane]);
    const Location location =
        access_.space == Space::global ? at_address(lane, skipped) : at_offset(lane, skipped);
    if (batch_.checker && location.first && is_outside()) {
      const bool changes = !stored || location.load() != *stored;
      batch_.checker->access_buffer(step_, lane, {location.first, location.bytes}, kind_, changes);
    }
    return location;
  }

  /// Whether other workgroups may reach the memory of the last access.
  bool is_outside() const {
    return access_.space == Space::buffer || access_.space == Space::global;
  }

 private:
  void follow_tag(uint32_t high_word) {
    const auto tag = static_cast<PointerTag>(high_word >> 30);
    access_.space = tag == PointerTag::shared     ? Space::shared
                    : tag == PointerTag::private_ ? Space::private_
                                                  : Space::global;
    region_ = region_of(batch_, access_, last_base_ = high_word);
  }

  uint32_t bytes_inside(uint64_t offset, uint64_t end) const {
    const uint64_t room = end - std::min(offset, end);
    if (room >= access_.bytes) return access_.bytes;
    return access_.is_padded ? static_cast<uint32_t>(room) : 0;
  }

  Location at_offset(uint32_t lane, uint32_t skipped) {
    if (base_[lane] != last_base_) region_ = region_of(batch_, access_, last_base_ = base_[lane]);
    const uint32_t offset = offset_[lane] + access_.displacement + skipped;
    const uint32_t bytes = offset < region_.begin ? 0 : bytes_inside(offset, region_.end);
    if (bytes == 0) {
      if (batch_.checker) report_offset(lane, offset);
      return {};
    }
    if (batch_.checker) batch_.checker->access(step_, lane, access_, offset, bytes, kind_);
    if (access_.space == Space::shared) return {batch_.shared_memory_of(lane) + offset, bytes};
    if (!is_vertical(access_.space)) return {region_.data + offset, bytes};
    const uint32_t lanes = batch_.shape.lanes();
    return {region_.data + (size_t{offset} / 4 * lanes + lane) * 4 + offset % 4, bytes,
            4 - offset % 4, (lanes - 1) * 4};
  }

  Location at_address(uint32_t lane, uint32_t skipped) {
    const uint64_t address =
        (uint64_t{base_[lane]} << 32 | offset_[lane]) + access_.displacement + skipped;
    if (address - range_.address >= range_.bytes.size()) range_ = batch_.range_at(address);
    const uint64_t offset = address - range_.address;
    if (const uint32_t bytes = bytes_inside(offset, range_.bytes.size())) {
      return {&range_.bytes[offset], bytes};
    }
    batch_.report(step_, FindingKind::out_of_bounds, lane, "the address is in no buffer");
    return {};
  }

  void report_offset(uint32_t lane, uint32_t offset) {
    if (access_.space == Space::buffer && !region_.data) {
      return batch_.report(step_, FindingKind::out_of_bounds, lane, "no buffer is bound");
    }
    batch_.report(
        step_, FindingKind::out_of_bounds, lane,
        format("{} bytes at offset {}, where the size is {}", unsigned{access_.bytes},
               static_cast<int32_t>(offset - region_.begin), region_.end - region_.begin));
  }

  Batch& batch_;
  const Step& step_;
  MemoryAccess access_;
  const Register base_;
  const Register offset_;
  const AccessKind kind_;
  const bool is_generic_;
  uint32_t last_base_;
  Region region_;
  AddressRange range_;
};

/// The addresses of the active lanes, if they may all be in one region and no checker watches.
std::optional<LaneAddresses> common_addresses(Batch& batch, const Step& step) {
  static constexpr std::array<uint32_t, kMaxChunks> kNoOffsets{};
  const MemoryAccess& access = access_of(step);
  const Register bases = batch.source(step, kBase);
  if (batch.checker || access.space == Space::generic ||
      (!bases.is_uniform() && !batch.kernels.is_same_in(batch.active, bases))) {
    return std::nullopt;
  }
  const uint32_t lane = batch.active.first();
  LaneAddresses at{
      .chunk_offsets = (access.space == Space::shared ? batch.shared_offsets : kNoOffsets).data(),
      .offsets = batch.source(step, kOffset),
      .bytes = access.bytes,
      .row_lanes = is_vertical(access.space) ? batch.shape.lanes() : 0};
  uint32_t begin = access.begin;
  uint64_t end = 0;
  if (access.space == Space::global) {
    const AddressRange range = batch.range_at(uint64_t{bases[lane]} << 32 | at.offsets[lane]);
    if (range.address >> 32 != bases[lane]) return std::nullopt;
    begin = static_cast<uint32_t>(range.address);
    end = std::min<uint64_t>(begin + range.bytes.size(), UINT32_MAX);
    at.data = range.bytes.data();
  } else {
    const Region region = region_of(batch, access, bases[lane]);
    end = region.end;
    at.data = region.data + size_t{begin} * std::max(at.row_lanes, 1U);
  }
  if (end < uint64_t{begin} + access.bytes) return std::nullopt;
  if (access.space == Space::global && access.displacement > begin) {
    // A sum that carries into the high word must not wrap around into the range.
    if (end < uint64_t{access.displacement} + access.bytes) return std::nullopt;
    at.data += access.displacement - std::exchange(begin, access.displacement);
  }
  at.displacement = access.displacement - begin;
  at.last_offset = end - begin - access.bytes;
  return at;
}

/// In vertical memory: the word of every lane, if all want the same one.
std::optional<Register> common_row(const LaneAddresses& at) {
  const uint32_t offset = at.offsets[0] + at.displacement;
  if (at.row_lanes == 0 || !at.offsets.is_uniform() || at.bytes != 4 || offset % 4 != 0 ||
      offset > at.last_offset) {
    return std::nullopt;
  }
  return Register{reinterpret_cast<uint32_t*>(at.data + size_t{offset} * at.row_lanes),
                  Register::kVarying};
}

bool is_same_for_all_lanes(Batch& batch, const Step& step) {
  const Space space = access_of(step).space;
  return !batch.checker && !is_vertical(space) && space != Space::generic &&
         (space != Space::shared || batch.shape.groups == 1) &&
         batch.source(step, kBase).is_uniform() && batch.source(step, kOffset).is_uniform();
}

bool load_at_once(Batch& batch, const Step& step) {
  if (is_same_for_all_lanes(batch, step)) {
    batch.set_uniform(step, 0, Locator(batch, step, AccessKind::read)(0).load());
    return true;
  }
  const std::optional<LaneAddresses> addresses = common_addresses(batch, step);
  if (!addresses) return false;
  const std::optional<Register> row = common_row(*addresses);
  if (row) batch.kernels.copy(batch[step.operands[0]], *row, batch.active);
  return row || batch.kernels.gather(batch.result(step, 0), *addresses, batch.active);
}

bool store_at_once(Batch& batch, const Step& step, const Mask& lanes) {
  const std::optional<LaneAddresses> addresses = common_addresses(batch, step);
  if (!addresses) return false;
  const Register value = batch.source(step, kValue);
  std::optional<Register> row = common_row(*addresses);
  if (row) batch.kernels.merge(*row, value, lanes, ~uint64_t{0});
  return row || batch.kernels.scatter(*addresses, value, lanes);
}

Mask storing_lanes(const Batch& batch, const MemoryAccess& access) {
  return is_vertical(access.space) ? batch.active : batch.writers();
}

}  // namespace

void run_load(Batch& batch, const Step& step) {
  if (load_at_once(batch, step)) return;
  Locator locate(batch, step, AccessKind::read);
  uint32_t* result = batch.result(step, 0);
  for (const uint32_t lane : batch.active) result[lane] = locate(lane).load();
}

void run_store(Batch& batch, const Step& step) {
  const MemoryAccess& access = access_of(step);
  const Mask lanes = storing_lanes(batch, access);
  if (store_at_once(batch, step, lanes)) return;
  Locator locate(batch, step, AccessKind::write);
  const Register value = batch.source(step, kValue);
  for (const uint32_t lane : lanes) locate(lane, 0, value[lane]).store(value[lane]);
}

void run_atomic(Batch& batch, const Step& step) {
  const MemoryAccess& access = access_of(step);
  const unsigned bits = access.bytes * 8;
  Locator locate(batch, step, AccessKind::atomic);
  const ValueReader values = batch.reader(step, kValue, bits);
  const ValueReader compared = batch.reader(step, kValue + step.result_count, bits);
  const ValueWriter results = batch.writer(step, 0, bits);
  for (const uint32_t lane : batch.active) {
    const uint64_t value = values[lane];
    const uint64_t compare = compared[lane];
    const Location location = batch.helpers.contains(lane) ? Location{} : locate(lane);
    uint64_t old = 0;
    if (!locate.is_outside()) {
      old = location.load();
      location.store(atomic_result(access.atomic_op, bits, old, value, compare));
    } else if (location.bytes == access.bytes) {
      old = apply_atomic(access.atomic_op, location.first, bits, value, compare);
    } else {
      // The operations on a padded word are bitwise, so they can go byte by byte.
      for (uint32_t i = 0; i < location.bytes; ++i) {
        old |= apply_atomic(access.atomic_op, &location[i], 8, (value >> 8 * i) & 0xff, 0) << 8 * i;
      }
    }
    results.set(lane, old);
  }
}

void run_copy(Batch& batch, const Step& step) {
  const auto& [to, from] = *static_cast<const MemoryCopy*>(step.closure);
  Locator locate_target(batch, step, AccessKind::write, to, 0);
  Locator locate_source(batch, step, AccessKind::read, from, 2);
  const Register sizes = batch.source(step, 4);
  for (const uint32_t lane : storing_lanes(batch, to)) {
    for (uint32_t i = 0; i < sizes[lane]; ++i) {
      const Location source = locate_source(lane, i);
      const Location target = locate_target(lane, i);
      if (!target.first) break;
      *target.first = source.first ? *source.first : std::byte{0};
    }
  }
}

}  // namespace nirvana::exec
