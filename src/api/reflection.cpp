#include "api/reflection.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "api/handles.h"
#include "api/resource_use.h"
#include "nir/text/spelling.h"
#include "util/format.h"

namespace nirvana {
namespace {

using ReflectedMember = nirvana_reflection::Member;
using Dimensions = std::vector<nirvana_dimension>;

/// `declaration` is a Member or a VariableData, which tells what specializes the type's arrays.
template <typename Declaration>
void append_dimensions(const Type* type, const Declaration& declaration, Dimensions& dimensions) {
  int64_t spec_id = int64_t{declaration.length_spec_id} - 1;
  for (unsigned bits = declaration.spec_dimensions; type->is_array(); bits >>= 1) {
    const bool is_specialized = bits & 1;
    dimensions.push_back({type->length(), type->stride(), is_specialized,
                          is_specialized ? std::exchange(spec_id, -1) : -1});
    type = type->element();
  }
}

uint32_t qualifiers_in(Access access) {
  return (has(access, Access::non_writeable) ? NIRVANA_QUALIFIER_READONLY : 0) |
         (has(access, Access::non_readable) ? NIRVANA_QUALIFIER_WRITEONLY : 0) |
         (has(access, Access::coherent) ? NIRVANA_QUALIFIER_COHERENT : 0) |
         (has(access, Access::volatile_) ? NIRVANA_QUALIFIER_VOLATILE : 0) |
         (has(access, Access::restrict_) ? NIRVANA_QUALIFIER_RESTRICT : 0);
}

/// Workgroup blocks that are aliased all start at zero, and the other variables follow them.
uint64_t shared_bytes(const Shader& shader) {
  if (shader.info().shared_size) return shader.info().shared_size;
  uint64_t total = 0;
  for (const Variable& variable : shader.variables()) {
    if (variable.mode() != Mode::shared || !variable.data().aliased) continue;
    total = std::max(total, variable.type()->size());
  }
  Arena scratch;
  TypeTable types(scratch);
  for (const Variable& variable : shader.variables()) {
    if (variable.mode() != Mode::shared || variable.data().aliased) continue;
    SizeAndAlignment extent;
    types.with_layout(variable.type(), LayoutRule::vector, &extent);
    if (shader.info().shared_memory_explicit_layout) extent.size = variable.type()->size();
    total += (0 - total) % extent.alignment + extent.size;
  }
  return total;
}

/// Makes the C structures, whose strings and lists it puts into an arena.
class Describer {
 public:
  Describer(Arena& arena, Stage stage)
      : arena_(arena), stage_bit_(1U << static_cast<unsigned>(stage)) {}

  nirvana_reflection::Resource resource(const Variable& variable, nirvana_resource_kind kind,
                                        uint32_t use) {
    const VariableData& data = variable.data();
    const Type& type = *variable.type()->without_arrays();
    Dimensions dimensions;
    append_dimensions(variable.type(), data, dimensions);
    uint64_t count = 1;
    for (const nirvana_dimension& dimension : dimensions) {
      count = std::min<uint64_t>(count * dimension.length, UINT32_MAX);
    }
    const std::span<const ReflectedMember> members = members_of(type);
    uint32_t common_qualifiers = members.empty() ? 0 : UINT32_MAX;
    uint32_t start = members.empty() ? std::max(data.offset, 0) : UINT32_MAX;
    for (const ReflectedMember& member : members) {
      common_qualifiers &= member.qualifiers;
      start = std::min(start, member.offset);
    }
    const bool has_start =
        kind == NIRVANA_RESOURCE_PUSH_CONSTANTS || kind == NIRVANA_RESOURCE_ATOMIC_COUNTER;
    const bool has_format = data.image_format != ImageFormat::none;
    const bool is_shadow_sampler = data.shadow && type.kind() == TypeKind::combined_sampler;
    return {{.name = keep(variable.name()),
             .type = glsl_name(type, dimensions, is_shadow_sampler ? "Shadow" : ""),
             .kind = kind,
             .set = data.descriptor_set,
             .binding = data.binding,
             .count = static_cast<uint32_t>(count),
             .use = use,
             .format = has_format ? name_of(data.image_format).data() : nullptr,
             .size = type.size(),
             .member_count = members.size(),
             .dimensions = keep(dimensions),
             .dimension_count = dimensions.size(),
             .qualifiers = qualifiers_in(data.access) | common_qualifiers,
             .offset = has_start ? start : 0,
             .input_attachment_index = data.input_attachment_index,
             .is_shadow = data.shadow,
             .stages = stage_bit_},
            members};
  }

  void add_varyings(const Variable& variable, std::vector<nirvana_reflection::Varying>& list) {
    const Type& inner = *variable.type()->without_arrays();
    Dimensions outer;
    append_dimensions(variable.type(), variable.data(), outer);
    if (variable.members().empty()) {
      list.push_back(varying(variable.name(), inner, outer, variable.data()));
    }
    for (size_t i = 0; i < variable.members().size(); ++i) {
      const Member& member = inner.members()[i];
      const std::string name =
          format("{}{}{}", variable.name(), variable.name().empty() ? "" : ".", member.name);
      Dimensions dimensions = outer;
      append_dimensions(member.type, variable.members()[i], dimensions);
      list.push_back(
          varying(name, *member.type->without_arrays(), dimensions, variable.members()[i]));
      list.back().block = keep(inner.name());
    }
  }

