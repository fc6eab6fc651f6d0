// The instructions that become texture instructions.
#include "spirv/reader/handlers.h"
#include "spirv/reader/instructions/image_operands.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

/// A texture instruction in the making.
class TexBuilder {
 public:
  TexBuilder(Translator& t, const ImageAndSampler& image, TexOp op) : t_(t), image_(image) {
    info.op = op;
    info.dim = image.type->image.dim;
    info.is_array = image.type->image.is_array;
    info.texture_non_uniform = has(image.image->access, Access::non_uniform);
    add_pointer(*image.image, TexSrc::texture_deref, TexSrc::texture_heap_offset);
  }

  void add(TexSrc role, Def* value) { operands_[count_++] = {role, value}; }

  void add_sampler() {
    require(image_.sampler != nullptr, "the operand must be a sampled image");
    info.sampler_non_uniform = has(image_.sampler->access, Access::non_uniform);
    if (image_.sampler == image_.image && operands_[0].role == TexSrc::texture_deref) {
      add(TexSrc::sampler_deref, operands_[0].value);
    } else {
      add_pointer(*image_.sampler, TexSrc::sampler_deref, TexSrc::sampler_heap_offset);
    }
  }

  unsigned axes() const { return coordinate_count(info.dim); }

  /// Some components of a vector, as 32-bit floats.
  Def* floats(const Operand& vector, unsigned first, unsigned count) const {
    require(first + count <= vector.components(),
            "a coordinate or a gradient has too few components");
    return t_.builder().f2f(vector.channels(first, count), 32);
  }

  void add_integer_coordinate(Id id) {
    add(TexSrc::coord,
        integer_coordinate(t_, t_.operand(id, Number::integer), axes() + info.is_array));
  }

  void add_coordinate(Id id, bool is_projective) {
    // A kernel may sample at integers.
    const bool is_whole = t_.is_kernel() && t_.value(id).type->number == Number::integer;
    const Operand vector =
        is_whole ? t_.builder().i2f32(t_.any_number(id)) : t_.operand(id, Number::real);
    const unsigned count = axes() + (info.is_array && info.op != TexOp::lod);
    add(TexSrc::coord, floats(vector, 0, count));
    if (is_projective) add(TexSrc::projector, floats(vector, count, 1));
  }

  Def* emit(AluType type, unsigned components) {
    info.dest_type = type;
    const Shape shape(components + info.is_sparse, bits_of(type));
    return t_.builder().tex(info, shape, {operands_, count_})->def();
  }

  /// As emit(), with one more source that later instructions do not get.
  Def* emit_with(TexSrc role, Def* value, AluType type, unsigned components) {
    add(role, value);
    Def* result = emit(type, components);
    --count_;
    return result;
  }

  TexInfo info;

 private:
  static constexpr size_t kMostOperands = 14;

  void add_pointer(const Pointer& pointer, TexSrc as_variable, TexSrc in_heap) {
    const bool is_in_heap = has(pointer.mode, Mode::resource_heap | Mode::sampler_heap);
    add(is_in_heap ? in_heap : as_variable, emit_deref(t_, pointer)->def());
  }

  Translator& t_;
  const ImageAndSampler& image_;
  TexOperand operands_[kMostOperands];
  size_t count_ = 0;
};

TexOp tex_op_of(SamplingForm form, const ImageOperands& operands) {
  if (has(form, SamplingForm::gathers)) return TexOp::tg4;
  if (has(form, SamplingForm::fetches)) return operands.sample ? TexOp::txf_ms : TexOp::txf;
  if (!has(form, SamplingForm::explicit_lod)) return operands.bias ? TexOp::txb : TexOp::tex;
  require(operands.lod || operands.ddx, "an explicit level of detail needs Lod or Grad");
  return operands.lod ? TexOp::txl : TexOp::txd;
}

