#include "spirv/writer/types.h"

#include "spirv/grammar/mappings.h"
#include "spirv/writer/refusal.h"

namespace nirvana::spirv::writer {
namespace {

/// The capabilities that an image type needs for its shape (the specification's 3.8 "Dim").
void need_image_shape(Features& features, ImageInfo image, bool is_storage) {
  using enum spv::Capability;
  switch (image.dim) {
    case ImageDim::d1: return features.need(is_storage ? Image1D : Sampled1D);
    case ImageDim::rect: return features.need(is_storage ? ImageRect : SampledRect);
    case ImageDim::buffer: return features.need(is_storage ? ImageBuffer : SampledBuffer);
    case ImageDim::cube:
      if (image.is_array) features.prefer(is_storage ? ImageCubeArray : SampledCubeArray);
      return;
    case ImageDim::ms:
      if (is_storage) features.prefer(StorageImageMultisample);
      if (is_storage && image.is_array) features.prefer(ImageMSArray);
      return;
    case ImageDim::subpass:
    case ImageDim::subpass_ms: return features.need(InputAttachment);
    default: return;
  }
}

}  // namespace

Types::Types(const Shader& shader, Module& module, Arena& arena)
    : module_(module),
      arena_(arena),
      has_int64_(module.features.allows(spv::Capability::Int64)),
      aggregates_(arena.array<std::array<Id, 5>>(shader.types().count())),
      strided_pointers_(arena) {
  const Features& features = module.features;
  if (features.allows(spv::Capability::Int8)) narrow_8_ |= Number::integer;
  if (features.allows(spv::Capability::Int16)) narrow_16_ |= Number::integer;
  if (features.allows(spv::Capability::Float16)) narrow_16_ |= Number::real;
  if (features.allows(spv::Capability::Float8EXT)) narrow_8_ |= Number::e4m3fn | Number::e5m2;
  if (features.allows(spv::Capability::BFloat16TypeKHR)) narrow_16_ |= Number::bfloat16;
}

void Types::refuse_vector(Shape shape) {
  refuse("a vector of {} components", unsigned{shape.components});
}

Number Types::pick(Number accepted, unsigned bits) const {
  if (bits == 1) return Number::boolean;
  if (bits == 8) accepted = narrowed(accepted, narrow_8_ & Number::integer);
  if (bits == 16) accepted = narrowed(accepted, narrow_16_ & ~Number::bfloat16);
  return static_cast<Number>(1U << std::countr_zero(word(accepted)));
}

Id Types::declare_scalar(Number number, unsigned bits) {
  using enum spv::Capability;
  Features& features = module_.features;
  if (has(number, Number::integer)) {
    if (bits == 64) features.need(Int64);
    if (bits < 32) features.prefer(bits == 8 ? Int8 : Int16);
    return module_.intern(spv::Op::TypeInt, 0, {bits, word(number == Number::sint)});
  }
  if (number == Number::real) {
    if (bits == 64) features.need(Float64);
    if (bits == 16) features.prefer(Float16);
    return module_.intern(spv::Op::TypeFloat, 0, {bits});
  }
  if (number == Number::boolean) refuse("a boolean of {} bits", bits);
  const BaseType base = number == Number::bfloat16 ? BaseType::bfloat16
                        : number == Number::e4m3fn ? BaseType::e4m3fn
                                                   : BaseType::e5m2;
  features.need(number == Number::bfloat16 ? BFloat16TypeKHR : Float8EXT);
  return module_.intern(spv::Op::TypeFloat, 0, {bits, word(*kFloatEncodings.to_spirv(base))});
}

Id Types::declare_number(Number number, Shape shape) {
  if (shape.bits == 1 && number != Number::boolean) return boolean(shape.components);
  if (shape.bits == 64 && has(number, Number::integer) && !has_int64_) {
    if (shape.components != 1) module_.features.need(spv::Capability::Int64);
    return uint32(2);
  }
  if (shape.components == 1) {
    return shape.bits == 1 ? module_.intern(spv::Op::TypeBool, 0)
                           : declare_scalar(number, shape.bits);
  }
  const Id component = of(number, {1, shape.bits});
  const Id id = module_.new_id();
  module_.globals.add(spv::Op::TypeVector, id, component, shape.components);
  return id;
}

Id Types::matrix(Shape column, unsigned column_count) {
  return module_.intern(spv::Op::TypeMatrix, 0, {of(Number::real, column), column_count});
}

Id Types::image(const Type& type, ImageFormat format, bool is_tile) {
  const ImageInfo info = type.image();
  const bool is_storage = type.kind() == TypeKind::image;
  if (info.sampled == BaseType::void_) refuse("an image without a sampled type");
  const std::optional<spv::Dim> multisampled = kMultisampledImageDims.to_spirv(info.dim);
  const spv::Dim dim = is_tile        ? spv::Dim::TileImageDataEXT
                       : multisampled ? *multisampled
                                      : *kImageDims.to_spirv(info.dim);
  if (!is_tile) need_image_shape(module_.features, info, is_storage);
  if (bits_of(info.sampled) == 64) module_.features.need(spv::Capability::Int64ImageEXT);
  // Vulkan ignores the Depth operand.
  return module_.intern(spv::Op::TypeImage, 0,
                        {of(*Type::scalar(info.sampled)), word(dim), 0, word(info.is_array),
                         word(multisampled.has_value()), is_storage ? 2U : 1U,
                         word(module_.features.declared(*kImageFormats.to_spirv(format)))});
}

Id Types::cmat(CmatInfo info) {
  if (info.scope == Scope::none) refuse("a cooperative matrix without a scope");
  return module_.intern(
      module_.features.use(spv::Op::TypeCooperativeMatrixKHR), 0,
      {of(*Type::scalar(info.element)), constant(word(*kScopes.to_spirv(info.scope))),
       constant(info.rows), constant(info.columns), constant(word(*kCmatUses.to_spirv(info.use)))});
}

Id Types::physical_pointer(Id pointee, uint32_t stride) {
  constexpr spv::StorageClass kStorage = spv::StorageClass::PhysicalStorageBuffer;
  if (stride == 0) return pointer(kStorage, pointee);
  // A pointer type may be declared again, so looking at only the latest ones is enough.
  constexpr size_t kLatest = 16;
  const size_t count = strided_pointers_.size();
  for (size_t i = count - std::min(count, kLatest); i < count; ++i) {
    const StridedPointer& known = strided_pointers_[i];
    if (known.pointee == pointee && known.stride == stride) return known.id;
  }
  const Id id = module_.new_id();
  module_.globals.add(spv::Op::TypePointer, id, kStorage, pointee);
  module_.decorate(id, spv::Decoration::ArrayStride, stride);
  return strided_pointers_.push_back({pointee, stride, id}).id;
}

Id Types::wrap(Id type, const Member& member) {
  const Id id = module_.new_id();
  module_.globals.add(spv::Op::TypeStruct, id, type);
  lay_out_member(id, 0, member);
  return id;
}

Id Types::new_array(Id element, uint32_t length, uint32_t stride) {
  const Id length_id = length ? constant(length) : 0;
  const Id id = module_.new_id();
  if (length) {
    module_.globals.add(spv::Op::TypeArray, id, element, length_id);
  } else {
    module_.globals.add(spv::Op::TypeRuntimeArray, id, element);
  }
  if (stride) module_.decorate(id, spv::Decoration::ArrayStride, stride);
  return id;
}

Id Types::new_struct(const Type& type, Layout layout) {
  const std::span<const Member> members = type.members();
  const std::span<Id> parts = arena_.array<Id>(members.size());
  for (size_t i = 0; i < members.size(); ++i) parts[i] = of(*members[i].type, layout);
  const Id id = module_.new_id();
  module_.globals.add_list(spv::Op::TypeStruct, {id}, parts);
  module_.name(id, type.name());
  for (uint32_t i = 0; i < members.size(); ++i) module_.name_member(id, i, members[i].name);
  return id;
}

void Types::lay_out_member(Id structure, uint32_t index, const Member& member) {
  using enum spv::Decoration;
  const Type& inner = *member.type->without_arrays();
  if (member.offset < 0) refuse("a member without an offset in memory that needs a layout");
  if (inner.is_value() && inner.base() == BaseType::bool_) refuse("a boolean in a buffer");
  if (inner.is_vector() && inner.stride() != 0) refuse("a vector with a stride, outside a matrix");
  module_.decorate_member(structure, index, Offset, member.offset);
  if (inner.is_matrix()) {
    module_.decorate_member(structure, index, inner.row_major() ? RowMajor : ColMajor);
    module_.decorate_member(structure, index, MatrixStride, inner.stride());
  }
  if (member.access == Access::none) return;
  if (has(member.access, Access::relaxed_precision)) {
    module_.decorate_member(structure, index, RelaxedPrecision);
  }
  for_each_access_decoration(member.access, [&](spv::Decoration decoration) {
    module_.decorate_member(structure, index, decoration);
  });
}

Id Types::declare_aggregate(const Type& type, Layout layout) {
  const Layout inner = std::min(layout, Layout::declared);
  if (type.is_array()) {
    const Id element = of(*type.element(), inner);
    return new_array(element, type.length(), layout == Layout::none ? 0 : type.stride());
  }
  const Id id = new_struct(type, inner);
  if (layout == Layout::none) return id;
  for (uint32_t i = 0; i < type.length(); ++i) lay_out_member(id, i, type.members()[i]);
  if (layout == Layout::block) module_.decorate(id, spv::Decoration::Block);
  if (layout == Layout::buffer_block) module_.decorate(id, spv::Decoration::BufferBlock);
  return id;
}

Id Types::of_other(const Type& type, Layout layout, ImageFormat format) {
  Features& features = module_.features;
  if (layout == Layout::wrapped) {
    Id& known = aggregates_[type.index()][word(layout)];
    if (known) return known;
    known = wrap(of(type, Layout::declared), {.type = &type, .offset = 0});
    module_.decorate(known, spv::Decoration::Block);
    return known;
  }
  switch (type.kind()) {
    case TypeKind::matrix: return matrix(type.shape(), type.length());
    case TypeKind::array:
      if (type.without_arrays()->has_image()) {
        return new_array(of(*type.element(), layout, format), type.length());
      }
      [[fallthrough]];
    case TypeKind::structure: {
      if (layout == Layout::declared && type.struct_info().block) layout = Layout::block;
      Id& known = aggregates_[type.index()][word(layout)];
      return known ? known : known = declare_aggregate(type, layout);
    }
    case TypeKind::sampler: return module_.intern(spv::Op::TypeSampler, 0);
    case TypeKind::texture:
    case TypeKind::image: return image(type, format);
    case TypeKind::combined_sampler:
      return module_.intern(spv::Op::TypeSampledImage, 0, {image(type, format)});
    case TypeKind::cmat: return cmat(type.cmat());
    case TypeKind::ray_query: return module_.intern(features.use(spv::Op::TypeRayQueryKHR), 0);
    case TypeKind::acceleration_structure:
      if (!features.has(spv::Capability::RayTracingKHR)) {
        features.prefer(spv::Capability::RayQueryKHR);
      }
      return module_.intern(spv::Op::TypeAccelerationStructureKHR, 0);
    default: refuse("the type {}", name_of(type.kind()));
  }
}

OperandList Types::literal(Number number, unsigned bits, uint64_t value) {
  if (bits == 64) return {word(value), word(value >> 32)};
  // A narrow signed integer is sign-extended to its word (2.2.1 "Instructions").
  return {number == Number::sint ? word(sign_extend(value, bits)) : word(value)};
}

Id Types::scalar(Number number, unsigned bits, uint64_t value) {
  const Id type = of(number, {1, bits});
  if (bits == 1)
    return module_.intern(value ? spv::Op::ConstantTrue : spv::Op::ConstantFalse, type);
  if (bits == 32) return module_.intern(spv::Op::Constant, type, {word(value)});
  if (bits == 64 && number != Number::real && !has_int64_) {
    return module_.intern(spv::Op::ConstantComposite, type,
                          {constant(word(value)), constant(word(value >> 32))});
  }
  if (!has_arithmetic(number, bits)) {
    refuse("a constant of {} bits, where the source only stores such numbers,", bits);
  }
  return module_.intern(spv::Op::Constant, type, literal(number, bits, value).words());
}

Id Types::constant(Number number, unsigned bits, std::span<const uint64_t> values) {
  if (values.size() == 1) {
    return number == Number::uint && bits == 32 ? constant(word(values[0]))
                                                : scalar(number, bits, values[0]);
  }
  const Id type = of(number, {word(values.size()), bits});
  Id parts[kMostComponents];
  for (size_t i = 0; i < values.size(); ++i) {
    parts[i] = i && values[i] == values[i - 1] ? parts[i - 1] : scalar(number, bits, values[i]);
  }
  return module_.intern(spv::Op::ConstantComposite, type, Words(parts, values.size()));
}

Id Types::splat(Number number, Shape shape, uint64_t value) {
  if (shape.components > kMostComponents) refuse_vector(shape);
  value &= low_bits(shape.bits);
  const uint64_t values[] = {value, value, value, value};
  return constant(number, shape.bits, {values, shape.components});
}

Id Types::constant(const Type& type, const Constant& value) {
  if (value.is_zero()) return module_.intern(spv::Op::ConstantNull, of(type));
  if (type.is_value()) return constant(number_of(type.base()), type.bits(), value.values());
  if (type.kind() == TypeKind::cmat) {
    const Id element = scalar(number_of(type.base()), type.bits(), value.value(0));
    return module_.intern(spv::Op::ConstantComposite, of(type), {element});
  }
  // Constants may share their parts, so one that is small in memory can have very many leaves.
  constexpr uint32_t kMostLeaves = 1 << 22;
  if (type.leaf_count() > kMostLeaves) {
    fail(ErrorKind::limit, "an initializer has more than {} values", kMostLeaves);
  }
  const std::span<Id> parts = arena_.array<Id>(type.length());
  for (uint32_t i = 0; i < type.length(); ++i) {
    parts[i] = constant(*type.child(i), *value.element(i));
  }
  return module_.intern(spv::Op::ConstantComposite, of(type), parts);
}

}  // namespace nirvana::spirv::writer
