// The tables that make up the registry, one for each folder of passes.
#pragma once

#include <span>

#include "nir/passes/registry.h"
#include "nirvana/pass.h"

namespace nirvana {

/// The `run` of a pass that has no options and works on a whole shader.
template <bool (*Run)(Shader&)>
bool on_shader(PassRun& run) {
  return Run(run.shader());
}

/// The same, for one that works on each function with a body.
template <bool (*Run)(Function&)>
bool on_bodies(PassRun& run) {
  return for_each_body(run.shader(), Run);
}

/// The values of an option that PassOption::list_of declares.
template <typename Enum>
std::vector<Enum> list_of(const PassRun& run, std::string_view option) {
  std::vector<Enum> values;
  for (const uint32_t value : run.list_option(option)) values.push_back(static_cast<Enum>(value));
  return values;
}

std::span<const Pass> core_passes();
std::span<const Pass> back_end_passes();
std::span<const Pass> emulation_passes();
std::span<const Pass> image_emulation_passes();

inline constexpr std::span<const Pass> (*kPassTables[])() = {
    core_passes,
    back_end_passes,
    emulation_passes,
    image_emulation_passes,
};

}  // namespace nirvana
