// The form in which the generated tables hold requirements. It has no pointers, so that loading the
// library has nothing to relocate in them.
#pragma once

#include <cstdint>
#include <span>

#include "spirv/grammar/requirements.h"

namespace nirvana::spv {

inline constexpr uint8_t kNoMinorVersion = UINT8_MAX;

struct RequirementRow {
  uint32_t number;
  uint16_t first_capability;  ///< In kCapabilityRuns.
  uint8_t capability_count;
  uint16_t first_extension;  ///< In kExtensionRuns.
  uint8_t extension_count;
  uint8_t minor_version;
};

extern const Capability kCapabilityRuns[];
extern const Extension kExtensionRuns[];

/// The rows are sorted by number. A number without a row is in no version.
Requirement find_requirement(std::span<const RequirementRow> rows, uint32_t number);

/// The names that capabilities have besides those in names_of().
std::span<const Name> capability_aliases();

}  // namespace nirvana::spv
