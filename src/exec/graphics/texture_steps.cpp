// Texture instructions.

#include <algorithm>

#include "exec/graphics/image_lane.h"
#include "exec/graphics/image_steps.h"
#include "exec/graphics/sampling.h"
#include "util/error.h"

namespace nirvana::exec {
namespace {

/// The roles up to this one are those that the executor knows.
constexpr TexSrc kLastRole = TexSrc::sampler_offset;

class TextureStep {
 public:
  TextureStep(Compiler& compiler, const Tex& tex, Regs& sources)
      : info_(tex.info()),
        shape_(ImageShape::of(info_.dim, info_.is_array)),
        result_(tex.def()->shape()),
        has_quads_(compiler.shader().stage() == Stage::fragment ||
                   compiler.shader().info().derivative_group != DerivativeGroup::none) {
    for (const Src& source : tex.srcs()) {
      if (source.role() > kLastRole) {
        fail(ErrorKind::unsupported, "running a texture source {}", name_of(source.role()));
      }
      slots_[static_cast<size_t>(source.role())] = add_source(compiler, sources, source.def());
    }
    if (tex.find(TexSrc::texture_deref)) {
      texture_ = slot(TexSrc::texture_deref);
      sampler_ = tex.find(TexSrc::sampler_deref) ? slot(TexSrc::sampler_deref) : texture_;
    } else {
      texture_ = add_index(compiler, sources, info_.texture_index, TexSrc::texture_offset);
      sampler_ = add_index(compiler, sources, info_.sampler_index, TexSrc::sampler_offset);
    }
  }

  void operator()(Batch& batch, const Step& step) const {
    for (const uint32_t index : batch.active) {
      const ImageLane lane(batch, step, index);
      lane.set_result(evaluate(lane), result_.components - info_.is_sparse,
                      sized(info_.dest_type, result_.bits));
    }
  }

 private:
  SourceSlot slot(TexSrc role) const { return slots_[static_cast<size_t>(role)]; }

  /// For a shader whose resources a driver has numbered.
  SourceSlot add_index(Compiler& compiler, Regs& sources, uint32_t base, TexSrc offset) const {
    Reg index = compiler.constant(base);
    if (slot(offset).is_present())
      index = compiler.multiply_add(sources[slot(offset).first], 1, index);
    sources.push_back(index);
    return {static_cast<uint32_t>(sources.size() - 1), {1, 32}};
  }

  Texel evaluate(const ImageLane& lane) const {
    const ImageView* image = lane.descriptor(texture_).image;
    if (info_.op == TexOp::txf) return fetch(lane, image);
    if (info_.op == TexOp::txs) return image_size(image, shape_, lane.integer(slot(TexSrc::lod)));
    if (!image) return {};
    if (info_.op == TexOp::query_levels) return {image->levels};

    Sampler sampler = sampler_of(lane);
    sampler.unnormalized_coordinates |= info_.dim == ImageDim::rect;
    TextureLookup lookup = make_lookup(lane, *image, sampler);
    if (info_.op == TexOp::tg4) return gather_texels(lookup);
    lookup.lod = lod(lane, lookup);
    if (info_.op != TexOp::lod) return sample(lookup);
    const auto [level, unclamped] = query_lod(lookup);
    return {texel_bits(level), texel_bits(unclamped)};
  }

  Texel fetch(const ImageLane& lane, const ImageView* image) const {
    TexelPosition position = lane.position(slot(TexSrc::coord), shape_);
    for (unsigned i = 0; i < shape_.dimensions(); ++i) {
      position[i] =
          static_cast<int32_t>(int64_t{position[i]} + lane.integer(slot(TexSrc::offset), i));
    }
    return lane.load(image, position, lane.integer(slot(TexSrc::lod)));
  }

  Sampler sampler_of(const ImageLane& lane) const {
    const Sampler* sampler = lane.descriptor(sampler_).sampler;
    return sampler ? *sampler : Sampler();
  }

