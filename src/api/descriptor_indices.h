#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "nirvana/shader.h"
#include "nirvana/vulkan.h"

namespace nirvana::api {

/// A set and a binding.
using BindingPoint = std::pair<uint32_t, uint32_t>;

/// Returns the binding of a vulkan_resource_index, or of the deref of an image or a sampler
/// variable.
std::optional<BindingPoint> binding_named_by(const Instr& instr);

struct PlacedBinding {
  nirvana_vk_binding declared;
  nirvana_vk_placement placement;
};
using PlacedBindings = std::map<BindingPoint, PlacedBinding>;

/// Replaces sets and bindings by indices. Each binding that the code names must be placed.
void apply_descriptor_indices(Shader& shader, const PlacedBindings& bindings);

}  // namespace nirvana::api
