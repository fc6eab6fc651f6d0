#include <algorithm>

#include "spirv/grammar/requirement_rows.h"

namespace nirvana::spv {

Requirement find_requirement(std::span<const RequirementRow> rows, uint32_t number) {
  const auto row = std::ranges::lower_bound(rows, number, {}, &RequirementRow::number);
  if (row == rows.end() || row->number != number) return {};
  return {{kCapabilityRuns + row->first_capability, row->capability_count},
          {kExtensionRuns + row->first_extension, row->extension_count},
          row->minor_version == kNoMinorVersion ? Requirement::kNoVersion
                                                : version_word(1, row->minor_version)};
}

}  // namespace nirvana::spv
