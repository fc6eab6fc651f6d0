// SPIR-V from files, through SPIRV-Tools where it is assembly.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace nirvana {

/// `target` is a name that spirv-as takes, such as "spv1.4" or "vulkan1.2". If it is empty, the
/// text's "; Version: 1.N" comment gives the version, and otherwise it is 1.6. Text that the linked
/// SPIRV-Tools refuses goes to the spirv-as on PATH, which may know later extensions.
std::vector<uint32_t> assemble(std::string_view text, const std::string& target = {});

/// The words of a file's content: assembly, or a binary, whose byte order stays as it is.
std::vector<uint32_t> spirv_words(std::string_view content);

inline std::string_view spirv_bytes(std::span<const uint32_t> words) {
  return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

/// Throws what SPIRV-Tools' validator finds, unless the spirv-val on PATH finds nothing.
void validate_spirv(std::span<const uint32_t> words);

}  // namespace nirvana
