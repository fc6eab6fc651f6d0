// Storage images, and the queries of any image.
#include "spirv/reader/handlers.h"
#include "spirv/reader/instructions/barriers.h"
#include "spirv/reader/instructions/image_operands.h"
#include "spirv/reader/values/memory.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

/// An image intrinsic in the making. The image is its first source.
class StorageImage {
 public:
  StorageImage(Translator& t, const ImageAndSampler& operand, Access access)
      : t_(t), type_(*operand.type), is_in_heap_(operand.image->mode == Mode::resource_heap) {
    sources_[0] = emit_deref(t, *operand.image)->def();
    indices.access = access | operand.image->access | type_.access;
    indices.format = type_.format;
    indices.image_array = type_.image.is_array;
    indices.image_dim = type_.image.dim;
  }

  void add(Def* source) { sources_[count_++] = source; }

  /// `sample` is null where the instruction names none.
  void add_texel(const Operand& coordinate, Def* sample) {
    Builder& b = t_.builder();
    // A cube's third coordinate counts the faces of all its layers.
    const ImageInfo image = type_.image;
    const unsigned count =
        coordinate_count(image.dim) + (image.is_array && image.dim != ImageDim::cube);
    add(b.resize(integer_coordinate(t_, coordinate, count), 4));
    add(sample ? sample : b.undef({1, 32}));
  }

  /// `op` is the intrinsic that takes a deref.
  Def* emit(IntrinsicOp op, Shape shape) const {
    if (is_in_heap_) op = *image_op_in_form(op, ImageForm::heap_offset);
    return t_.builder().intrinsic(op, shape, {sources_, count_}, indices)->def();
  }

  Def* read(const SpirvType& texel, AluType extension, Def* lod, bool is_sparse) {
    indices.dest_type = texel_type(type_, texel, extension);
    add(lod);
    return emit(is_sparse ? IntrinsicOp::image_deref_sparse_load : IntrinsicOp::image_deref_load,
                {4U + is_sparse, texel.shape.bits});
  }

  void write(const Value& texel, AluType extension, Def* lod) {
    indices.src_type = texel_type(type_, *texel.type, extension);
    add(t_.builder().resize(t_.operand(texel), 4));
    add(lod);
    emit(IntrinsicOp::image_deref_store, {});
  }

  Indices indices;

 private:
  Translator& t_;
  const SpirvType& type_;
  bool is_in_heap_;
  Def* sources_[5] = {};
  size_t count_ = 1;
};

/// The image with the sources that address one texel. NIR's intrinsics take no offset, so that is
/// added to the coordinate.
StorageImage image_at(Translator& t, Id image_id, Id coordinate_id, const ImageOperands& operands) {
  require(!operands.bias && !operands.ddx && !operands.offsets && !operands.min_lod,
          "that image operand is one for sampling");
  StorageImage image(t, ImageAndSampler(t, t.value(image_id)), operands.access);
  Operand coordinate = t.operand(coordinate_id, Number::integer);
  if (operands.offset) {
    const Operand offset = t.operand(operands.offset, Number::integer);
    require(offset.components() <= coordinate.components(), "the offset has too many components");
    Builder& b = t.builder();
    Operand parts[kMaxComponents];
    for (unsigned i = 0; i < coordinate.components(); ++i) {
      parts[i] = b.i2i(coordinate.channel(i), 32);
      if (i < offset.components()) parts[i] = b.iadd(parts[i], b.i2i(offset.channel(i), 32));
    }
    coordinate = b.vec({parts, coordinate.components()});
  }
  image.add_texel(coordinate, operands.sample ? t.uint32(operands.sample) : nullptr);
  return image;
}

StorageImage image_at(Translator& t, const TexelPointer& texel, Access access) {
  StorageImage image(t, ImageAndSampler(t, *texel.image), access | texel.access);
  image.add_texel(texel.coordinate, t.builder().u2u(texel.sample, 32));
  return image;
}

Def* level_of(Translator& t, Id lod) { return lod ? t.uint32(lod) : t.builder().imm(0); }

