// For hardware without cube images: each becomes a 2D array with six layers for a cube. Works at
// any phase, and keeps control flow.
//
// At a seam, filters and gathers stay on one face and follow the sampler's address mode, which
// should be clamp to edge. The level of detail has no jump there, because it comes from the
// derivatives of the direction and not of the coordinate on the face.

#include "nir/passes/emulate/images/image_access.h"
#include "nirvana/pass.h"

namespace nirvana {
namespace {

constexpr unsigned kFaces = 6;

/// Emits "Cube Map Face Selection" of the Vulkan specification, for 32-bit floats.
class Face {
 public:
  Face(Builder& b, const Operand& direction) : b_(b) {
    Def* size = b.fabs(direction);
    is_z_ = b.fge(channel(size, 2), b.fmax(channel(size, 0), channel(size, 1)));
    is_y_ = b.iand(b.inot(is_z_), b.fge(channel(size, 1), channel(size, 0)));
    is_negative_ = b.flt(pick(channel(direction, 0), channel(direction, 1), channel(direction, 2)),
                         b.imm_float(0));
  }

  Def* index() const {
    return b_.fadd(pick(b_.imm_float(0), b_.imm_float(2), b_.imm_float(4)), b_.b2f32(is_negative_));
  }

  /// Where the direction meets the face's plane, from 0 to 1.
  Def* coordinate(const Operand& direction) const {
    Def* on_face = to_face(direction);
    Def* half = b_.imm_float(0.5);
    return b_.fadd(b_.fmul(b_.fdiv(channels(on_face, 0, 2), channel(on_face, 2)), half), half);
  }

  /// The derivative of coordinate(), by the quotient rule.
  Def* gradient(const Operand& direction, const Operand& derivative) const {
    Def* on_face = to_face(direction);
    Def* change = to_face(derivative);
    const Operand major = channel(on_face, 2);
    Def* drift = b_.fmul(b_.fdiv(channels(on_face, 0, 2), major), channel(change, 2));
    return b_.fdiv(b_.fmul(b_.fadd(channels(change, 0, 2), b_.fneg(drift)), b_.imm_float(0.5)),
                   major);
  }

 private:
  Def* pick(const Operand& for_x, const Operand& for_y, const Operand& for_z) const {
    return b_.bcsel(is_z_, for_z, b_.bcsel(is_y_, for_y, for_x));
  }

  /// The components along the face's s, t and major axes.
  Def* to_face(const Operand& vector) const {
    Def* negated = b_.fneg(vector);
    Def* flipped = b_.bcsel(is_negative_, negated, vector);
    Def* s = pick(b_.fneg(channel(flipped, 2)), channel(vector, 0), channel(flipped, 0));
    Def* t = b_.bcsel(is_y_, channel(flipped, 2), channel(negated, 1));
    return b_.vec({s, t, pick(channel(flipped, 0), channel(flipped, 1), channel(flipped, 2))});
  }

