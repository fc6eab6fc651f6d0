#pragma once

#include <cstdint>

#include "nir/passes/optimize/memory_access.h"
#include "nir/passes/variables/variables.h"

namespace nirvana {

/// Modes fall into four groups, within which an access through a pointer may alias a variable.
/// This gives a bit for each group that the modes touch.
inline unsigned memory_groups_of(Mode modes) {
  constexpr Mode kRest = ~(kTemporaryModes | kWorkgroupMemory | kDeviceMemory);
  return (has(modes, kTemporaryModes) ? 1U : 0U) | (has(modes, kWorkgroupMemory) ? 2U : 0U) |
         (has(modes, kDeviceMemory) ? 4U : 0U) | (has(modes, kRest) ? 8U : 0U);
}

/// The reads, or the writes, that a walk has passed, each with the time at which it did. Adding one
/// compares nothing. A question compares only with the later accesses of the same variable, or
/// with the later accesses through pointers.
class AccessHistory {
 public:
  explicit AccessHistory(Arena& scratch) : scratch_(scratch) {}

  /// The location must outlive the history.
  void add(const Location& location, uint32_t time) {
    const Record*& latest = latest_[chain_of(location)];
    latest = scratch_.make<Record>(Record{&location, latest, time});
    stamp(location.variable ? may_alias_pointers_ : may_alias_variables_, location.modes, time);
  }

  /// An access that may touch anything in these modes.
  void add_any(Mode modes, uint32_t time) {
    stamp(may_alias_pointers_, modes, time);
    stamp(may_alias_variables_, modes, time);
  }

  /// Whether an access after that time may have touched the location. One that was added with the
  /// object `ignored` does not count.
  bool has_access_since(const Location& location, uint32_t time,
                        const Location* ignored = nullptr) const {
    const Times& unknown = location.variable ? may_alias_variables_ : may_alias_pointers_;
    const unsigned groups = memory_groups_of(location.modes);
    for (unsigned i = 0; i < kGroupCount; ++i) {
      if (((groups >> i) & 1) != 0 && unknown[i] > time) return true;
    }
    unsigned steps = 0;
    for (const Record* record = latest_[chain_of(location)]; record && record->time > time;
         record = record->earlier) {
      if (++steps > kMostComparisons) return true;
      if (record->location != ignored && compare(*record->location, location) != Overlap::none) {
        return true;
      }
    }
    return false;
  }

 private:
  static constexpr unsigned kGroupCount = 4;
  static constexpr unsigned kVariableChains = 16;
  /// A question that needs more gets the safe answer, which keeps its cost constant.
  static constexpr unsigned kMostComparisons = 64;

  using Times = uint32_t[kGroupCount];

  struct Record {
    const Location* location;
    const Record* earlier;
    uint32_t time;
  };

  static unsigned chain_of(const Location& location) {
    return location.variable ? location.variable->index() % kVariableChains : kVariableChains;
  }

  static void stamp(Times& times, Mode modes, uint32_t time) {
    const unsigned groups = memory_groups_of(modes);
    for (unsigned i = 0; i < kGroupCount; ++i) {
      if (((groups >> i) & 1) != 0) times[i] = time;
    }
  }

  Arena& scratch_;
  /// The last chain is for accesses through pointers.
  const Record* latest_[kVariableChains + 1] = {};
  /// For each group of modes: the last access that the chains of that kind do not show.
  Times may_alias_variables_ = {};
  Times may_alias_pointers_ = {};
};

}  // namespace nirvana
