// The formulas are those of the Vulkan specification's chapter "Image Operations". A projector goes
// first, since all else applies to the projected coordinate.
#include "nir/passes/emulate/images/cube_face.h"
#include "nir/passes/emulate/images/image_access.h"
#include "nirvana/pass.h"

namespace nirvana {
namespace {

bool is_fetch(TexOp op) { return op == TexOp::txf || op == TexOp::txf_ms; }

bool is_sampling(TexOp op) {
  return op == TexOp::tex || op == TexOp::txb || op == TexOp::txl || op == TexOp::txd;
}

class TexLowering {
 public:
  TexLowering(Builder& b, Tex& tex) : b_(b), tex_(tex), axes_(coordinate_count(tex.info().dim)) {}

  bool lower(const LowerTexOptions& options) {
    const bool has_offset = tex_.find(TexSrc::offset) != nullptr;
    const bool folds_offset = options.offsets && has_offset && is_sampling(tex_.op());
    bool progress = (options.projectors || folds_offset) && project();
    if (options.gradients && tex_.op() == TexOp::txd) {
      replace_gradients();
      progress = true;
    }
    if (options.fetch_offsets && has_offset && is_fetch(tex_.op())) {
      add_fetch_offset();
      progress = true;
    }
    if (folds_offset) fold_texel_offset(b_, tex_, nearest_level());
    return progress || folds_offset;
  }

  bool normalize_rectangle() {
    if (tex_.info().dim != ImageDim::rect) return false;
    tex_.info().dim = ImageDim::d2;
    if (tex_.op() == TexOp::txs || tex_.op() == TexOp::txf) {
      if (!tex_.find(TexSrc::lod)) tex_.set(TexSrc::lod, b_.imm(0));
    } else if (tex_.find(TexSrc::coord)) {
      Def* size = base_size();
      for (const TexSrc role : {TexSrc::coord, TexSrc::ddx, TexSrc::ddy}) {
        if (tex_.find(role)) tex_.set(role, b_.fdiv(along_axes(role), size));
      }
    }
    return true;
  }

 private:
  /// Returns a source as 32-bit floats, without its layer.
  Def* along_axes(TexSrc role) { return b_.f2f(channels(tex_.find(role), 0, axes_), 32); }

  /// The layer stays.
  void set_position(Def* position) {
    Def* coordinate = tex_.find(TexSrc::coord);
    const bool has_layer = tex_.info().is_array && coordinate->components() > axes_;
    tex_.set(TexSrc::coord, has_layer ? b_.vec({position, channel(coordinate, axes_)}) : position);
  }

  Def* base_size() {
    const unsigned sides = tex_.info().dim == ImageDim::cube ? 2 : axes_;
    return b_.i2f32(channels(build_texture_size(b_, tex_, b_.imm(0)), 0, sides));
  }

  bool project() {
    Def* projector = tex_.find(TexSrc::projector);
    if (!projector) return false;
    const auto divided = [&](const Operand& value) {
      return b_.fdiv(value, b_.f2f(projector, value.bits()));
    };
    set_position(divided(channels(tex_.find(TexSrc::coord), 0, axes_)));
    if (Def* comparator = tex_.find(TexSrc::comparator))
      tex_.set(TexSrc::comparator, divided(comparator));
    tex_.set(TexSrc::projector, nullptr);
    return true;
  }

  void add_fetch_offset() {
    Def* coordinate = tex_.find(TexSrc::coord);
    Def* offset = b_.i2i(channels(tex_.find(TexSrc::offset), 0, axes_), coordinate->bits());
    set_position(b_.iadd(channels(coordinate, 0, axes_), offset));
    tex_.set(TexSrc::offset, nullptr);
  }

  /// The level of detail is the logarithm of the longer gradient, measured in texels.
  Def* lod_of_gradients() {
    Def* size = tex_.info().dim == ImageDim::rect ? b_.imm_float(1) : base_size();
    const auto squared_length = [&](TexSrc role) {
      Def* gradient = along_axes(role);
      if (tex_.info().dim == ImageDim::cube) {
        Def* direction = along_axes(TexSrc::coord);
        gradient = CubeFaceSelection(b_, direction).gradient(direction, gradient);
      }
      Def* texels = b_.fmul(gradient, size);
      return b_.fdot(texels, texels);
    };
    Def* across = squared_length(TexSrc::ddx);
    Def* doubled = b_.flog2(b_.fmax(across, squared_length(TexSrc::ddy)));
    return b_.fmul(doubled, b_.imm_float(0.5));
  }

  Def* with_min_lod(Def* lod) {
    Def* least = tex_.find(TexSrc::min_lod);
    return least ? b_.fmax(lod, b_.f2f(least, 32)) : lod;
  }

  void replace_gradients() {
    tex_.set(TexSrc::lod, with_min_lod(lod_of_gradients()));
    for (const TexSrc role : {TexSrc::ddx, TexSrc::ddy, TexSrc::min_lod}) tex_.set(role, nullptr);
    tex_.info().op = TexOp::txl;
  }

  Def* level_of_detail() {
    if (tex_.op() == TexOp::txl) return b_.f2f(tex_.find(TexSrc::lod), 32);
    if (tex_.op() == TexOp::txd) return lod_of_gradients();
    // The query gives the level after the sampler's clamps, and then the one before them.
    Def* query =
        build_texture_query(b_, tex_, TexOp::lod, 2, {{TexSrc::coord, along_axes(TexSrc::coord)}});
    Def* bias = tex_.find(TexSrc::bias);
    return bias ? b_.fadd(channel(query, 1), b_.f2f(bias, 32)) : b_.value(channel(query, 0));
  }

  /// A half rounds down, as in "Image Level(s) Selection".
  Def* nearest_level() {
    if (tex_.info().dim == ImageDim::rect) return nullptr;
    Def* lod = with_min_lod(level_of_detail());
    Def* last = b_.u2f32(
        b_.iadd_imm(build_texture_query(b_, tex_, TexOp::query_levels, 1, {}), UINT32_MAX));
    Def* nearest = b_.fceil(b_.fadd(lod, b_.imm_float(-0.5)));
    return b_.f2i32(b_.fmin(b_.fmax(nearest, b_.imm_float(0)), last));
  }

  Builder& b_;
  Tex& tex_;
  unsigned axes_;
};

bool lower_rectangles(Shader& shader) {
  const bool has_retyped = retype_images(shader, [](ImageInfo image) {
    if (image.dim == ImageDim::rect) image.dim = ImageDim::d2;
    return image;
  });
  const auto rule = [](Builder& b, Instr& instr) -> Rewrite {
    if (Tex* tex = instr.as<Tex>())
      return TexLowering(b, *tex).normalize_rectangle() ? Rewrite::changed() : nullptr;
    Intrinsic* access = instr.as<Intrinsic>();
    if (!access || !access->has_index(Index::image_dim) || access->image_dim() != ImageDim::rect)
      return nullptr;
    access->set_image_dim(ImageDim::d2);
    return Rewrite::changed();
  };
  return rewrite<Instr>(shader, rule) || has_retyped;
}

}  // namespace

bool lower_tex(Shader& shader, const LowerTexOptions& options) {
  const bool progress = rewrite<Tex>(shader, options.filter, [&](Builder& b, Tex& tex) -> Rewrite {
    return TexLowering(b, tex).lower(options) ? Rewrite::changed() : nullptr;
  });
  return (options.rectangles && lower_rectangles(shader)) || progress;
}

}  // namespace nirvana
