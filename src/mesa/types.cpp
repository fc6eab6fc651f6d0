#include "types.h"

#include "enums.h"

namespace nirvana::mesa {

const glsl_type* TypeMap::operator[](const Type* type) {
  const glsl_type*& known = known_[type->index()];
  if (!known) known = convert(*type);
  if (glsl_type_is_error(known)) refuse("a type that it does not have");
  return known;
}

const glsl_type* TypeMap::with_feedback_offsets(const Type* type,
                                                std::span<const VariableData> members) {
  if (!type->is_array()) return structure(*type, members);
  return glsl_array_type(with_feedback_offsets(type->element(), members), type->length(), 0);
}

const glsl_type* TypeMap::convert(const Type& type) {
  const auto with_image = [&](auto make) {
    const ImageInfo image = type.image();
    return make(to_mesa(image.dim), image.is_array, to_mesa(image.sampled));
  };
  switch (type.kind()) {
    case TypeKind::void_: return glsl_void_type();
    case TypeKind::scalar:
    case TypeKind::vector:
    case TypeKind::matrix:
      return glsl_simple_explicit_type(to_mesa(type.base()), type.components(),
                                       type.is_matrix() ? type.length() : 1, type.stride(),
                                       type.row_major(), 0);
    case TypeKind::array:
      return glsl_array_type((*this)[type.element()], type.length(), type.stride());
    case TypeKind::structure: return structure(type, {});
    case TypeKind::sampler: return glsl_bare_sampler_type();
    case TypeKind::texture: return with_image(glsl_texture_type);
    case TypeKind::combined_sampler:
      return glsl_texture_type_to_sampler(with_image(glsl_texture_type), false);
    case TypeKind::image: return with_image(glsl_image_type);
    case TypeKind::cmat: {
      const glsl_cmat_description description = to_mesa(type.cmat());
      return glsl_cmat_type(&description);
    }
    case TypeKind::atomic_counter: return glsl_atomic_uint_type();
    case TypeKind::acceleration_structure:
    case TypeKind::ray_query: return glsl_uint64_t_type();
  }
  refuse("a type of an unknown kind");
}

const glsl_type* TypeMap::structure(const Type& type, std::span<const VariableData> feedback) {
  std::vector<std::string> names(type.length());
  std::vector<glsl_struct_field> fields(type.length());
  for (uint32_t i = 0; i < type.length(); ++i) {
    const Member& member = type.members()[i];
    names[i] = member.name.empty() ? "field" + std::to_string(i) : member.name;
    fields[i] = glsl_struct_field((*this)[member.type], names[i].c_str());
    fields[i].offset = feedback.empty() ? member.offset : feedback[i].offset;
  }
  // In Mesa a block without a layout is a plain struct.
  const bool is_block = type.struct_info().block;
  const std::string name(type.name().empty() ? (is_block ? "block" : "struct") : type.name());
  if (is_block && (type.has_layout() || !feedback.empty())) {
    return glsl_interface_type(fields.data(), type.length(), GLSL_INTERFACE_PACKING_STD140, false,
                               name.c_str());
  }
  return glsl_struct_type(fields.data(), type.length(), name.c_str(), type.struct_info().packed);
}

nir_constant* convert_constant(void* owner, const Constant& constant, const Type& type) {
  nir_constant* result = rzalloc(owner, nir_constant);
  result->is_null_constant = constant.is_zero();
  if (!type.is_aggregate()) {
    for (size_t i = 0; i < constant.values().size(); ++i) {
      result->values[i] = nir_const_value_for_raw_uint(constant.value(i), type.bits());
    }
    return result;
  }
  result->num_elements = type.length();
  result->elements = ralloc_array(owner, nir_constant*, type.length());
  for (uint32_t i = 0; i < type.length(); ++i) {
    const bool repeats =
        i > 0 && !type.is_struct() && constant.element(i) == constant.element(i - 1);
    result->elements[i] = repeats ? result->elements[i - 1]
                                  : convert_constant(owner, *constant.element(i), *type.child(i));
  }
  return result;
}

}  // namespace nirvana::mesa
