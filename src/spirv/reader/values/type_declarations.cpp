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

/// Defines a new type. Callers look up its operands first, so that no type can hold itself.
SpirvType& declare(Translator& t, Id id, DeclaredKind kind, Shape shape = {}) {
  auto* type = new (t.scratch().allocate(sizeof(SpirvType))) SpirvType;
  type->tag = SpirvType::kTag;
  type->kind = kind;
  type->id = id;
  type->shape = shape;
  type->has_values = kind < DeclaredKind::void_;
  type->has_reference = kind == DeclaredKind::pointer || type->is_handle();
  t.ids().define(id, type);
  return *type;
}

void declare_scalar(Translator& t, Id id, Number number, BaseType base) {
  SpirvType& type = declare(t, id, DeclaredKind::number, {1, bits_of(base)});
  type.number = number;
  type.base = base;
}

void require_number_width(uint32_t bits) {
  if (bits < 8 || !is_valid_bit_count(bits)) unsupported(format("a number of {} bits", bits));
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

/// Updates what an aggregate knows of its contents, for `count` more parts of that type.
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
  for (const Annotation& annotation : t.ids().annotations(id)) {
    if (annotation.decoration == spv::Decoration::ArrayStride) return annotation.operand();
    if (annotation.decoration == spv::Decoration::ArrayStrideIdEXT) {
      return t.constant32(annotation.operand());
    }
  }
  return 0;
}

/// Whether an array's stride is the size of its descriptors, and is left to the device.
bool has_open_stride(Translator& t, Id array, const SpirvType& element) {
  const Annotation* stride = find(t.ids().annotations(array), spv::Decoration::ArrayStrideIdEXT);
  const Definition* known = stride ? t.ids().find(stride->operand()) : nullptr;
  const auto* size = known ? known->as<Deferred>() : nullptr;
  return size && size->is_descriptor_size() &&
         t.type(op::decode<op::OfType>(size->at).type).kind == element.kind;
}

/// A size that is not positive is invalid only once the module is specialized, and applications
/// reflect on a module before that. So a specialization constant gives at least 1.
uint32_t size_operand(Translator& t, Id id) {
  if (!t.ids().is_specializable(id)) return t.constant32(id);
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

ImageDim image_dim_of(spv::Dim dim, bool multisampled) {
  const ImageDim single = mapped(kImageDims, dim, "image dimension");
  if (!multisampled) return single;
  const ImageDim* found = kMultisampledImageDims.find(dim);
  require(found != nullptr, "only a 2D image can be multisampled");
  return *found;
}

}  // namespace

