// What must hold for any input: it gets a diagnostic, or it gives NIR that validates and survives
// both stored forms. Each function returns whether the input was accepted, and throws on a fault.
#pragma once

#include <string_view>

namespace nirvana::fuzz {

/// Also optimizes. The bits of the header's generator word pick the translator's options.
bool try_translate(std::string_view module);
/// The same, and then writes SPIR-V. That must read back, and be valid for Vulkan if the input is.
bool try_round_trip(std::string_view module);
/// These two also write what they accept as SPIR-V, which may be refused.
bool try_text(std::string_view text);
/// The input lacks the header, so that its checksum can be made right.
bool try_binary(std::string_view content);
bool try_script(std::string_view text);

}  // namespace nirvana::fuzz
