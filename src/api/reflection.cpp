#include "api/reflection.h"

#include <algorithm>
#include <tuple>

#include "api/handles.h"
#include "api/resource_use.h"
#include "nir/text/spelling.h"
#include "util/format.h"

namespace nirvana {
namespace {

std::string glsl_name(const Type* type) {
  const Type& inner = *type->without_arrays();
  std::string name(inner.is_struct()                ? inner.name()
                   : inner.kind() == TypeKind::cmat ? text::kCmatKeyword
                                                    : text::type_word(inner));
  for (; type->is_array(); type = type->element()) {
    name += type->length() ? format("[{}]", type->length()) : "[]";
  }
  return name;
}

uint64_t shared_bytes(const Shader& shader) {
  Arena scratch;
  TypeTable types(scratch);
  uint64_t in_sequence = 0;
  uint64_t overlaid = shader.info().shared_size;
  for (const Variable& variable : shader.variables()) {
    if (variable.mode() != Mode::shared) continue;
    if (shader.info().shared_memory_explicit_layout) {
      overlaid = std::max(overlaid, variable.type()->size());
      continue;
    }
    SizeAndAlignment extent;
    types.with_layout(variable.type(), LayoutRule::vector, &extent);
    in_sequence += (0 - in_sequence) % extent.alignment + extent.size;
  }
  return shader.info().shared_size ? overlaid : std::max(in_sequence, overlaid);
}

template <typename List>
auto* element_or_null(const List& list, size_t i) {
  return i < list.size() ? &list[i] : nullptr;
}

}  // namespace

std::optional<nirvana_resource_kind> resource_kind(const Variable& variable) {
  if (variable.mode() == Mode::ubo) return NIRVANA_RESOURCE_UNIFORM_BUFFER;
  if (variable.mode() == Mode::ssbo) return NIRVANA_RESOURCE_STORAGE_BUFFER;
  if (variable.mode() == Mode::push_const) return NIRVANA_RESOURCE_PUSH_CONSTANTS;
  if (!has(variable.mode(), Mode::uniform | Mode::image) || variable.data().inline_sampler) {
    return std::nullopt;
  }
  const Type& type = *variable.type()->without_arrays();
  const ImageDim dim = type.image().dim;
  if (is_input_attachment(dim)) return NIRVANA_RESOURCE_INPUT_ATTACHMENT;
  if (dim == ImageDim::buffer) {
    return type.kind() == TypeKind::image ? NIRVANA_RESOURCE_STORAGE_TEXEL_BUFFER
                                          : NIRVANA_RESOURCE_UNIFORM_TEXEL_BUFFER;
  }
  switch (type.kind()) {
    case TypeKind::sampler: return NIRVANA_RESOURCE_SAMPLER;
    case TypeKind::texture: return NIRVANA_RESOURCE_SAMPLED_IMAGE;
    case TypeKind::combined_sampler: return NIRVANA_RESOURCE_COMBINED_IMAGE_SAMPLER;
    case TypeKind::image: return NIRVANA_RESOURCE_STORAGE_IMAGE;
    case TypeKind::atomic_counter: return NIRVANA_RESOURCE_ATOMIC_COUNTER;
    case TypeKind::acceleration_structure: return NIRVANA_RESOURCE_ACCELERATION_STRUCTURE;
    default: return std::nullopt;
  }
}
}  // namespace nirvana

// The C names must be global, and all that they use is the IR's.
using namespace nirvana;

nirvana_reflection::nirvana_reflection(const Shader& shader)
    : workgroup_size(shader.info().workgroup_size), shared_size(shared_bytes(shader)) {
  const api::ResourceUse use(shader);
  for (const Variable& variable : shader.variables()) {
    if (const auto kind = resource_kind(variable)) {
      (kind == NIRVANA_RESOURCE_PUSH_CONSTANTS ? push_constants : bindings)
          .push_back(describe(variable, *kind, use.of(variable)));
    } else if (has(variable.mode(), Mode::shader_in | Mode::system_value | Mode::shader_out)) {
      add_varyings(variable, variable.mode() == Mode::shader_out ? outputs : inputs);
    }
  }
  std::stable_sort(bindings.begin(), bindings.end(), [](const Resource& a, const Resource& b) {
    return std::tie(a.set, a.binding) < std::tie(b.set, b.binding);
  });
  for (const SpecConstant& constant : shader.spec_constants()) {
    spec_constants.push_back({keep(constant.name), name_of(constant.type).data(), constant.id,
                              bytes_of(constant.type), constant.default_bits});
  }
}