void on_simple_type(Translator& t, const op::Head& in) {
  const Id id = in.result;
  switch (in.opcode) {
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

void on_int_type(Translator& t, const op::TypeInt& in) {
  require_number_width(in.width);
  t.globals().has_64_bit_integers |= in.width == 64;
  const AluType type = sized(in.is_signed ? AluType::int_ : AluType::uint, in.width);
  declare_scalar(t, in.result, Number::integer, base_type_of(type));
}

void on_float_type(Translator& t, const op::TypeFloat& in) {
  require_number_width(in.width);
  if (!in.encoding) {
    require(in.width != 8, "an 8-bit float needs an encoding");
    return declare_scalar(t, in.result, Number::real,
                          base_type_of(sized(AluType::float_, in.width)));
  }
  const BaseType base = mapped(kFloatEncodings, *in.encoding, "float encoding");
  require(in.width == bits_of(base), "the width must be that of the encoding");
  declare_scalar(t, in.result, Number::narrow_real, base);
}

void on_vector_type(Translator& t, const op::TypeVector& in) {
  const uint32_t count = in.count;
  const SpirvType& component = t.type(in.component);
  require(component.kind == DeclaredKind::number && !component.is_vector(),
          "a vector's component must be a scalar");
  require(count >= 2 && count != 5 && is_valid_component_count(count),
          "a vector must have 2, 3, 4, 8 or 16 components");
  SpirvType& type = declare(t, in.result, DeclaredKind::number, {count, component.shape.bits});
  type.number = component.number;
  type.base = component.base;
  type.element = &component;
  type.length = count;
}

void on_matrix_type(Translator& t, const op::TypeMatrix& in) {
  const SpirvType& column = t.type(in.column);
  require(column.is_vector() && column.number == Number::real && column.length <= 4,
          "a matrix's column must be a vector of 2 to 4 floats");
  require(in.count >= 2 && in.count <= 4, "a matrix must have 2 to 4 columns");
  SpirvType& type = declare(t, in.result, DeclaredKind::matrix);
  type.base = column.base;
  type.element = &column;
  type.length = type.part_count = in.count;
}

void on_array_type(Translator& t, const op::TypeArray& in) {
  const SpirvType& element = part_type(t, in.element);
  const bool is_sized = in.length.has_value();
  const uint32_t length = is_sized ? size_operand(t, *in.length) : 0;
  require(!is_sized || length != 0, "an array's length must be at least 1");
  const bool is_open = t.options().keep_interface && has_open_stride(t, in.result, element);
  const uint32_t stride = is_open ? 0 : declared_stride(t, in.result);
  SpirvType& type = declare(t, in.result, DeclaredKind::array);
  type.element = &element;
  type.innermost = element.innermost;
  type.length = length;
  type.stride = stride;
  type.has_values = is_sized;
  const bool is_specializable = is_sized && t.ids().is_specializable(*in.length);
  type.spec_dimensions = static_cast<uint8_t>(element.spec_dimensions << 1 | is_specializable);
  type.length_spec_id = is_specializable ? spec_id_plus_one(t, *in.length) : element.length_spec_id;
  add_parts(type, element, length);
}

void on_struct_type(Translator& t, const op::TypeStruct& in) {
  const std::span<SpirvType::Member> members =
      t.scratch().array<SpirvType::Member>(in.members.size());
  for (size_t i = 0; i < members.size(); ++i) members[i].type = &part_type(t, in.members[i]);
  SpirvType& type = declare(t, in.result, DeclaredKind::structure);
  type.members = members;
  type.length = static_cast<uint32_t>(members.size());
  for (const SpirvType::Member& member : members) add_parts(type, *member.type, 1);

  for (const Annotation& annotation : t.ids().annotations(type.id)) {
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

void on_forward_pointer_type(Translator& t, const op::TypeForwardPointer& in) {
  const spv::StorageClass storage = in.storage;
  // The shape of any other pointer's value depends on its pointee, which is not yet known.
  require(storage == spv::StorageClass::PhysicalStorageBuffer || t.is_kernel(),
          "a forward pointer must be a physical one");
  if (t.ids().find(in.pointer)) return;
  SpirvType& type = declare(t, in.pointer, DeclaredKind::pointer);
  point_into(t, type, storage, nullptr);
  type.is_forward = true;
}

void on_pointer_type(Translator& t, const op::TypePointer& in) {
  const spv::StorageClass storage = in.storage;
  const SpirvType* pointee = in.pointee ? &t.type(*in.pointee) : nullptr;
  const uint32_t stride = declared_stride(t, in.result);

  const Definition* known = t.ids().find(in.result);
  auto* type = const_cast<SpirvType*>(known ? known->as<SpirvType>() : nullptr);
  if (type && type->is_forward) {
    require(type->storage == storage, "the storage class must be the forward declaration's");
    type->is_forward = false;
    type->element = pointee;
  } else {
    type = &declare(t, in.result, DeclaredKind::pointer);
    point_into(t, *type, storage, pointee);
  }
  type->stride = stride;
}

void on_function_type(Translator& t, const op::TypeFunction& in) {
  const SpirvType& result = t.type(in.return_type);
  require(result.has_values || result.kind == DeclaredKind::void_,
          "no function can return that type");
  const std::span<SpirvType::Member> parameters =
      t.scratch().array<SpirvType::Member>(in.parameters.size());
  for (size_t i = 0; i < parameters.size(); ++i)
    parameters[i].type = &t.value_type(in.parameters[i]);
  SpirvType& type = declare(t, in.result, DeclaredKind::function);
  type.element = &result;
  type.members = parameters;
  type.length = static_cast<uint32_t>(parameters.size());
}

void on_image_type(Translator& t, const op::TypeImage& in) {
  const SpirvType& texel = t.type(in.sampled_type);
  require(texel.kind == DeclaredKind::void_ || texel.is_scalar(Number::integer) ||
              texel.is_scalar(Number::real),
          "an image's sampled type must be a number or void");
  SpirvType& type = declare(t, in.result, DeclaredKind::image, handle_shape(t));
  type.image = {image_dim_of(in.dim, in.multisampled != 0), in.arrayed != 0, texel.base};
  require(!type.image.is_array ||
              (type.image.dim != ImageDim::d3 && type.image.dim != ImageDim::buffer),
          "a 3D or buffer image can't be arrayed");
  type.format = mapped(kImageFormats, in.format, "image format");
  type.is_storage = in.sampled != 1;
  // Only reflection needs this, since an instruction itself says whether it compares.
  type.is_depth = in.depth == 1;
  if (in.access) type.access = mapped(kAccessQualifiers, *in.access, "access qualifier");
}

void on_sampled_image_type(Translator& t, const op::TypeSampledImage& in) {
  const SpirvType& image = t.type(in.image);
  require(image.kind == DeclaredKind::image, "the operand must be an image type");
  declare(t, in.result, DeclaredKind::sampled_image, handle_shape(t, 2)).element = &image;
}

void on_cmat_type(Translator& t, const op::TypeCooperativeMatrix& in) {
  constexpr uint32_t kSizeLimit = 2048;

  const SpirvType& element = t.type(in.component);
  require(element.number > Number::boolean && !element.is_vector(),
          "the component must be a number");
  const Scope scope = t.scope(in.scope);
  const uint32_t rows = size_operand(t, in.rows);
  const uint32_t columns = size_operand(t, in.columns);
  const CmatUse* use = kCmatUses.find(static_cast<spv::CooperativeMatrixUse>(t.constant32(in.use)));
  require(use != nullptr, "the use must be A, B or Accumulator");
  require(rows != 0 && columns != 0, "a cooperative matrix needs rows and columns");
  if (rows >= kSizeLimit || columns >= kSizeLimit) {
    fail(ErrorKind::limit, "a cooperative matrix has {} or more rows or columns", kSizeLimit);
  }
  SpirvType& type =
      declare(t, in.result, DeclaredKind::cmat, t.shader().pointer_shape(Mode::function_temp));
  type.base = element.base;
  type.element = &element;
  type.has_cmat = true;
  type.cmat = {element.base, scope, *use, static_cast<uint16_t>(rows),
               static_cast<uint16_t>(columns)};
}

}  // namespace nirvana::spirv
