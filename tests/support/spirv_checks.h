// SPIRV-Tools, for looking at what the writer gives. Where the linked library fails, the program on
// PATH has the last word, since it may know later extensions.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace nirvana {

/// What the validator finds under Vulkan's rules, with scalar block layout allowed, or nothing.
std::string find_vulkan_violation(std::span<const uint32_t> words);
/// Whether a violation says only that the validator is older than the module's extensions.
bool is_beyond_validator(const std::string& violation);
/// Empty if the disassembler can't read the module.
std::string disassemble(std::span<const uint32_t> words);

}  // namespace nirvana