Def* query_size(Translator& t, const ImageAndSampler& operand, Id lod) {
  const ImageInfo info = operand.type->image;
  const unsigned count =
      (info.dim == ImageDim::cube ? 2 : coordinate_count(info.dim)) + info.is_array;
  if (!operand.type->is_storage) {
    const bool has_levels = info.dim != ImageDim::buffer && info.dim != ImageDim::ms;
    return query_texture(t, operand, TexOp::txs, count, has_levels ? level_of(t, lod) : nullptr);
  }
  StorageImage image(t, operand, Access::none);
  image.add(level_of(t, lod));
  return image.emit(IntrinsicOp::image_deref_size, {count, 32});
}

Def* query(Translator& t, const op::ImageQuery& in) {
  using enum IntrinsicOp;
  const ImageAndSampler operand(t, t.value(in.image));
  const auto of_storage = [&](IntrinsicOp op) {
    return StorageImage(t, operand, Access::none).emit(op, {1, 32});
  };
  const auto of_any = [&](IntrinsicOp op, TexOp tex_op) {
    return operand.type->is_storage ? of_storage(op)
                                    : query_texture(t, operand, tex_op, 1, nullptr);
  };
  switch (in.opcode) {
    case spv::Op::ImageQuerySizeLod:
      require(in.lod != 0U, "the level of detail has no id");
      return query_size(t, operand, *in.lod);
    case spv::Op::ImageQuerySize: return query_size(t, operand, 0);
    case spv::Op::ImageQueryLevels: return of_any(image_deref_levels, TexOp::query_levels);
    case spv::Op::ImageQuerySamples: return of_any(image_deref_samples, TexOp::texture_samples);
    case spv::Op::ImageQueryFormat: return of_storage(image_deref_format);
    default: return of_storage(image_deref_order);
  }
}

}  // namespace

void on_image_read(Translator& t, const op::ImageRead& in) {
  const bool is_sparse = in.opcode == spv::Op::ImageSparseRead;
  const ImageOperands operands(t, in.image_operands);
  const TexelResult result(t, in, is_sparse);
  make_visible(t, operands.visible_from, Mode::image);
  StorageImage image = image_at(t, in.image, in.coordinate, operands);
  if (t.ids().is_relaxed(in.result)) image.indices.access |= Access::relaxed_precision;
  result.define(
      t, in, image.read(result.texel(), operands.extension, level_of(t, operands.lod), is_sparse));
}

void on_image_write(Translator& t, const op::ImageWrite& in) {
  const ImageOperands operands(t, in.image_operands);
  StorageImage image = image_at(t, in.image, in.coordinate, operands);
  image.write(t.value(in.texel), operands.extension, level_of(t, operands.lod));
  make_available(t, operands.available_to, Mode::image);
}

void on_image_query(Translator& t, const op::ImageQuery& in) {
  t.define(in, t.builder().u2u(query(t, in), t.result_type(in, Number::integer).shape.bits));
}

void on_texel_pointer(Translator& t, const op::TexelPointer& in) {
  const SpirvType& type = t.type(in.result_type);
  require(type.kind == SpirvType::Kind::pointer && type.storage == spv::StorageClass::Image,
          "the result type must be a pointer into an image");
  Pointer pointer = pointer_operand(t, in.image);
  if (in.image_type) set_pointee(t, pointer, &t.type(*in.image_type));
  require(pointer.pointee && pointer.pointee->kind == SpirvType::Kind::image,
          "the operand must point to an image");
  const Handle& image = handle_of(t, load(t, pointer), SpirvType::Kind::image);
  const Operand coordinate = t.operand(in.coordinate, Number::integer);
  t.define(in, *t.make<TexelPointer>(type, &image, coordinate,
                                     t.operand(in.sample, Number::integer, 1), Access::none));
}

Def* emit_texel_atomic(Translator& t, const TexelPointer& texel, AtomicOp op, Def* compare,
                       Def* value, Access access) {
  StorageImage image = image_at(t, texel, access);
  image.indices.atomic_op = op;
  if (compare) image.add(compare);
  image.add(value);
  return image.emit(
      compare ? IntrinsicOp::image_deref_atomic_swap : IntrinsicOp::image_deref_atomic,
      value->shape());
}

Operand load_texel(Translator& t, const TexelPointer& texel, const SpirvType& type, Access access) {
  Def* whole = image_at(t, texel, access).read(type, AluType::invalid, t.builder().imm(0), false);
  return channels(whole, 0, type.shape.components);
}

void store_texel(Translator& t, const TexelPointer& texel, const Value& value, Access access) {
  image_at(t, texel, access).write(value, AluType::invalid, t.builder().imm(0));
}

}  // namespace nirvana::spirv