void add_optional_operands(Translator& t, TexBuilder& tex, const ImageOperands& operands) {
  const bool fetches = tex.info.op == TexOp::txf || tex.info.op == TexOp::txf_ms;
  if (operands.bias) tex.add(TexSrc::bias, t.float32(operands.bias));
  if (operands.lod) {
    tex.add(TexSrc::lod, fetches ? t.uint32(operands.lod) : t.float32(operands.lod));
  } else if (tex.info.op == TexOp::txf && tex.info.dim != ImageDim::buffer) {
    tex.add(TexSrc::lod, t.builder().imm(0));
  }
  if (operands.ddx) {
    tex.add(TexSrc::ddx, tex.floats(t.operand(operands.ddx, Number::real), 0, tex.axes()));
    tex.add(TexSrc::ddy, tex.floats(t.operand(operands.ddy, Number::real), 0, tex.axes()));
  }
  if (operands.offset) {
    tex.add(TexSrc::offset,
            integer_coordinate(t, t.operand(operands.offset, Number::integer), tex.axes()));
  }
  if (operands.sample) tex.add(TexSrc::ms_index, t.uint32(operands.sample));
  if (operands.min_lod) tex.add(TexSrc::min_lod, t.float32(operands.min_lod));
}

/// Notes a gather's four offsets in the instruction, if they are constants that fit there.
bool take_constant_offsets(Translator& t, const Value& offsets, TexInfo& info) {
  std::array<int8_t, 8> small{};
  for (unsigned i = 0; i < small.size(); ++i) {
    const auto* known = element_of(t, offsets, i / 2).as<ConstantLeaf>();
    if (!known || !known->bits) return false;
    const int64_t offset = sign_extend(known->bits[i % 2], known->type->shape.bits);
    if (offset < INT8_MIN || offset > INT8_MAX) return false;
    small[i] = static_cast<int8_t>(offset);
  }
  info.has_tg4_offsets = true;
  info.tg4_offsets = small;
  return true;
}

Def* gather_at_offsets(Translator& t, TexBuilder& tex, const Value& offsets, AluType type) {
  const SpirvType& array = *offsets.type;
  require(tex.info.op == TexOp::tg4 && tex.axes() == 2 && array.kind == SpirvType::Kind::array &&
              array.length == 4 && array.element->number == Number::integer &&
              array.element->length == 2,
          "only a 2D gather has offsets, which are four vectors of two integers");
  if (take_constant_offsets(t, offsets, tex.info)) return tex.emit(type, 4);

  // Otherwise there is a gather for each offset. Of its four texels, the last is the one at (i0,
  // j0), which is where the offset itself leads (Vulkan specification, "Texel Gathering").
  Builder& b = t.builder();
  Operand parts[5];
  for (unsigned i = 0; i < 4; ++i) {
    Def* offset = integer_coordinate(t, t.operand(element_of(t, offsets, i)), 2);
    Def* gathered = tex.emit_with(TexSrc::offset, offset, type, 4);
    parts[i] = channel(gathered, 3);
    if (!tex.info.is_sparse) continue;
    Def* code = b.u2u(channel(gathered, 4), 32);
    parts[4] = i == 0 ? code : b.sparse_residency_code_and(parts[4].def(), code);
  }
  if (tex.info.is_sparse) parts[4] = b.u2u(parts[4], bits_of(type));
  return b.vec({parts, 4U + tex.info.is_sparse});
}

}  // namespace

void on_sample(Translator& t, const op::Sample& in, SamplingForm form) {
  const ImageAndSampler image(t, t.value(in.image));
  const ImageOperands operands(t, in.image_operands);
  const TexelResult result(t, in, has(form, SamplingForm::sparse));

  TexBuilder tex(t, image, tex_op_of(form, operands));
  tex.info.is_sparse = has(form, SamplingForm::sparse);
  tex.info.medium_precision = t.ids().is_relaxed(in.result);
  tex.info.is_shadow = has(form, SamplingForm::compares);
  if (has(form, SamplingForm::fetches)) {
    tex.add_integer_coordinate(in.coordinate);
  } else {
    tex.add_sampler();
    tex.add_coordinate(in.coordinate, has(form, SamplingForm::projective));
  }
  const bool gathers = tex.info.op == TexOp::tg4;
  if (in.depth_reference) tex.add(TexSrc::comparator, t.float32(*in.depth_reference));
  if (in.component) {
    const uint64_t component = t.constant(*in.component);
    require(component < 4, "the component must be 0, 1, 2 or 3");
    tex.info.component = static_cast<uint8_t>(component);
  }
  // With SPV_AMD_texture_gather_bias_lod, a gather finds its level as a sample does, and not at 0.
  tex.info.is_gather_implicit_lod = gathers && t.preamble().capabilities().gather_lod &&
                                    !operands.lod && t.stage() == Stage::fragment;
  add_optional_operands(t, tex, operands);

  const AluType type = texel_type(*image.type, result.texel(), operands.extension);
  require(!operands.offset || !operands.offsets, "there may be one offset or four, and not both");
  result.define(t, in,
                operands.offsets ? gather_at_offsets(t, tex, t.value(operands.offsets), type)
                                 : tex.emit(type, tex.info.is_shadow && !gathers ? 1 : 4));
}

