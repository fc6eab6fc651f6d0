// Between SPIR-V's numbers and their names.
#include <algorithm>

#include "spirv/grammar/requirement_rows.h"
#include "util/format.h"

namespace nirvana::spv {

std::string spell(std::span<const Name> names, uint32_t number) {
  const auto found = std::ranges::find(names, number, &Name::number);
  return found != names.end() ? found->text : format("number {}", number);
}

std::optional<uint32_t> find_capability(std::string_view name) {
  for (const std::span<const Name> names : {names_of(Capability{}), capability_aliases()}) {
    const auto found = std::ranges::find(names, name, &Name::text);
    if (found != names.end()) return found->number;
  }
  return std::nullopt;
}

}  // namespace nirvana::spv
