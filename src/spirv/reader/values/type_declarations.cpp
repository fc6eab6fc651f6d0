// The OpType instructions. A NIR type is made only when a variable or a deref needs it.
#include <algorithm>

#include "spirv/reader/handlers.h"
#include "spirv/reader/size_limits.h"
#include "spirv/reader/values/pointer.h"
#include "spirv/reader/values/spec_constants.h"
#include "spirv/reader/values/types.h"

namespace nirvana::spirv {
namespace {

using DeclaredKind = SpirvType::Kind;

/// Operands are looked up before this, so that no type can hold itself.
SpirvType& declare(Translator& t, Id id, DeclaredKind kind, Shape shape = {}) {
  auto* type = new (t.scratch.allocate(sizeof(SpirvType))) SpirvType;
  type->tag = SpirvType::kTag;
  type->kind = kind;
  type->id = id;
  type->shape = shape;
  type->has_values = kind < DeclaredKind::void_;
  type->has_reference = kind == DeclaredKind::pointer || type->is_handle();
  t.ids.define(id, type);
  return *type;
}

void declare_scalar(Translator& t, Id id, Number number, BaseType base) {
  SpirvType& type = declare(t, id, DeclaredKind::number, {1, bits_of(base)});
  type.number = number;
  type.base = base;
}

const SpirvType& part_type(Translator& t, Id id) {
  const SpirvType& part = t.type(id);
  if (part.kind == DeclaredKind::void_ || part.kind == DeclaredKind::function) {
    IdTable::refuse(id, "can't be part of an array or a struct");
  }
  if (part.depth >= kMaxTypeDepth) {
    fail(ErrorKind::limit, "a type is nested more than {} deep", kMaxTypeDepth);
  }
  return part;
}

/// Takes on what follows from having `count` parts of that type.
void add_parts(SpirvType& whole, const SpirvType& part, uint32_t count) {
  whole.has_values &= part.has_values;
  whole.has_cmat |= part.has_cmat;
  whole.has_reference |= part.has_reference;
  whole.null_is_zero &= part.null_is_zero;
  whole.depth = std::max<uint16_t>(whole.depth, part.depth + 1);
  const uint64_t leaves = whole.part_count + uint64_t{count} * part.part_count;
  whole.part_count = static_cast<uint32_t>(std::min<uint64_t>(leaves, UINT32_MAX));
}

uint32_t declared_stride(Translator& t, Id id) {
  for (const Annotation& annotation : t.ids.annotations(id)) {
    if (annotation.decoration == spv::Decoration::ArrayStride) return annotation.operand();
    if (annotation.decoration == spv::Decoration::ArrayStrideIdEXT) {
      return t.constant32(annotation.operand());
    }
  }
  return 0;
}

/// A size that is not positive is invalid only once the module is specialized, and applications
/// reflect on a module before that. So a specialization constant gives at least 1.
uint32_t size_operand(Translator& t, Id id) {
  if (!t.ids.is_specializable(id)) return t.constant32(id);
  require_final(t, id, "the size of a type");
  const SpirvType& type = *t.value(id).type;
  const uint64_t size = t.constant(id);
  const bool is_signed = unsized(alu_type_of(type.base)) == AluType::int_;
  return size == 0 || (is_signed && sign_extend(size, type.shape.bits) < 0) ? 1 : t.constant32(id);
}

/// An image or a sampler travels as the value of a deref of it.
Shape handle_shape(Translator& t, unsigned count = 1) {
  return {count, t.shader().pointer_shape(Mode::uniform).bits};
}

ImageDim image_dim_of(uint32_t dim, bool multisampled) {
  const ImageDim single = mapped(kImageDims, dim, "image dimension");
  if (!multisampled) return single;
  const ImageDim* found = kMultisampledImageDims.find(static_cast<spv::Dim>(dim));
  require(found != nullptr, "only a 2D image can be multisampled");
  return *found;
}

}  // namespace

[[gnu::flatten]] void on_simple_type(Translator& t, const Instruction& in) {
  const Id id = in.result();
  switch (in.opcode()) {
    case spv::Op::TypeBool: declare_scalar(t, id, Number::boolean, BaseType::bool_); break;
    case spv::Op::TypeSampler: declare(t, id, DeclaredKind::sampler, handle_shape(t)); break;
    case spv::Op::TypeEvent: declare(t, id, DeclaredKind::event, {1, 32}); break;
    case spv::Op::TypeRayQueryKHR: declare(t, id, DeclaredKind::ray_query); break;
    case spv::Op::TypeAccelerationStructureKHR:
      declare(t, id, DeclaredKind::acceleration_structure, {1, 64});
      break;
    case spv::Op::TypeBufferEXT: declare(t, id, DeclaredKind::buffer_descriptor, {2, 32}); break;
    case spv::Op::TypeOpaque: declare(t, id, DeclaredKind::opaque); break;
    default: declare(t, id, DeclaredKind::void_); break;
  }
}

[[gnu::flatten]] void on_number_type(Translator& t, const Instruction& in) {
  const uint32_t bits = in[0];
  if (bits < 8 || !is_valid_bit_count(bits)) unsupported(format("a number of {} bits", bits));
  if (in.opcode() == spv::Op::TypeInt) {
    t.module.has_64_bit_integers |= bits == 64;
    const AluType type = sized(in[1] ? AluType::int_ : AluType::uint, bits);
    return declare_scalar(t, in.result(), Number::integer, base_type_of(type));
  }
  if (in.size() == 1) {
    require(bits != 8, "an 8-bit float needs an encoding");
    return declare_scalar(t, in.result(), Number::real, base_type_of(sized(AluType::float_, bits)));
  }
  const BaseType base = mapped(kFloatEncodings, in[1], "float encoding");
  require(bits == bits_of(base), "the width must be that of the encoding");
  declare_scalar(t, in.result(), Number::narrow_real, base);
}

[[gnu::flatten]] void on_vector_type(Translator& t, const Instruction& in) {
  const auto [component_id, count] = in.operands<2>();
  const SpirvType& component = t.type(component_id);
  require(component.kind == DeclaredKind::number && !component.is_vector(),
          "a vector's component must be a scalar");
  require(count >= 2 && count != 5 && is_valid_component_count(count),
          "a vector must have 2, 3, 4, 8 or 16 components");
  SpirvType& type = declare(t, in.result(), DeclaredKind::number, {count, component.shape.bits});
  type.number = component.number;
  type.base = component.base;
  type.element = &component;
  type.length = count;
}

void on_matrix_type(Translator& t, const Instruction& in) {
  const auto [column_id, count] = in.operands<2>();
  const SpirvType& column = t.type(column_id);
  require(column.is_vector() && column.number == Number::real && column.length <= 4,
          "a matrix's column must be a vector of 2 to 4 floats");
  require(count >= 2 && count <= 4, "a matrix must have 2 to 4 columns");
  SpirvType& type = declare(t, in.result(), DeclaredKind::matrix);
  type.base = column.base;
  type.element = &column;
  type.length = type.part_count = count;
}

[[gnu::flatten]] void on_array_type(Translator& t, const Instruction& in) {
  const SpirvType& element = part_type(t, in[0]);
  const bool is_sized = in.opcode() == spv::Op::TypeArray;
  const uint32_t length = is_sized ? size_operand(t, in[1]) : 0;
  require(!is_sized || length != 0, "an array's length must be at least 1");
  const uint32_t stride = declared_stride(t, in.result());
  SpirvType& type = declare(t, in.result(), DeclaredKind::array);
  type.element = &element;
  type.innermost = element.innermost;
  type.length = length;
  type.stride = stride;
  type.has_values = is_sized;
  add_parts(type, element, length);
}

void on_struct_type(Translator& t, const Instruction& in) {
  const std::span<SpirvType::Member> members = t.scratch.array<SpirvType::Member>(in.size());
  for (size_t i = 0; i < members.size(); ++i) members[i].type = &part_type(t, in[i]);
  SpirvType& type = declare(t, in.result(), DeclaredKind::structure);
  type.members = members;
  type.length = static_cast<uint32_t>(members.size());
  for (const SpirvType::Member& member : members) add_parts(type, *member.type, 1);

  for (const Annotation& annotation : t.ids.annotations(type.id)) {
    if (annotation.member < type.length) {
      members[annotation.member].access |= access_of(annotation.decoration);
    } else if (annotation.member == Annotation::kWhole) {
      type.is_buffer_block |= annotation.decoration == spv::Decoration::BufferBlock;
      type.is_block |= type.is_buffer_block || annotation.decoration == spv::Decoration::Block;
    } else {
      require(annotation.decoration == Annotation::kMemberName,
              "a decorated member does not exist");
    }
  }
}

void on_forward_pointer_type(Translator& t, const Instruction& in) {
  const auto storage = static_cast<spv::StorageClass>(in[1]);
  // The value of any other pointer depends on what it points to.
  require(storage == spv::StorageClass::PhysicalStorageBuffer || t.module.is_kernel,
          "a forward pointer must be a physical one");
  if (t.ids.find(in[0])) return;
  SpirvType& type = declare(t, in[0], DeclaredKind::pointer);
  point_into(t, type, storage, nullptr);
  type.is_forward = true;
}

[[gnu::flatten]] void on_pointer_type(Translator& t, const Instruction& in) {
  const auto storage = static_cast<spv::StorageClass>(in[0]);
  const SpirvType* pointee = in.opcode() == spv::Op::TypePointer ? &t.type(in[1]) : nullptr;
  const uint32_t stride = declared_stride(t, in.result());

  const Definition* known = t.ids.find(in.result());
  auto* type = const_cast<SpirvType*>(known ? known->as<SpirvType>() : nullptr);
  if (type && type->is_forward) {
    require(type->storage == storage, "the storage class must be the forward declaration's");
    type->is_forward = false;
    type->element = pointee;
  } else {
    type = &declare(t, in.result(), DeclaredKind::pointer);
    point_into(t, *type, storage, pointee);
  }
  type->stride = stride;
}

void on_function_type(Translator& t, const Instruction& in) {
  const SpirvType& result = t.type(in[0]);
  require(result.has_values || result.kind == DeclaredKind::void_,
          "no function can return that type");
  const std::span<SpirvType::Member> parameters = t.scratch.array<SpirvType::Member>(in.size() - 1);
  for (size_t i = 0; i < parameters.size(); ++i) parameters[i].type = &t.value_type(in[i + 1]);
  SpirvType& type = declare(t, in.result(), DeclaredKind::function);
  type.element = &result;
  type.members = parameters;
  type.length = static_cast<uint32_t>(parameters.size());
}

void on_image_type(Translator& t, const Instruction& in) {
  // The depth operand is a hint: an instruction itself says whether it compares.
  const auto [texel_id, dim, depth, arrayed, multisampled, sampled, format_number] =
      in.operands<7>();
  const SpirvType& texel = t.type(texel_id);
  require(texel.kind == DeclaredKind::void_ || texel.is_scalar(Number::integer) ||
              texel.is_scalar(Number::real),
          "an image's sampled type must be a number or void");
  SpirvType& type = declare(t, in.result(), DeclaredKind::image, handle_shape(t));
  type.image = {image_dim_of(dim, multisampled != 0), arrayed != 0, texel.base};
  require(!type.image.is_array ||
              (type.image.dim != ImageDim::d3 && type.image.dim != ImageDim::buffer),
          "a 3D or buffer image can't be arrayed");
  type.format = mapped(kImageFormats, format_number, "image format");
  type.is_storage = sampled != 1;
  if (in.size() > 7) type.access = mapped(kAccessQualifiers, in[7], "access qualifier");
}

void on_sampled_image_type(Translator& t, const Instruction& in) {
  const SpirvType& image = t.type(in[0]);
  require(image.kind == DeclaredKind::image, "the operand must be an image type");
  declare(t, in.result(), DeclaredKind::sampled_image, handle_shape(t, 2)).element = &image;
}

void on_cmat_type(Translator& t, const Instruction& in) {
  constexpr uint32_t kSizeLimit = 2048;
  const auto [element_id, scope_id, rows_id, columns_id, use_id] = in.operands<5>();
  const SpirvType& element = t.type(element_id);
  require(element.number > Number::boolean && !element.is_vector(),
          "the component must be a number");
  const Scope scope = t.scope(scope_id);
  const uint32_t rows = size_operand(t, rows_id);
  const uint32_t columns = size_operand(t, columns_id);
  const CmatUse* use = kCmatUses.find(static_cast<spv::CooperativeMatrixUse>(t.constant32(use_id)));
  require(use != nullptr, "the use must be A, B or Accumulator");
  require(rows != 0 && columns != 0, "a cooperative matrix needs rows and columns");
  if (rows >= kSizeLimit || columns >= kSizeLimit) {
    fail(ErrorKind::limit, "a cooperative matrix has {} or more rows or columns", kSizeLimit);
  }
  SpirvType& type =
      declare(t, in.result(), DeclaredKind::cmat, t.shader().pointer_shape(Mode::function_temp));
  type.base = element.base;
  type.element = &element;
  type.has_cmat = true;
  type.cmat = {element.base, scope, *use, static_cast<uint16_t>(rows),
               static_cast<uint16_t>(columns)};
}

}  // namespace nirvana::spirv
