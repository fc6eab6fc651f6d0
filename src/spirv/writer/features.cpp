#include "spirv/writer/features.h"

#include "spirv/writer/refusal.h"

namespace nirvana::spirv::writer {
namespace {

/// Whether a Vulkan 1.0 device has it with no feature turned on ("Vulkan Environment for SPIR-V",
/// "Capabilities").
bool is_universal(spv::Capability capability) {
  using enum spv::Capability;
  constexpr spv::Capability kUniversal[] = {
      Matrix,        Shader,      InputAttachment, Sampled1D,         Image1D,
      SampledBuffer, ImageBuffer, ImageQuery,      DerivativeControl, StorageImageExtendedFormats};
  return std::ranges::count(kUniversal, capability) != 0;
}

/// Whether only a lowering that the caller asked for can make a shader need it anew.
bool comes_with_lowering(spv::Capability capability) {
  using enum spv::Capability;
  return capability == StorageImageReadWithoutFormat || capability == GroupNonUniformQuad ||
         capability == StorageImageWriteWithoutFormat;
}

/// Whether it is left out where nothing needs it, so that a lowering frees the shader of it. The
/// writer calls need() for each use of one of these.
bool is_dropped_unless_needed(spv::Capability capability) {
  using enum spv::Capability;
  constexpr spv::Capability kDropped[] = {
      Float64,       Int64,       SampledCubeArray,    ImageCubeArray,
      SampledBuffer, ImageBuffer, ImageGatherExtended, Linkage};
  return std::ranges::count(kDropped, capability) != 0;
}

}  // namespace

Features::Features(const Shader& shader, Arena& arena)
    : is_open_(shader.info().spirv_version[0] == 0),
      version_(is_open_ ? kVersion15
                        : spv::version_word(shader.info().spirv_version[0],
                                            shader.info().spirv_version[1])),
      declared_(arena),
      extensions_(arena),
      others_(arena) {
  for (const uint32_t number : shader.spirv_capabilities())
    add(static_cast<spv::Capability>(number));
  for (const std::string_view name : shader.spirv_extensions()) extensions_.push_back(name);
  need(spv::Capability::Shader);
}

std::string_view Features::name_of(spv::Extension extension) {
  return names_of(extension)[word(extension)].text;
}

bool Features::has(spv::Capability capability) const {
  if (word(capability) < kCoreCount) return core_[word(capability)];
  return std::ranges::find(others_, capability) != others_.end();
}

bool Features::has(spv::Extension extension) const {
  return std::ranges::find(extensions_, name_of(extension)) != extensions_.end();
}

bool Features::allows(spv::Op opcode) const {
  const std::span<const spv::Capability> choices = requirement_of(opcode).capabilities;
  return choices.empty() ||
         std::ranges::any_of(choices, [&](spv::Capability choice) { return allows(choice); });
}

void Features::add(spv::Capability capability) {
  if (std::ranges::find(declared_, capability) != declared_.end()) return;
  declared_.push_back(capability);
  add_implied(capability);
}

void Features::add_implied(spv::Capability capability) {
  if (has(capability)) return;
  if (word(capability) < kCoreCount) {
    core_.set(word(capability));
  } else {
    others_.push_back(capability);
  }
  for (const spv::Capability implied : requirement_of(capability).capabilities) {
    add_implied(implied);
  }
}

void Features::need(spv::Capability capability) {
  if (word(capability) < kCoreCount) needed_.set(word(capability));
  if (has(capability)) return;
  if (!is_open_ && !is_universal(capability) && !comes_with_lowering(capability)) {
    refuse("code that needs the capability {}, which its source does not declare,",
           spv::spell(capability));
  }
  const spv::Requirement requirement = requirement_of(capability);
  if (requirement.extensions.empty() && requirement.version != spv::Requirement::kNoVersion &&
      requirement.version > version_) {
    refuse("code that needs the capability {}, which the version of its source lacks,",
           spv::spell(capability));
  }
  add(capability);
  need_version(requirement);
}

void Features::need(const spv::Requirement& requirement) {
  const std::span<const spv::Capability> choices = requirement.capabilities;
  if (!choices.empty()) {
    const auto declared = std::ranges::find_if(choices, [&](auto choice) { return has(choice); });
    need(declared != choices.end() ? *declared : choices.front());
  }
  // What a capability enables comes with the extension of that capability.
  if (choices.empty() || is_open_) need_version(requirement);
}

void Features::need_version(const spv::Requirement& requirement) {
  const std::span<const spv::Extension> choices = requirement.extensions;
  if (version_ >= requirement.version || choices.empty()) return;
  if (std::ranges::any_of(choices, [&](spv::Extension choice) { return has(choice); })) return;
  // More devices have the ratified extension than the vendor's that it replaces.
  const auto ratified = std::ranges::find_if(
      choices, [](spv::Extension choice) { return name_of(choice).starts_with("SPV_KHR"); });
  need(ratified != choices.end() ? *ratified : choices.front());
}

void Features::need_extension(std::string_view name) {
  if (std::ranges::find(extensions_, name) == extensions_.end()) extensions_.push_back(name);
}

void Features::declare(Section& section) const {
  for (const spv::Capability capability : declared_) {
    if (is_dropped_unless_needed(capability) && !needed_[word(capability)]) continue;
    section.add(spv::Op::Capability, capability);
  }
  // One of those that are left out may have been the only one to imply a capability in use.
  for (const spv::Capability capability : declared_) {
    if (!is_dropped_unless_needed(capability) || needed_[word(capability)]) continue;
    for (const spv::Capability implied : requirement_of(capability).capabilities) {
      if (needed_[word(implied)] && std::ranges::count(declared_, implied) == 0) {
        section.add(spv::Op::Capability, implied);
      }
    }
  }
  for (const std::string_view name : extensions_) section.add_text(spv::Op::Extension, {}, name);
}

}  // namespace nirvana::spirv::writer
