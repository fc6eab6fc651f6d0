// What a module must declare to use an instruction or an enumerant.
//
// grammar.h declares requirement_of() for each enumeration of the core grammar.
#pragma once

#include <cstdint>
#include <span>

#include "spirv/grammar/grammar.h"

namespace nirvana::spv {

/// A version as word 1 of a module holds it (SPIR-V specification, 2.3 "Physical Layout").
constexpr uint32_t version_word(unsigned major, unsigned minor) { return major << 16 | minor << 8; }

struct Requirement {
  static constexpr uint32_t kNoVersion = UINT32_MAX;

  /// The module must declare one of these, if there are any. For a capability, these are the ones
  /// that it implicitly declares (2.1 "Language Capabilities").
  std::span<const Capability> capabilities;
  /// A module older than `version` must declare one of these. If there is none, then the
  /// requirement of the capability names the extension.
  std::span<const Extension> extensions;
  /// The first version that has it without an extension, or kNoVersion.
  uint32_t version = kNoVersion;
};

}  // namespace nirvana::spv
