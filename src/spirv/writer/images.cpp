// Texture instructions, and the intrinsics on storage images.
#include "spirv/writer/memory.h"

namespace nirvana::spirv::writer {
namespace {

/// A loaded image, sampler or sampled image.
struct Handle {
  Number number() const { return number_of(type->image().sampled); }

  Id id;
  const Deref* deref;
  const Type* type;
  ImageFormat format;
  bool is_non_uniform;
};

const Deref& deref_of_handle(const Def* source) {
  const Deref* deref = source ? source->as<Deref>() : nullptr;
  if (!deref) refuse("an image or a sampler that no deref names");
  return *deref;
}

/// `format` counts only in a descriptor heap, where no variable has one.
Handle load_handle(Writer& w, const Def* source, bool is_non_uniform,
                   ImageFormat format = ImageFormat::none) {
  const Deref& deref = deref_of_handle(source);
  const Type& type = *deref.type();
  if (has(deref.modes(), kHeapModes)) {
    const Id type_id = w.types.of(type, Layout::none, format);
    const Id id = w.emit(spv::Op::Load, type_id, heap_pointer(w, deref, type_id));
    return {id, &deref, &type, format, false};
  }
  const Pointer pointer = pointer_to(w, deref, is_non_uniform ? Access::non_uniform : Access::none);
  if (!pointer.variable) refuse("an image or a sampler in plain memory");
  Handle handle{0, &deref, &type, pointer.variable->data().image_format,
                is_non_uniform && pointer.variable->type()->is_array()};
  // Drivers trace a handle back to its variable, so it is loaded anew in each block.
  Value& value = w.values[*source];
  const uint32_t key = is_non_uniform ? Form::non_uniform_handle : Form::handle;
  if (const Typed* known = w.values.find_form(value, key)) {
    handle.id = known->id;
    return handle;
  }
  handle.id = w.emit(spv::Op::Load, w.types.of(type, Layout::none, handle.format), pointer.id);
  if (handle.is_non_uniform) mark_non_uniform(w, handle.id);
  w.values.add_form(value, key, {handle.id, Number::any}, w.blocks.region());
  return handle;
}

const Def* source_among(const Tex& tex, TexSrc by_deref, TexSrc in_heap) {
  const Def* found = tex.find(by_deref);
  return found ? found : tex.find(in_heap);
}

Id image_of(Writer& w, const Handle& handle) {
  if (!handle.type->has_image()) refuse("a sampler in the place of an image");
  if (handle.type->kind() != TypeKind::combined_sampler) return handle.id;
  const Id id = w.emit(spv::Op::Image, w.types.image(*handle.type, handle.format), handle.id);
  if (handle.is_non_uniform) mark_non_uniform(w, id);
  return id;
}

Id sampled_image_of(Writer& w, const Handle& texture, const Def* sampler_source,
                    bool is_non_uniform) {
  // SPIR-V can't take the sampler out of a sampled image, so such a sampler is the texture's own.
  const Deref* deref = sampler_source ? sampler_source->as<Deref>() : nullptr;
  const bool is_combined = texture.type->kind() == TypeKind::combined_sampler;
  if (is_combined && (!deref || deref->root_variable() == texture.deref->root_variable()))
    return texture.id;
  const Handle sampler = load_handle(w, sampler_source, is_non_uniform);
  if (sampler.type->kind() != TypeKind::sampler) refuse("the sampler of another sampled image");
  const Id image = image_of(w, texture);
  const Id type =
      w.module.intern(spv::Op::TypeSampledImage, 0, {w.types.image(*texture.type, texture.format)});
  const Id id = w.emit(spv::Op::SampledImage, type, image, sampler.id);
  if (texture.is_non_uniform || sampler.is_non_uniform) mark_non_uniform(w, id);
  return id;
}

/// The Image Operands of one instruction. They must be added in the order of their bits.
class ImageOperandList {
 public:
  void add(spv::ImageOperands bit) { mask_ |= word(bit); }
  void add(spv::ImageOperands bit, Id id) {
    add(bit);
    ids_.add(id);
  }
  /// Where the image's type does not say how its integers are extended.
  void add_extension(const Writer& w, const Handle& image, AluType texel) {
    const Number number = number_of(texel);
    const std::optional<spv::ImageOperands> extension = kTexelExtensions.to_spirv(unsized(texel));
    if (extension && has(image.number(), Number::integer) && number != image.number() &&
        w.features.version() >= kVersion14) {
      add(*extension);
    }
  }
  void append_to(OperandList& operands) const {
    if (mask_ == 0) return;
    operands.add(mask_);
    operands.append(ids_.words());
  }

