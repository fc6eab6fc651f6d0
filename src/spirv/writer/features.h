#pragma once

#include <bitset>

#include "nirvana/shader.h"
#include "spirv/grammar/requirements.h"
#include "spirv/writer/section.h"

namespace nirvana::spirv::writer {

inline constexpr uint32_t kVersion13 = spv::version_word(1, 3);
inline constexpr uint32_t kVersion14 = spv::version_word(1, 4);
inline constexpr uint32_t kVersion15 = spv::version_word(1, 5);
inline constexpr uint32_t kVersion16 = spv::version_word(1, 6);

/// The version, the capabilities and the extensions of the output.
///
/// A shader that was translated from a module may use what that module declared, what every
/// Vulkan device has, and what a lowering needs. Any other shader gets the capabilities that it
/// turns out to need.
class Features {
 public:
  Features(const Shader& shader, Arena& arena);

  uint32_t version() const { return version_; }
  /// Whether the module declares it so far, itself or through another.
  bool has(spv::Capability capability) const;
  bool has(spv::Extension extension) const;
  /// Whether need() would accept it.
  bool allows(spv::Capability capability) const { return is_open_ || has(capability); }
  bool allows(spv::Op opcode) const;

  /// Each of these declares what is missing, or refuses it by name.
  void need(spv::Capability capability);
  void need(const spv::Requirement& requirement);
  void need(spv::Extension extension) { need_extension(name_of(extension)); }
  void need_extension(std::string_view name);
  template <typename Enumerant>
  Enumerant use(Enumerant enumerant) {
    need(requirement_of(enumerant));
    return enumerant;
  }

  /// Keeps or adds a capability, unless the source did without it. It is for what valid modules
  /// are known to use without the capability that the grammar names.
  void prefer(spv::Capability capability) {
    if (allows(capability)) need(capability);
  }
  /// For an enumerant of a declaration, which a source has had all that it needs for.
  template <typename Enumerant>
  Enumerant declared(Enumerant enumerant) {
    return is_open_ ? use(enumerant) : enumerant;
  }

  /// Writes each OpCapability and OpExtension.
  void declare(Section& section) const;

 private:
  /// The core's capabilities have numbers below this, and those of extensions are above 4000.
  static constexpr uint32_t kCoreCount = 128;

  static std::string_view name_of(spv::Extension extension);
  void add(spv::Capability capability);
  void add_implied(spv::Capability capability);
  void need_version(const spv::Requirement& requirement);

  bool is_open_;
  uint32_t version_;
  ArenaVector<spv::Capability> declared_;
  ArenaVector<std::string_view> extensions_;
  /// The declared capabilities with those that they imply.
  std::bitset<kCoreCount> core_;
  ArenaVector<spv::Capability> others_;
  std::bitset<kCoreCount> needed_;
};

}  // namespace nirvana::spirv::writer
