// A build without SPIRV-Tools leaves their work to the programs on PATH.
#include "common/linked_spirv_tools.h"

namespace nirvana {

std::string assemble_with_linked_tools(std::string_view /*text*/, const std::string& /*target*/,
                                       std::vector<uint32_t>& /*words*/) {
  return "this build needs spirv-as on PATH";
}

std::string validate_with_linked_tools(std::span<const uint32_t> /*words*/) {
  return "this build needs spirv-val on PATH";
}

}  // namespace nirvana