 private:
  uint32_t mask_ = 0;
  OperandList ids_;
};

/// Writes an instruction that gives a texel, or a struct of a residency code and a texel.
Id define_texel(Writer& w, const Def& def, spv::Op opcode, const OperandList& operands,
                Number number, unsigned components, bool is_sparse) {
  const Id texel = w.types.of(number, {components, def.bits()});
  if (!is_sparse) {
    const Id id = w.values.emit_list(opcode, texel, operands.words());
    w.values.define_parts(def, {id, number}, components);
    return id;
  }
  const Id type = w.types.pair(w.types.uint32(), texel);
  const Id both = w.values.emit_list(w.features.use(opcode), type, operands.words());
  Id code = w.emit(spv::Op::CompositeExtract, w.types.uint32(), both, 0);
  if (def.bits() != 32)
    code = w.emit(spv::Op::UConvert, w.types.of(Number::uint, {1, def.bits()}), code);
  const Id id = w.emit(spv::Op::CompositeExtract, texel, both, 1);
  w.values.define_parts(def, {id, number}, components, {code, Number::uint});
  return id;
}

/// `lod` is null where the instruction names no level.
void write_query(Writer& w, const Def& def, spv::Op opcode, const Handle& handle, const Def* lod) {
  w.features.need(spv::Capability::ImageQuery);
  const ImageInfo info = handle.type->image();
  const unsigned axes = info.dim == ImageDim::cube ? 2 : coordinate_count(info.dim);
  const unsigned count = opcode == spv::Op::ImageQuerySize ? axes + word(info.is_array) : 1;
  OperandList operands{image_of(w, handle)};
  const bool has_levels = handle.type->kind() != TypeKind::image && info.dim != ImageDim::buffer &&
                          info.dim != ImageDim::ms && info.dim != ImageDim::rect;
  if (opcode == spv::Op::ImageQuerySize && has_levels) {
    opcode = spv::Op::ImageQuerySizeLod;
    operands.add(lod ? w.integer(lod) : w.types.constant(0));
  } else if (lod && lod->constant() != uint64_t{0}) {
    refuse("the size of a storage image's level");
  }
  const Number number = w.values.choose(def, Number::integer, Number::sint);
  const Id id =
      w.values.emit_list(opcode, w.types.of(number, {count, def.bits()}), operands.words());
  w.values.define_parts(def, {id, number}, count);
}

class TexWriter {
 public:
  TexWriter(Writer& w, const Tex& tex)
      : w_(w),
        tex_(tex),
        info_(tex.info()),
        texture_(load_handle(w,
                             source_among(tex, TexSrc::texture_deref, TexSrc::texture_heap_offset),
                             info_.texture_non_uniform)) {
    if (!texture_.type->has_image()) refuse("a sampler in the place of an image");
    if (tex.find(TexSrc::texture_offset) || tex.find(TexSrc::sampler_offset)) {
      refuse("an offset from a texture's index");
    }
  }