  nirvana_spec_constant spec_constant(const SpecConstant& constant) {
    return {keep(constant.name),     name_of(constant.type).data(), constant.id,
            bytes_of(constant.type), constant.default_bits,         stage_bit_};
  }

 private:
  const char* keep(std::string_view text) {
    const std::span<char> copy = arena_.array<char>(text.size() + 1);
    std::ranges::copy(text, copy.begin());
    return copy.data();
  }

  const nirvana_dimension* keep(const Dimensions& dimensions) {
    return arena_.copy(std::span(dimensions)).data();
  }

  const char* glsl_name(const Type& inner, const Dimensions& dimensions,
                        std::string_view suffix = {}) {
    std::string name(inner.is_struct()                ? inner.name()
                     : inner.kind() == TypeKind::cmat ? text::kCmatKeyword
                                                      : text::type_word(inner));
    name += suffix;
    for (const nirvana_dimension& dimension : dimensions) {
      name += dimension.length ? format("[{}]", dimension.length) : "[]";
    }
    return keep(name);
  }

  /// It recurses as deep as the type, which Type::kMaxDepth limits.
  std::span<const ReflectedMember> members_of(const Type& type) {
    if (const auto known = members_.find(&type); known != members_.end()) return known->second;
    const std::span<ReflectedMember> list = arena_.array<ReflectedMember>(type.members().size());
    std::ranges::transform(type.members(), list.begin(),
                           [&](const Member& member) { return describe(member); });
    return members_[&type] = list;
  }

  ReflectedMember describe(const Member& member) {
    const Type& inner = *member.type->without_arrays();
    const std::span<const ReflectedMember> members = members_of(inner);
    Dimensions dimensions;
    append_dimensions(member.type, member, dimensions);
    return {{.name = keep(member.name),
             .type = glsl_name(inner, dimensions),
             .offset = static_cast<uint32_t>(std::max(member.offset, 0)),
             .size = member.type->size(),
             .dimensions = keep(dimensions),
             .dimension_count = dimensions.size(),
             .matrix_stride = inner.is_matrix() ? inner.stride() : 0,
             .row_major = inner.row_major(),
             .qualifiers = qualifiers_in(member.access),
             .member_count = members.size()},
            members.data()};
  }

  nirvana_reflection::Varying varying(std::string_view name, const Type& inner,
                                      const Dimensions& dimensions, const VariableData& data) {
    const std::span<const ReflectedMember> members = members_of(inner);
    return {{.name = keep(name),
             .type = glsl_name(inner, dimensions),
             .builtin = data.builtin == BuiltIn::none ? nullptr : name_of(data.builtin).data(),
             .location = data.location,
             .component = data.component,
             .interpolation = name_of(data.interpolation).data(),
             .patch = data.patch,
             .index = data.index,
             .centroid = data.centroid,
             .sample = data.sample,
             .per_primitive = data.per_primitive,
             .invariant = data.invariant,
             .dimensions = keep(dimensions),
             .dimension_count = dimensions.size(),
             .member_count = members.size()},
            members};
  }

  Arena& arena_;
  uint32_t stage_bit_;
  std::unordered_map<const Type*, std::span<const ReflectedMember>> members_;
};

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

nirvana_reflection::nirvana_reflection(const Shader& shader) : shared_size(shared_bytes(shader)) {
  const auto arena = std::make_shared<Arena>();
  arenas_.push_back(arena);
  Describer describer(*arena, shader.stage());
  const api::ResourceUse use(shader);
  for (const Variable& variable : shader.variables()) {
    if (const auto kind = resource_kind(variable)) {
      (kind == NIRVANA_RESOURCE_PUSH_CONSTANTS ? push_constants : bindings)
          .push_back(describer.resource(variable, *kind, use.of(variable)));
    } else if (has(variable.mode(), Mode::shader_in | Mode::system_value | Mode::shader_out)) {
      describer.add_varyings(variable, variable.mode() == Mode::shader_out ? outputs : inputs);
    }
  }
  std::stable_sort(bindings.begin(), bindings.end(), [](const Resource& a, const Resource& b) {
    return std::tie(a.set, a.binding) < std::tie(b.set, b.binding);
  });
  for (const SpecConstant& constant : shader.spec_constants()) {
    spec_constants.push_back(describer.spec_constant(constant));
  }
  const ShaderInfo& info = shader.info();
  for (unsigned axis = 0; axis < workgroup.size(); ++axis) {
    workgroup[axis] = {.length = info.workgroup_size[axis],
                       .is_specialized = (info.workgroup_spec_axes >> axis & 1) != 0,
                       .spec_id = int64_t{info.workgroup_spec_ids[axis]} - 1};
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

const nirvana_member* nirvana_member_member(const nirvana_member* member, size_t i) {
  return element_or_null(static_cast<const nirvana_reflection::Member*>(member)->members(), i);
}

const nirvana_member* nirvana_varying_member(const nirvana_varying* varying, size_t i) {
  return element_or_null(static_cast<const nirvana_reflection::Varying*>(varying)->members, i);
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
  return axis < 3 ? reflection->workgroup[axis].length : 0;
}

const nirvana_dimension* nirvana_reflection_workgroup_dimension(
    const nirvana_reflection* reflection, unsigned axis) {
  return element_or_null(reflection->workgroup, axis);
}

uint64_t nirvana_reflection_shared_size(const nirvana_reflection* reflection) {
  return reflection->shared_size;
}