  Builder& b_;
  Def* is_z_;
  Def* is_y_;
  Def* is_negative_;
};

/// The instruction already asks for the size of the 2D array.
void mend_size(Instr& query, bool was_array) {
  Def* size = query.def();
  if (size->components() < 3 && was_array) return;
  const EarlierUses uses(*size);
  const unsigned components = size->components();
  size->set_shape({3, size->bits()});
  Builder b = builder_after(query);
  uses.redirect(was_array ? b.vec({channels(size, 0, 2),
                                   b.udiv(channel(size, 2), b.imm(kFaces, size->bits()))})
                          : b.value(channels(size, 0, components)));
}

/// The sampler clamps layers and not cubes, which would give the wrong face.
Def* first_layer(Builder& b, Tex& tex, const Operand& cube) {
  Def* layers = b.u2f32(channel(build_texture_size(b, tex, b.imm(0)), 2));
  Def* layer = b.fmul(b.fround_even(cube), b.imm_float(kFaces));
  return b.fmin(b.fmax(layer, b.imm_float(0)), b.fadd(layers, b.imm_float(-1.0 * kFaces)));
}

void make_gradients_explicit(Builder& b, Tex& tex, Def* direction) {
  Def* ddx = b.ddx(direction);
  Def* ddy = b.ddy(direction);
  if (Def* bias = tex.find(TexSrc::bias)) {
    Def* scale = b.fexp2(b.f2f(bias, 32));
    ddx = b.fmul(ddx, scale);
    ddy = b.fmul(ddy, scale);
    tex.set(TexSrc::bias, nullptr);
  }
  tex.info().op = TexOp::txd;
  tex.set(TexSrc::ddx, ddx);
  tex.set(TexSrc::ddy, ddy);
}

void lower_lookup(Builder& b, Tex& tex, bool was_array) {
  Def* coordinate = b.f2f(tex.find(TexSrc::coord), 32);
  Def* direction = b.value(channels(coordinate, 0, 3));
  if (tex.op() == TexOp::lod) {
    // This takes no gradients. With the whole quad on one face, its differences serve as those.
    const Face face(b, b.quad_broadcast(direction, b.imm(0)));
    tex.set(TexSrc::coord, face.coordinate(direction));
    return;
  }

  const Face face(b, direction);
  if (tex.op() == TexOp::tex || tex.op() == TexOp::txb) make_gradients_explicit(b, tex, direction);
  for (const TexSrc role : {TexSrc::ddx, TexSrc::ddy}) {
    if (Def* derivative = tex.find(role)) {
      tex.set(role, face.gradient(direction, b.f2f(derivative, 32)));
    }
  }
  Def* layer = face.index();
  if (was_array) layer = b.fadd(layer, first_layer(b, tex, channel(coordinate, 3)));
  tex.set(TexSrc::coord, b.vec({face.coordinate(direction), layer}));
}

bool lower_tex(Builder& b, Tex& tex) {
  TexInfo& info = tex.info();
  if (info.dim != ImageDim::cube) return false;
  const bool was_array = info.is_array;
  info.dim = ImageDim::d2;
  info.is_array = true;
  if (tex.op() == TexOp::txs) mend_size(tex, was_array);
  if (tex.find(TexSrc::coord)) lower_lookup(b, tex, was_array);
  return true;
}

/// A storage image's coordinate counts faces as layers already.
bool lower_intrinsic(Intrinsic& access) {
  if (!access.has_index(Index::image_dim) || access.image_dim() != ImageDim::cube) return false;
  if (access.op() == IntrinsicOp::image_deref_size || access.op() == IntrinsicOp::image_size ||
      access.op() == IntrinsicOp::image_heap_size) {
    mend_size(access, access.image_array());
  }
  access.set_image_dim(ImageDim::d2);
  access.set_image_array(true);
  return true;
}

template <typename Typed>
bool retype(TypeTable& types, Typed& typed) {
  const Type* before = typed.type();
  typed.set_type(change_images(types, before, [](ImageInfo image) {
    return image.dim == ImageDim::cube ? ImageInfo{ImageDim::d2, true, image.sampled} : image;
  }));
  return typed.type() != before;
}

}  // namespace

bool lower_cube_to_array(Shader& shader) {
  bool progress = false;
  for (Variable& variable : shader.variables()) progress |= retype(shader.types(), variable);
  for (Function& function : shader.functions()) {
    for (Variable& variable : function.locals()) progress |= retype(shader.types(), variable);
  }
  progress |= rewrite<Instr>(shader, [&](Builder& b, Instr& instr) -> Rewrite {
    const bool changed = instr.is<Deref>() ? retype(shader.types(), *instr.as<Deref>())
                         : instr.is<Tex>()
                             ? lower_tex(b, *instr.as<Tex>())
                             : instr.is<Intrinsic>() && lower_intrinsic(*instr.as<Intrinsic>());
    return changed ? Rewrite::changed() : nullptr;
  });
  return progress;
}

}  // namespace nirvana