  void write() {
    using enum spv::Op;
    const Def& def = *tex_.def();
    switch (info_.op) {
      case TexOp::txs:
        return write_query(w_, def, ImageQuerySize, texture_, tex_.find(TexSrc::lod));
      case TexOp::query_levels: return write_query(w_, def, ImageQueryLevels, texture_, nullptr);
      case TexOp::texture_samples:
        return write_query(w_, def, ImageQuerySamples, texture_, nullptr);
      case TexOp::lod:
        w_.features.need(spv::Capability::ImageQuery);
        define_texel(w_, def, ImageQueryLod, {sampled_image(), coordinate()}, Number::real, 2,
                     false);
        return;
      case TexOp::fragment_mask_fetch_amd:
        define_texel(w_, def, w_.features.use(FragmentMaskFetchAMD),
                     {image_of(w_, texture_), integer(TexSrc::coord)}, Number::uint, 1, false);
        return;
      case TexOp::fragment_fetch_amd:
        return finish(w_.features.use(FragmentFetchAMD),
                      {image_of(w_, texture_), integer(TexSrc::coord), integer(TexSrc::ms_index)});
      case TexOp::samples_identical: refuse("the texture operation samples_identical");
      default: break;
    }
    const std::optional<spv::Op> processing = kImageProcessing.to_spirv(info_.op);
    return processing ? write_processing(*processing) : write_sampling();
  }

 private:
  const Def* source(TexSrc role) const {
    const Def* found = tex_.find(role);
    if (!found) refuse("{} without a source for its {}", name_of(info_.op), name_of(role));
    return found;
  }
  Id integer(TexSrc role) { return w_.integer(source(role)); }
  Id real(TexSrc role) { return w_.real(source(role)); }
  Id sampled_image() {
    return sampled_image_of(w_, texture_,
                            source_among(tex_, TexSrc::sampler_deref, TexSrc::sampler_heap_offset),
                            info_.sampler_non_uniform);
  }

  Id coordinate() {
    const ConstOperand given = source(TexSrc::coord);
    const Def* projector = tex_.find(TexSrc::projector);
    if (!projector) return w_.real(given);
    if (info_.is_array || given.components() > 3) refuse("a projection into an array of images");
    ConstOperand parts[4];
    for (unsigned i = 0; i < given.components(); ++i) parts[i] = given.channel(i);
    parts[given.components()] = projector;
    return w_.values.gather({parts, given.components() + 1}, Number::real);
  }

  void finish(spv::Op opcode, const OperandList& operands) {
    const unsigned components = info_.is_shadow && info_.op != TexOp::tg4 ? 1 : 4;
    const Id id = define_texel(w_, *tex_.def(), opcode, operands, texture_.number(), components,
                               info_.is_sparse);
    if (info_.medium_precision) w_.relax(*tex_.def(), id);
  }

  SamplingForm form() const {
    SamplingForm form = SamplingForm::none;
    if (info_.is_sparse) form |= SamplingForm::sparse;
    if (info_.is_shadow) form |= SamplingForm::compares;
    if (tex_.find(TexSrc::projector)) form |= SamplingForm::projective;
    if (info_.op == TexOp::tg4) form |= SamplingForm::gathers;
    if (info_.op == TexOp::txf || info_.op == TexOp::txf_ms) form |= SamplingForm::fetches;
    if (info_.op == TexOp::txl || info_.op == TexOp::txd) form |= SamplingForm::explicit_lod;
    return form;
  }

  void add_offsets(ImageOperandList& operands) {
    using enum spv::ImageOperands;
    if (const Def* offset = tex_.find(TexSrc::offset)) {
      const bool is_constant = w_.values.is_constant(offset);
      // Vulkan takes a computed offset only in a gather.
      if (!is_constant && info_.op != TexOp::tg4 && !w_.features.has(kExtendedGathers)) {
        refuse("a texel offset that is not a constant");
      }
      if (!is_constant) w_.features.need(kExtendedGathers);
      const Number own = w_.values.natural(offset);
      operands.add(is_constant ? ConstOffset : Offset,
                   w_.values.id(offset, own == Number::uint ? own : Number::sint));
    } else if (info_.has_tg4_offsets) {
      w_.features.need(kExtendedGathers);
      OperandList pairs;
      for (size_t i = 0; i < info_.tg4_offsets.size(); i += 2) {
        const uint64_t pair[] = {word(info_.tg4_offsets[i]), word(info_.tg4_offsets[i + 1])};
        pairs.add(w_.types.constant(Number::sint, 32, pair));
      }
      const Id type = w_.types.new_array(w_.types.of(Number::sint, {2, 32}), 4);
      operands.add(ConstOffsets, w_.module.intern(spv::Op::ConstantComposite, type, pairs.words()));
    }
  }

