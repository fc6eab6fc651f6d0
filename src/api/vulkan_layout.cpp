// Asks a driver where the descriptors of each binding are. descriptor_indices.cpp applies the
// answers.
#include <algorithm>

#include "api/descriptor_indices.h"
#include "api/handles.h"
#include "api/reflection.h"
#include "util/error.h"

namespace nirvana::api {
namespace {

/// It marks a binding of which no variable has been seen yet.
constexpr VkDescriptorType kNoType = VK_DESCRIPTOR_TYPE_MAX_ENUM;

VkDescriptorType descriptor_type_of(nirvana_resource_kind kind) {
  switch (kind) {
    case NIRVANA_RESOURCE_SAMPLER: return VK_DESCRIPTOR_TYPE_SAMPLER;
    case NIRVANA_RESOURCE_COMBINED_IMAGE_SAMPLER: return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    case NIRVANA_RESOURCE_SAMPLED_IMAGE: return VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    case NIRVANA_RESOURCE_STORAGE_IMAGE: return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    case NIRVANA_RESOURCE_UNIFORM_TEXEL_BUFFER: return VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    case NIRVANA_RESOURCE_STORAGE_TEXEL_BUFFER: return VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
    case NIRVANA_RESOURCE_UNIFORM_BUFFER: return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    case NIRVANA_RESOURCE_STORAGE_BUFFER: return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    case NIRVANA_RESOURCE_INPUT_ATTACHMENT: return VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
    case NIRVANA_RESOURCE_ACCELERATION_STRUCTURE:
      return VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
    default: return kNoType;
  }
}

VkDescriptorType descriptor_type_of(DescriptorType type) {
  if (type == DescriptorType::ubo) return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  return type == DescriptorType::ssbo ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
                                      : VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
}

/// Returns the type of a descriptor that two variables share.
VkDescriptorType common_type(VkDescriptorType a, VkDescriptorType b) {
  if (a == b || a == kNoType) return b;
  const auto is_part_of_combined = [](VkDescriptorType type) {
    return type == VK_DESCRIPTOR_TYPE_SAMPLER || type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE ||
           type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  };
  return is_part_of_combined(a) && is_part_of_combined(b)
             ? VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER
             : VK_DESCRIPTOR_TYPE_MUTABLE_EXT;
}

PlacedBindings find_used_bindings(const Shader& shader) {
  PlacedBindings bindings;
  for (const Function& function : shader.functions()) {
    for (const Instr& instr : function.instrs()) {
      const std::optional<BindingPoint> point = binding_named_by(instr);
      if (!point) continue;
      const PlacedBinding fresh = {{point->first, point->second, kNoType, 1},
                                   {0, 1, NIRVANA_VK_NO_INDEX, 1, NIRVANA_VK_NO_INDEX}};
      VkDescriptorType& type = bindings.try_emplace(*point, fresh).first->second.declared.type;
      if (const Intrinsic* index = instr.as<Intrinsic>())
        type = common_type(type, descriptor_type_of(index->desc_type()));
    }
  }
  for (const Variable& variable : shader.variables()) {
    const std::optional<nirvana_resource_kind> kind = resource_kind(variable);
    const auto found = bindings.find({variable.data().descriptor_set, variable.data().binding});
    if (!kind || descriptor_type_of(*kind) == kNoType || found == bindings.end()) continue;
    nirvana_vk_binding& declared = found->second.declared;
    declared.type = common_type(declared.type, descriptor_type_of(*kind));
    uint32_t count = 1;
    for (const Type* type = variable.type(); type->is_array(); type = type->element())
      count *= type->length();
    declared.count = count == 0 || declared.count == 0 ? 0 : std::max(declared.count, count);
  }
  return bindings;
}

/// `place(binding, placement)` returns false for a binding that the layout lacks.
template <typename Place>
nirvana_status apply_layout(nirvana_shader* shader, bool has_callback, Place place,
                            nirvana_error** error) {
  const nirvana_status status = guarded(error, [&] {
    const Shader& ir = usable(shader);
    require_argument(has_callback, "the function that finds a binding is NULL");
    require_argument(ir.info().environment == Environment::vulkan,
                     "only a Vulkan shader has a pipeline layout");
    PlacedBindings bindings = find_used_bindings(ir);
    for (auto& [point, binding] : bindings) {
      if (place(binding.declared, binding.placement)) continue;
      fail(ErrorKind::invalid,
           "the shader uses set {}, binding {}, which the pipeline layout lacks", point.first,
           point.second);
    }
    shader->is_broken = true;
    apply_descriptor_indices(*shader->ir, bindings);
    shader->is_broken = false;
  });
  return status == NIRVANA_SUCCESS && shader->validates ? nirvana_validate(shader, error) : status;
}

}  // namespace
}  // namespace nirvana::api

nirvana_status nirvana_vk_place_bindings(nirvana_shader* shader, nirvana_vk_place_binding place,
                                         void* layout, nirvana_error** error) {
  const auto ask = [&](const nirvana_vk_binding& binding, nirvana_vk_placement& placement) {
    return place(layout, &binding, &placement);
  };
  return nirvana::api::apply_layout(shader, place != nullptr, ask, error);
}

nirvana_status nirvana_vk_apply_layout(nirvana_shader* shader, nirvana_vk_find_binding find,
                                       void* layout, nirvana_error** error) {
  const auto ask = [&](const nirvana_vk_binding& binding, nirvana_vk_placement& placement) {
    return find(layout, binding.set, binding.binding, &placement.first_index);
  };
  return nirvana::api::apply_layout(shader, find != nullptr, ask, error);
}
