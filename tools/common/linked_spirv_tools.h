// The copy of SPIRV-Tools that the tools link to, where the build has found one.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace nirvana {

// Each of these returns its complaint, or an empty string after a success.

std::string assemble_with_linked_tools(std::string_view text, const std::string& target,
                                       std::vector<uint32_t>& words);
std::string validate_with_linked_tools(std::span<const uint32_t> words);

}  // namespace nirvana