  void write_sampling() {
    using enum spv::ImageOperands;
    const std::optional<spv::Op> opcode = kSamplingForms.to_spirv(form());
    if (!opcode) refuse("this form of {}", name_of(info_.op));
    const bool fetches = has(form(), SamplingForm::fetches);
    OperandList operands{0, fetches ? integer(TexSrc::coord) : coordinate()};
    if (info_.is_shadow) {
      operands.add(real(TexSrc::comparator));
    } else if (info_.op == TexOp::tg4) {
      operands.add(w_.types.constant(info_.component));
    }

    ImageOperandList more;
    if (tex_.find(TexSrc::bias)) more.add(Bias, real(TexSrc::bias));
    const bool has_levels = info_.dim != ImageDim::buffer && info_.dim != ImageDim::ms;
    if (tex_.find(TexSrc::lod) && has_levels) {
      more.add(Lod, fetches ? integer(TexSrc::lod) : real(TexSrc::lod));
    }
    if (info_.op == TexOp::tg4 && (tex_.find(TexSrc::bias) || tex_.find(TexSrc::lod))) {
      w_.features.need(spv::Capability::ImageGatherBiasLodAMD);
    }
    if (info_.op == TexOp::txd) {
      more.add(Grad, real(TexSrc::ddx));
      more.add(Grad, real(TexSrc::ddy));
    }
    add_offsets(more);
    if (tex_.find(TexSrc::ms_index)) more.add(Sample, integer(TexSrc::ms_index));
    if (tex_.find(TexSrc::min_lod)) more.add(w_.features.use(MinLod), real(TexSrc::min_lod));
    more.add_extension(w_, texture_, info_.dest_type);
    more.append_to(operands);
    operands.set(0, fetches ? image_of(w_, texture_) : sampled_image());
    finish(*opcode, operands);
  }

  /// SPV_QCOM_image_processing wants to know from the pointer to a texture how it is read.
  void mark(const Handle& handle, spv::Decoration decoration) {
    const Access access = handle.is_non_uniform ? Access::non_uniform : Access::none;
    const Id pointer = pointer_to(w_, *handle.deref, access).id;
    ArenaVector<Id>& marked = w_.output.marked_textures;
    if (std::ranges::count(marked, pointer) != 0) return;
    w_.module.decorate(marked.push_back(pointer), decoration);
  }

  void write_processing(spv::Op opcode) {
    using enum spv::Decoration;
    const bool matches_blocks = tex_.find(TexSrc::ref_coord) != nullptr;
    OperandList operands{sampled_image(),
                         matches_blocks ? w_.uint(source(TexSrc::coord)) : coordinate()};
    if (info_.op == TexOp::box_filter_qcom) {
      operands.add(real(TexSrc::box_size));
    } else {
      const Handle other = load_handle(w_, source(TexSrc::texture_2_deref), false);
      operands.add(sampled_image_of(w_, other, source(TexSrc::sampler_2_deref), false));
      mark(other, matches_blocks ? BlockMatchTextureQCOM : WeightTextureQCOM);
    }
    if (matches_blocks) {
      mark(texture_, BlockMatchTextureQCOM);
      operands.add(w_.uint(source(TexSrc::ref_coord)));
      operands.add(w_.uint(source(TexSrc::block_size)));
    }
    finish(w_.features.use(opcode), operands);
  }