const char* nirvana_reflection::keep(std::string_view text) {
  const std::span<char> copy = arena_.array<char>(text.size() + 1);
  std::copy(text.begin(), text.end(), copy.begin());
  return copy.data();
}

nirvana_reflection::Resource nirvana_reflection::describe(const Variable& variable,
                                                          nirvana_resource_kind kind,
                                                          uint32_t use) {
  const VariableData& data = variable.data();
  const Type* type = variable.type();
  uint64_t count = 1;
  for (; type->is_array(); type = type->element()) {
    count = std::min<uint64_t>(count * type->length(), UINT32_MAX);
  }
  const bool has_format = data.image_format != ImageFormat::none;
  Resource resource{{.name = keep(variable.name()),
                     .type = keep(glsl_name(variable.type())),
                     .kind = kind,
                     .set = data.descriptor_set,
                     .binding = data.binding,
                     .count = static_cast<uint32_t>(count),
                     .use = use,
                     .format = has_format ? name_of(data.image_format).data() : nullptr,
                     .size = type->size(),
                     .member_count = type->members().size()},
                    arena_.array<nirvana_member>(type->members().size())};
  for (size_t i = 0; i < resource.member_count; ++i) {
    const Member& member = type->members()[i];
    resource.members[i] = {keep(member.name), keep(glsl_name(member.type)),
                           static_cast<uint32_t>(std::max(member.offset, 0)), member.type->size()};
  }
  return resource;
}

void nirvana_reflection::add_varyings(const Variable& variable,
                                      std::vector<nirvana_varying>& list) {
  const auto add = [&](std::string_view name, const Type* type, const VariableData& data) {
    const char* builtin = data.builtin == BuiltIn::none ? nullptr : name_of(data.builtin).data();
    list.push_back({keep(name), keep(glsl_name(type)), builtin, data.location, data.component,
                    name_of(data.interpolation).data(), data.patch});
  };
  if (variable.members().empty()) add(variable.name(), variable.type(), variable.data());
  for (size_t i = 0; i < variable.members().size(); ++i) {
    const Member& member = variable.type()->without_arrays()->members()[i];
    add(format("{}{}{}", variable.name(), variable.name().empty() ? "" : ".", member.name),
        member.type, variable.members()[i]);
  }
}

nirvana_status nirvana_reflect(const nirvana_shader* shader, nirvana_reflection** reflection,
                               nirvana_error** error) {
  return api::produce(reflection, error,
                      [&] { return new nirvana_reflection(api::usable(shader)); });
}

void nirvana_reflection_free(nirvana_reflection* reflection) { delete reflection; }

const nirvana_resource* nirvana_reflection_binding(const nirvana_reflection* reflection, size_t i) {
  return element_or_null(reflection->bindings, i);
}

const nirvana_resource* nirvana_reflection_push_constants(const nirvana_reflection* reflection,
                                                          size_t i) {
  return element_or_null(reflection->push_constants, i);
}

const nirvana_member* nirvana_resource_member(const nirvana_resource* resource, size_t i) {
  return element_or_null(static_cast<const nirvana_reflection::Resource*>(resource)->members, i);
}

const nirvana_varying* nirvana_reflection_input(const nirvana_reflection* reflection, size_t i) {
  return element_or_null(reflection->inputs, i);
}

const nirvana_varying* nirvana_reflection_output(const nirvana_reflection* reflection, size_t i) {
  return element_or_null(reflection->outputs, i);
}

const nirvana_spec_constant* nirvana_reflection_spec_constant(const nirvana_reflection* reflection,
                                                              size_t i) {
  return element_or_null(reflection->spec_constants, i);
}

uint32_t nirvana_reflection_workgroup_size(const nirvana_reflection* reflection, unsigned axis) {
  return axis < 3 ? reflection->workgroup_size[axis] : 0;
}

uint64_t nirvana_reflection_shared_size(const nirvana_reflection* reflection) {
  return reflection->shared_size;
}
