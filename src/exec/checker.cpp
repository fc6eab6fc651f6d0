#include "exec/checker.h"

#include <utility>

#include "exec/batch.h"
#include "util/format.h"

namespace nirvana::exec {
namespace {

std::string spell(const Uint3& id) { return format("({}, {}, {})", id[0], id[1], id[2]); }

std::string_view spell(FindingKind kind) {
  switch (kind) {
    case FindingKind::out_of_bounds: return "out-of-bounds access";
    case FindingKind::uninitialized_read: return "read of uninitialized memory";
    case FindingKind::shared_memory_race: return "race on shared memory";
    case FindingKind::buffer_race: return "race on a buffer";
    case FindingKind::divergent_barrier: return "barrier in divergent control flow";
  }
  return {};
}

}  // namespace

std::string describe(const Finding& finding) {
  return format("{} by invocation {}: {}\n    {}", spell(finding.kind), spell(finding.invocation),
                finding.detail, finding.instruction);
}

void Checker::start() {
  private_initialized_.assign(private_index(batch_.shape.lanes(), 0), false);
  shared_.assign(batch_.code.shared_bytes, {});
  subgroup_fences_.assign(subgroup_of(batch_.shape.lanes()) + 1, 0);
  workgroup_fence_ = 0;
  time_ = 1;
  has_group_ = false;
  acquired_.reset();
}

size_t Checker::private_index(uint32_t lane, uint32_t offset) const {
  return size_t{lane} * batch_.code.private_bytes + offset;
}

uint32_t Checker::subgroup_of(uint32_t lane) const {
  return lane / batch_.code.options.subgroup_size;
}

void Checker::set_initialized(const MemoryAccess& range, bool initialized) {
  if (range.space == Space::shared) {
    for (uint32_t byte = range.begin; byte < range.end; ++byte) {
      shared_[byte].initialized = initialized;
    }
  } else if (range.space == Space::private_) {
    for (const uint32_t lane : batch_.active) {
      const auto first = static_cast<ptrdiff_t>(private_index(lane, range.begin));
      std::fill_n(private_initialized_.begin() + first, range.end - range.begin, initialized);
    }
  }
}

void Checker::access(const Step& step, uint32_t lane, const MemoryAccess& access, uint32_t offset,
                     uint32_t bytes, AccessKind kind) {
  if (access.space != Space::private_ && access.space != Space::shared) return;
  bool was_initialized = true;
  for (uint32_t byte = offset; byte < offset + bytes; ++byte) {
    if (access.space == Space::private_) {
      was_initialized &= private_initialized_[private_index(lane, byte)];
      if (kind != AccessKind::read) private_initialized_[private_index(lane, byte)] = true;
    } else {
      was_initialized &= shared_[byte].initialized;
      visit_shared(step, {time_, step.origin, static_cast<uint16_t>(lane), kind}, byte);
    }
  }
  if (!was_initialized && kind != AccessKind::write && access.is_used) {
    report(step, FindingKind::uninitialized_read, lane,
           format("nothing was written at offset {}", offset - access.begin));
  }
}

bool Checker::is_fenced(const Visit& visit, uint32_t lane) const {
  const uint32_t subgroup = subgroup_of(lane);
  return visit.time == 0 || visit.time < workgroup_fence_ ||
         (subgroup_of(visit.lane) == subgroup && visit.time < subgroup_fences_[subgroup]);
}

void Checker::check_race(const Step& step, const Visit& earlier, const Visit& now,
                         uint32_t offset) {
  if (earlier.lane == now.lane || is_fenced(earlier, now.lane)) return;
  if (earlier.kind == AccessKind::atomic && now.kind == AccessKind::atomic) return;
  if (reported_.contains({step.origin, FindingKind::shared_memory_race})) return;
  report(
      step, FindingKind::shared_memory_race, now.lane,
      format("no barrier since invocation {} {} byte {} in `{}`", spell(batch_.id_of(earlier.lane)),
             earlier.kind == AccessKind::read ? "read" : "wrote", offset,
             batch_.code.origins[earlier.origin]));
}

void Checker::visit_shared(const Step& step, const Visit& now, uint32_t offset) {
  SharedByte& byte = shared_[offset];
  check_race(step, byte.write, now, offset);
  if (now.kind != AccessKind::read) {
    for (const Visit& read : byte.reads) check_race(step, read, now, offset);
    byte.write = now;
    byte.initialized = true;
    return;
  }
  note_read(byte.reads, now);
}

void Checker::note_read(Visit (&reads)[2], const Visit& now) const {
  auto& [latest, other] = reads;
  const bool is_remote = other.time != 0 && other.group != now.group;
  const bool other_is_needed = is_remote || (!is_fenced(other, now.lane) &&
                                             subgroup_of(other.lane) != subgroup_of(now.lane));
  if ((latest.lane != now.lane || latest.group != now.group) && !other_is_needed) other = latest;
  latest = now;
}

Checker::BufferWord* Checker::word_at(uintptr_t address) {
  const uintptr_t page = address / 4 / kPageWords;
  if (pages_.size() == kMaxWatchedBytes / 4 / kPageWords && !pages_.contains(page)) return nullptr;
  return &pages_[page][address / 4 % kPageWords];
}

bool Checker::is_ordered_in_buffer(const Visit& earlier, const Visit& now) const {
  if (earlier.group != now.group) return acquired_ && earlier.time < groups_[earlier.group].release;
  return earlier.lane == now.lane || is_fenced(earlier, now.lane) || earlier.time < acquired_;
}

void Checker::check_buffer_race(const Step& step, const Visit& earlier, const Visit& now) {
  if ((earlier.bytes & now.bytes) == 0 || is_ordered_in_buffer(earlier, now)) return;
  if (earlier.kind == AccessKind::atomic && now.kind == AccessKind::atomic) return;
  if (reported_.contains({step.origin, FindingKind::buffer_race})) return;
  report(step, FindingKind::buffer_race, now.lane,
         format("{} invocation {} {} the same bytes in `{}`",
                earlier.group == now.group ? "no barrier since" : "in another workgroup,",
                spell(batch_.id_of(earlier.lane, groups_[earlier.group].id)),
                earlier.kind == AccessKind::read ? "read" : "wrote",
                batch_.code.origins[earlier.origin]));
}

void Checker::access_buffer(const Step& step, uint32_t lane, std::span<const std::byte> bytes,
                            AccessKind kind, bool changes) {
  // The invocations of a draw have no barriers, and the pipeline orders some of them.
  const Stage stage = batch_.code.info.stage;
  if (stage != Stage::compute && stage != Stage::kernel) return;
  if (!std::exchange(has_group_, true)) groups_.push_back({batch_.workgroup_ids[0]});
  if (kind == AccessKind::atomic) acquired_ = groups_.back().release;
  Visit now = {time_, step.origin, static_cast<uint16_t>(lane), kind};
  now.group = static_cast<uint32_t>(groups_.size() - 1);
  const auto first = reinterpret_cast<uintptr_t>(bytes.data());
  const uintptr_t end = first + bytes.size();
  for (uintptr_t at = first; at < end; at = at / 4 * 4 + 4) {
    BufferWord* word = word_at(at);
    if (!word) return;
    now.bytes = (low_bits(std::min<uintptr_t>(end - at, 4)) << at % 4) & 0xf;
    if (changes || kind != AccessKind::write) check_buffer_race(step, word->write, now);
    if (kind == AccessKind::read) {
      note_read(word->reads, now);
      continue;
    }
    for (const Visit& read : word->reads) {
      if (changes) check_buffer_race(step, read, now);
    }
    word->write = now;
  }
}

void Checker::memory_barrier() {
  ++time_;
  if (has_group_) groups_.back().release = time_;
}

void Checker::barrier(const Step& step, Scope scope) {
  const Mask absent = batch_.launched.without(batch_.active);
  ++time_;
  if (scope == Scope::subgroup) {
    for (const uint32_t lane : batch_.active) subgroup_fences_[subgroup_of(lane)] = time_;
    return;
  }
  workgroup_fence_ = time_;
  if (absent.empty()) return;
  report(step, FindingKind::divergent_barrier, batch_.active.first(),
         format("invocation {} is not there", spell(batch_.id_of(absent.first()))));
}

void Checker::report(const Step& step, FindingKind kind, uint32_t lane, std::string_view detail) {
  // A helper's inputs lie outside the primitive, so its indices may too.
  if (!batch_.options.report || batch_.helpers.contains(lane)) return;
  if (!reported_.emplace(step.origin, kind).second) return;
  batch_.options.report->findings.push_back(
      {kind, std::string(detail), batch_.code.origins[step.origin], batch_.id_of(lane)});
}

}  // namespace nirvana::exec