  static constexpr spv::Capability kExtendedGathers = spv::Capability::ImageGatherExtended;

  Writer& w_;
  const Tex& tex_;
  const TexInfo& info_;
  Handle texture_;
};

/// A load, a store or an atomic on one texel of a storage image.
class TexelWriter {
 public:
  TexelWriter(Writer& w, const Intrinsic& intrinsic)
      : w_(w),
        intrinsic_(intrinsic),
        access_(intrinsic.access()),
        deref_(deref_of_handle(intrinsic.src(0))),
        type_(*deref_.type()) {
    if (type_.kind() != TypeKind::image) refuse("{} of a texture", intrinsic.info().name);
  }

  void write_load(bool is_sparse) {
    const Def& def = *intrinsic_.def();
    if (has(access_, Access::atomic)) {
      const AtomicObject object = texel();
      const Id type = w_.types.of(object.number, {1, def.bits()});
      return w_.values.define_parts(def,
                                    {load_atomically(w_, object, type, access_), object.number}, 1);
    }
    const Handle image = load_image();
    if (image.format == ImageFormat::none && !is_subpass()) {
      w_.features.need(spv::Capability::StorageImageReadWithoutFormat);
    }
    OperandList operands{image.id, coordinate()};
    add_image_operands(image, intrinsic_.dest_type(), operands);
    const Id id = define_texel(w_, def, is_sparse ? spv::Op::ImageSparseRead : spv::Op::ImageRead,
                               operands, image.number(), 4, is_sparse);
    if (has(access_, Access::relaxed_precision)) w_.relax(def, id);
  }

  void write_store() {
    const ConstOperand value = intrinsic_.find(SourceRole::value);
    if (has(access_, Access::atomic)) {
      const AtomicObject object = texel();
      return store_atomically(w_, object, w_.values.id(value.channel(0), object.number), access_);
    }
    const Handle image = load_image();
    if (image.format == ImageFormat::none) {
      w_.features.need(spv::Capability::StorageImageWriteWithoutFormat);
    }
    OperandList operands{image.id, coordinate(), w_.values.id(value, image.number())};
    add_image_operands(image, intrinsic_.src_type(), operands);
    w_.code.add_list(spv::Op::ImageWrite, {}, operands.words());
  }

  AtomicObject texel() {
    const BaseType base = type_.image().sampled;
    // SPV_NV_shader_atomic_fp16_vector has atomics on whole texels of halves.
    const Def* value = intrinsic_.has_index(Index::atomic_op) ? intrinsic_.def() : nullptr;
    const Shape shape = value ? value->shape() : Shape(1, bits_of(base));
    const Id place = coordinate();
    const Id sample =
        is_multisampled() ? w_.integer(intrinsic_.find(SourceRole::sample)) : w_.types.constant(0);
    constexpr spv::StorageClass kStorage = spv::StorageClass::Image;
    if (has(deref_.modes(), kHeapModes)) {
      const Id image = w_.types.image(type_, intrinsic_.format());
      const Id type = w_.types.untyped_pointer(kStorage);
      return {w_.emit(spv::Op::UntypedImageTexelPointerEXT, type, image,
                      heap_pointer(w_, deref_, image), place, sample),
              Mode::image, number_of(base)};
    }
    const Id type = w_.types.pointer(kStorage, w_.types.of(number_of(base), shape));
    const Id id = w_.emit(spv::Op::ImageTexelPointer, type, pointer_to(w_, deref_, access_).id,
                          place, sample);
    if (has(access_, Access::non_uniform)) mark_non_uniform(w_, id);
    return {id, Mode::image, number_of(base)};
  }

 private:
  Handle load_image() {
    return load_handle(w_, intrinsic_.src(0), has(access_, Access::non_uniform),
                       intrinsic_.format());
  }
  bool is_subpass() const {
    return type_.image().dim == ImageDim::subpass || type_.image().dim == ImageDim::subpass_ms;
  }
  bool is_multisampled() const {
    return kMultisampledImageDims.to_spirv(type_.image().dim).has_value();
  }