  float projected(const ImageLane& lane, TexSrc role, unsigned component) const {
    const float value = lane.real(slot(role), component);
    return slot(TexSrc::projector).is_present() ? value / lane.real(slot(TexSrc::projector))
                                                : value;
  }

  Vector3 vector(const ImageLane& lane, TexSrc role) const {
    Vector3 value{};
    for (unsigned i = 0; i < coordinate_count(info_.dim); ++i) {
      value[i] = role == TexSrc::coord ? projected(lane, role, i) : lane.real(slot(role), i);
    }
    return value;
  }

  TextureLookup make_lookup(const ImageLane& lane, const ImageView& image,
                            const Sampler& sampler) const {
    TextureLookup lookup = {&image, &sampler, shape_.dimensions(), info_.dim == ImageDim::cube,
                            vector(lane, TexSrc::coord)};
    if (info_.is_array) lookup.layer = lane.real(slot(TexSrc::coord), coordinate_count(info_.dim));
    for (unsigned i = 0; !lookup.is_cube && i < lookup.dimensions; ++i) {
      lookup.offset[i] = lane.integer(slot(TexSrc::offset), i);
    }
    if (slot(TexSrc::comparator).is_present()) {
      lookup.reference = projected(lane, TexSrc::comparator, 0);
    }
    if (slot(TexSrc::min_lod).is_present()) lookup.min_lod = lane.real(slot(TexSrc::min_lod));
    return lookup;
  }

  /// `axis` is the bit of a lane's place in its quad that the derivative is along.
  Vector3 derivative(const ImageLane& lane, uint32_t axis) const {
    const Vector3 from = vector(lane.in_quad(lane.quad_position() & ~axis), TexSrc::coord);
    const Vector3 to = vector(lane.in_quad(lane.quad_position() | axis), TexSrc::coord);
    return {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
  }

  float lod(const ImageLane& lane, const TextureLookup& lookup) const {
    if (info_.op == TexOp::txl) return lane.real(slot(TexSrc::lod));
    if (info_.op == TexOp::txd) {
      return lod_from_gradients(lookup, vector(lane, TexSrc::ddx), vector(lane, TexSrc::ddy));
    }
    const float base =
        has_quads_ ? lod_from_gradients(lookup, derivative(lane, 1), derivative(lane, 2)) : 0;
    return base + lane.real(slot(TexSrc::bias));
  }

  Texel gather_texels(TextureLookup& lookup) const {
    const unsigned component = info_.component % 4;
    if (!info_.has_tg4_offsets || lookup.is_cube) return gather(lookup, component);
    Texel texels;
    for (size_t i = 0; i < 4; ++i) {
      lookup.offset = {info_.tg4_offsets[2 * i], info_.tg4_offsets[2 * i + 1], 0};
      texels[i] = gather(lookup, component)[3];
    }
    return texels;
  }

  TexInfo info_;
  ImageShape shape_;
  Shape result_;
  bool has_quads_;
  std::array<SourceSlot, static_cast<size_t>(kLastRole) + 1> slots_{};
  SourceSlot texture_;
  SourceSlot sampler_;
};

void check_supported(const Tex& tex) {
  constexpr TexOp kKnown[] = {TexOp::tex, TexOp::txb, TexOp::txl, TexOp::txd,         TexOp::txf,
                              TexOp::txs, TexOp::lod, TexOp::tg4, TexOp::query_levels};
  if (std::find(std::begin(kKnown), std::end(kKnown), tex.op()) == std::end(kKnown)) {
    fail(ErrorKind::unsupported, "running the texture operation {}", name_of(tex.op()));
  }
  if (tex.op() == TexOp::tg4 &&
      (tex.info().is_gather_implicit_lod || tex.find(TexSrc::lod) || tex.find(TexSrc::bias))) {
    fail(ErrorKind::unsupported, "running a gather with a level of detail");
  }
}

}  // namespace

void compile_tex(Compiler& compiler, const Tex& tex) {
  Regs sources;
  const TextureStep step(compiler, tex, sources);
  check_supported(tex);
  compiler.emit(compiler.define(tex.def()), sources, step);
}

}  // namespace nirvana::exec
