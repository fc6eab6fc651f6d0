#include "spirv/reader/values/types.h"

namespace nirvana::spirv {
namespace {

using TypeClass = SpirvType::Kind;

/// Gives the members the offsets and matrix layouts of their decorations (Vulkan specification,
/// "Offset and Stride Assignment").
void lay_out_members(Translator& t, const SpirvType& type, std::span<Member> members) {
  struct MatrixLayout {
    uint32_t stride;
    bool row_major;
  };
  const std::span<MatrixLayout> matrices = t.scratch().array<MatrixLayout>(members.size());
  for (const Annotation& annotation : t.ids().annotations(type.id)) {
    const uint32_t i = annotation.member;
    if (i >= members.size()) continue;
    switch (annotation.decoration) {
      case spv::Decoration::Offset:
        members[i].offset = static_cast<int32_t>(annotation.operand());
        break;
      case spv::Decoration::OffsetIdEXT:
        members[i].offset = static_cast<int32_t>(t.constant32(annotation.operand()));
        break;
      case spv::Decoration::MatrixStride: matrices[i].stride = annotation.operand(); break;
      case spv::Decoration::RowMajor: matrices[i].row_major = true; break;
      default: break;
    }
  }
  // A lone member without an Offset is a slip that can only mean zero.
  if (members.size() == 1 && members[0].offset == -1) members[0].offset = 0;
  for (size_t i = 0; i < members.size(); ++i) {
    if (members[i].offset < 0)
      IdTable::refuse(type.id, "needs an Offset below 2 GiB for each member");
    members[i].access = type.members[i].access;
    members[i].spec_dimensions = type.child(i).spec_dimensions;
    members[i].length_spec_id = type.child(i).length_spec_id;
    if (type.members[i].type->innermost->kind != TypeClass::matrix) continue;
    if (matrices[i].stride == 0) IdTable::refuse(type.id, "needs a MatrixStride for each matrix");
    members[i].type = with_matrix_layout(t.shader().types(), members[i].type, matrices[i].stride,
                                         matrices[i].row_major);
  }
}

const Type* struct_type(Translator& t, const SpirvType& type, Layout layout) {
  const std::span<Member> members = t.scratch().array<Member>(type.length);
  for (uint32_t i = 0; i < type.length; ++i) members[i].type = nir_type(t, type.child(i), layout);

  StructInfo info{.block = type.is_block};
  for (const Annotation& annotation : t.ids().annotations(type.id)) {
    info.packed |= annotation.decoration == spv::Decoration::CPacked;
    if (annotation.decoration == Annotation::kMemberName && annotation.member < type.length) {
      members[annotation.member].name = string_filling(annotation.operands);
    }
  }
  if (layout == Layout::declared) lay_out_members(t, type, members);
  return t.shader().types().structure(t.ids().name(type.id), members, info);
}

const Type* array_type(Translator& t, const SpirvType& type, Layout layout) {
  const Type* element = nir_type(t, *type.element, layout);
  const bool has_stride = layout == Layout::declared;
  // An array of blocks needs no stride, since its elements are descriptors. Nor does one of empty
  // structs.
  const bool is_of_descriptors = type.innermost->is_block ||
                                 type.element->kind == SpirvType::Kind::buffer_descriptor ||
                                 type.element->kind == SpirvType::Kind::acceleration_structure;
  if (has_stride && type.stride == 0 && !is_of_descriptors && element->size() != 0) {
    IdTable::refuse(type.id, "needs an ArrayStride");
  }
  return t.shader().types().array(element, type.length, has_stride ? type.stride : 0);
}

const Type* opaque_type(Translator& t, const SpirvType& type) {
  TypeTable& types = t.shader().types();
  switch (type.kind) {
    case TypeClass::image:
      return types.image(type.is_storage ? TypeKind::image : TypeKind::texture, type.image);
    case TypeClass::sampled_image:
      return types.image(TypeKind::combined_sampler, type.element->image);
    case TypeClass::sampler: return Type::simple(TypeKind::sampler);
    default: return Type::simple(TypeKind::acceleration_structure);
  }
}

const Type* convert_type(Translator& t, const SpirvType& type, Layout layout) {
  TypeTable& types = t.shader().types();
  if (layout == Layout::opencl && type.is_aggregate()) {
    return types.with_layout(nir_type(t, type, Layout::none), LayoutRule::opencl);
  }
  switch (type.kind) {
    case TypeClass::number: return Type::vector(type.base, type.shape.components);
    case TypeClass::acceleration_structure:
      return layout == Layout::uniform ? opaque_type(t, type) : Type::of_shape(type.shape);
    case TypeClass::image:
    case TypeClass::sampler:
    case TypeClass::sampled_image:
      if (layout == Layout::uniform || layout == Layout::declared) return opaque_type(t, type);
      [[fallthrough]];
    case TypeClass::event:
    case TypeClass::pointer:
    case TypeClass::buffer_descriptor: return Type::of_shape(type.shape);
    case TypeClass::cmat: return types.cmat(type.cmat);
    case TypeClass::matrix: {
      // Outside a struct nothing declares a stride, and the columns are packed.
      const unsigned rows = type.element->shape.components;
      const uint32_t stride = layout == Layout::declared ? rows * bytes_of(type.base) : 0;
      return types.matrix(type.base, rows, type.length, stride);
    }
    case TypeClass::array: return array_type(t, type, layout);
    case TypeClass::structure: return struct_type(t, type, layout);
    case TypeClass::ray_query: return Type::simple(TypeKind::ray_query);
    case TypeClass::opaque: return types.structure(t.ids().name(type.id), {});
    case TypeClass::void_:
    case TypeClass::function: break;
  }
  return Type::simple(TypeKind::void_);
}

Mode uniform_constant_mode(Translator& t, const SpirvType* pointee) {
  if (pointee && pointee->innermost->is_handle()) return mode_of_handle(*pointee->innermost);
  if (t.is_kernel()) return Mode::constant;
  return pointee ? Mode::uniform : Mode::resource_heap;
}

}  // namespace

const Type* with_matrix_layout(TypeTable& types, const Type* type, uint32_t stride,
                               bool row_major) {
  if (type->is_array()) {
    const Type* element = with_matrix_layout(types, type->element(), stride, row_major);
    return types.array(element, type->length(), type->stride());
  }
  if (!type->is_matrix()) return type;
  return types.matrix(type->base(), type->components(), type->length(), stride, row_major);
}

const SpirvType& implied_type(Translator& t, BaseType base, unsigned components) {
  SpirvType& type = *new (t.scratch().allocate(sizeof(SpirvType))) SpirvType;
  type.tag = SpirvType::kTag;
  type.kind = TypeClass::number;
  type.number = is_float(base) ? Number::real : Number::integer;
  type.base = base;
  type.shape = {components, bits_of(base)};
  if (components > 1) {
    type.element = &implied_type(t, base);
    type.length = components;
  }
  return type;
}

const Type* make_nir_type(Translator& t, const SpirvType& type, Layout layout) {
  return type.nir[static_cast<unsigned>(layout)] = convert_type(t, type, layout);
}

Mode mode_of(Translator& t, spv::StorageClass storage, const SpirvType* pointee) {
  if (storage == spv::StorageClass::UniformConstant) return uniform_constant_mode(t, pointee);
  if (storage == spv::StorageClass::Uniform && pointee && pointee->innermost->is_buffer_block) {
    return Mode::ssbo;
  }
  return mapped(kStorageClasses, static_cast<uint32_t>(storage), "storage class");
}

Layout layout_of(Translator& t, Mode mode) {
  if (has(mode, Mode::uniform | Mode::image | Mode::tile_image)) return Layout::uniform;
  if (t.is_kernel())
    return has(mode, Mode::generic | Mode::constant) ? Layout::opencl : Layout::none;
  if (mode == Mode::shared) {
    return t.shader().info().shared_memory_explicit_layout ? Layout::declared : Layout::none;
  }
  constexpr Mode kDeclared = Mode::ubo | Mode::ssbo | Mode::push_const | Mode::global |
                             Mode::constant | Mode::resource_heap | Mode::sampler_heap;
  return has(mode, kDeclared) ? Layout::declared : Layout::none;
}

bool is_descriptor(Mode mode, const SpirvType* pointee) {
  if (!pointee) return false;
  if (mode == Mode::uniform) return pointee->innermost->kind == TypeClass::acceleration_structure;
  return has(mode, Mode::ubo | Mode::ssbo) && pointee->innermost->is_block;
}

}  // namespace nirvana::spirv