  Id coordinate() {
    // A cube's third coordinate counts the faces of all its layers.
    const ImageInfo info = type_.image();
    const unsigned count =
        coordinate_count(info.dim) + word(info.is_array && info.dim != ImageDim::cube);
    const ConstOperand given = ConstOperand(intrinsic_.find(SourceRole::coord)).channels(0, count);
    return w_.values.id(given, is_subpass() ? Number::sint : Number::integer);
  }

  void add_image_operands(const Handle& image, AluType texel, OperandList& operands) {
    using enum spv::ImageOperands;
    ImageOperandList more;
    if (const Def* lod = intrinsic_.find(SourceRole::lod);
        lod->constant() != uint64_t{0} && !lod->as<Undef>()) {
      w_.features.need(spv::Capability::ImageReadWriteLodAMD);
      more.add(Lod, w_.integer(lod));
    }
    if (is_multisampled()) more.add(Sample, w_.integer(intrinsic_.find(SourceRole::sample)));
    const Coherence coherence(w_, Mode::image, access_);
    if (coherence.scope) {
      more.add(intrinsic_.def() ? MakeTexelVisible : MakeTexelAvailable, coherence.scope);
    }
    if (coherence.is_non_private) more.add(NonPrivateTexel);
    if (has(access_, Access::volatile_) && w_.shader.info().vulkan_memory_model) {
      more.add(VolatileTexel);
    }
    more.add_extension(w_, image, texel);
    if (has(access_, Access::non_temporal) && w_.features.version() >= kVersion16) {
      more.add(Nontemporal);
    }
    more.append_to(operands);
  }

  Writer& w_;
  const Intrinsic& intrinsic_;
  Access access_;
  const Deref& deref_;
  const Type& type_;
};

}  // namespace

void write_tex(Writer& w, const Tex& tex) { TexWriter(w, tex).write(); }

bool write_image_intrinsic(Writer& w, const Intrinsic& intrinsic) {
  using enum IntrinsicOp;
  const auto query = [&](spv::Op opcode) {
    const bool is_non_uniform = has(intrinsic.access(), Access::non_uniform);
    write_query(w, *intrinsic.def(), opcode,
                load_handle(w, intrinsic.src(0), is_non_uniform, intrinsic.format()),
                intrinsic.find(SourceRole::lod));
  };
  const auto is_resident = [&](Id code) {
    return w.emit_checked(spv::Op::ImageSparseTexelsResident, w.types.boolean(), code);
  };
  switch (image_op_in_form(intrinsic.op(), ImageForm::deref).value_or(intrinsic.op())) {
    case image_deref_load: TexelWriter(w, intrinsic).write_load(false); break;
    case image_deref_sparse_load: TexelWriter(w, intrinsic).write_load(true); break;
    case image_deref_store: TexelWriter(w, intrinsic).write_store(); break;
    case image_deref_atomic:
    case image_deref_atomic_swap:
      write_atomic(w, intrinsic, TexelWriter(w, intrinsic).texel());
      break;
    case image_deref_size: query(spv::Op::ImageQuerySize); break;
    case image_deref_samples: query(spv::Op::ImageQuerySamples); break;
    case is_sparse_texels_resident:
      w.define_boolean(*intrinsic.def(), is_resident(w.integer(intrinsic.src(0))));
      break;
    case sparse_residency_code_and: {
      const Id first = w.uint(intrinsic.src(0));
      const Id second = w.uint(intrinsic.src(1));
      const Id id = w.emit(spv::Op::Select, {w.types.uint32(), is_resident(first), second, first});
      w.values.define(*intrinsic.def(), {id, Number::uint});
      break;
    }
    default: return false;
  }
  return true;
}

}  // namespace nirvana::spirv::writer