void on_sampled_image(Translator& t, const op::SampledImage& in) {
  const SpirvType& type = t.result_type(in);
  require(type.kind == SpirvType::Kind::sampled_image, "the result type must be a sampled image");
  const Handle& image = handle_of(t, t.value(in.image, *type.element), SpirvType::Kind::image);
  const Handle& sampler = handle_of(t, t.value(in.sampler), SpirvType::Kind::sampler);
  t.define(in, *t.make<Handle>(type, image.image, sampler.sampler));
}

void on_image(Translator& t, const op::Image& in) {
  const SpirvType& type = t.result_type(in);
  const ImageAndSampler source(t, t.value(in.sampled_image));
  require(t.matches(type, *source.type), "the result type must be the operand's image type");
  t.define(in, *t.make<Handle>(type, source.image, nullptr));
}

void on_query_lod(Translator& t, const op::ImageQueryLod& in) {
  const ImageAndSampler image(t, t.value(in.image));
  TexBuilder tex(t, image, TexOp::lod);
  tex.add_sampler();
  tex.add_coordinate(in.coordinate, false);
  t.define(in, t.builder().f2f(tex.emit(AluType::float32, 2),
                               t.result_type(in, Number::real).shape.bits));
}

Def* query_texture(Translator& t, const ImageAndSampler& image, TexOp op, unsigned components,
                   Def* lod) {
  TexBuilder tex(t, image, op);
  if (lod) tex.add(TexSrc::lod, lod);
  return tex.emit(AluType::int32, components);
}

void on_texels_resident(Translator& t, const op::ImageSparseTexelsResident& in) {
  t.define(in, t.builder().is_sparse_texels_resident(t.uint32(in.residency_code)));
}

void on_fragment_fetch(Translator& t, const op::FragmentFetch& in) {
  const bool is_mask = in.opcode == spv::Op::FragmentMaskFetchAMD;
  const ImageAndSampler image(t, t.value(in.image));
  const TexelResult result(t, in, false);
  TexBuilder tex(t, image, is_mask ? TexOp::fragment_mask_fetch_amd : TexOp::fragment_fetch_amd);
  tex.add_integer_coordinate(in.coordinate);
  if (is_mask) return t.define(in, tex.emit(AluType::uint32, 1));
  tex.add(TexSrc::ms_index, t.uint32(*in.fragment));
  result.define(t, in, tex.emit(texel_type(*image.type, result.texel()), 4));
}

void on_image_processing(Translator& t, const op::ImageProcessing& in, TexOp op) {
  const ImageAndSampler image(t, t.value(in.image));
  const TexelResult result(t, in, false);
  TexBuilder tex(t, image, op);
  tex.add_sampler();
  const bool matches_blocks =
      op == TexOp::block_match_sad_qcom || op == TexOp::block_match_ssd_qcom;
  if (matches_blocks) {
    tex.add_integer_coordinate(in.coordinate);
  } else {
    tex.add_coordinate(in.coordinate, false);
  }
  if (in.box_size) {
    tex.add(TexSrc::box_size, t.float32(*in.box_size, 2));
  } else {
    const Handle& other = handle_of(t, t.value(*in.second_image), SpirvType::Kind::sampled_image);
    tex.add(TexSrc::texture_2_deref, emit_deref(t, *other.image)->def());
    tex.add(TexSrc::sampler_2_deref, emit_deref(t, *other.sampler)->def());
  }
  if (matches_blocks) {
    tex.add(TexSrc::ref_coord, t.uint32(*in.second_coordinate, 2));
    tex.add(TexSrc::block_size, t.uint32(*in.block_size, 2));
  }
  result.define(t, in, tex.emit(texel_type(*image.type, result.texel()), 4));
}

}  // namespace nirvana::spirv
