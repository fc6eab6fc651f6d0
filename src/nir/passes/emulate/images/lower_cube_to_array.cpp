// For hardware without cube images, each becomes a 2D array with six layers for a cube. The pass
// works at any phase, and keeps control flow.
//
// At a seam, filters and gathers stay on one face and follow the sampler's address mode, which
// should be clamp to edge. The level of detail has no jump there, because it comes from the
// derivatives of the direction and not of the coordinate on the face.

#include "nir/passes/emulate/images/cube_face.h"
#include "nir/passes/emulate/images/image_access.h"
#include "nirvana/pass.h"

namespace nirvana {
namespace {

constexpr unsigned kFaces = 6;

/// Takes a query that now asks for the size of the 2D array, and gives its users that of the cube.
void convert_size_query(Instr& query, bool was_array) {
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

/// Returns the first layer of a cube in an array, clamped here: the sampler would clamp to the last
/// layer, which is another face.
Def* first_layer(Builder& b, Tex& tex, const Operand& cube) {
  Def* layers = b.u2f32(channel(build_texture_size(b, tex, b.imm(0)), 2));
  Def* layer = b.fmul({b.fround_even(cube), b.imm_float(kFaces)});
  return b.fmin({b.fmax(layer, b.imm_float(0)), b.fadd(layers, b.imm_float(-1.0 * kFaces))});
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
    // The query takes no gradients. If the whole quad uses one face, its implicit ones are right.
    const CubeFaceSelection face(b, b.quad_broadcast(direction, b.imm(0)));
    tex.set(TexSrc::coord, face.coordinate(direction));
    return;
  }

  const CubeFaceSelection face(b, direction);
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

bool lower_cube_tex(Builder& b, Tex& tex) {
  TexInfo& info = tex.info();
  if (info.dim != ImageDim::cube) return false;
  const bool was_array = info.is_array;
  info.dim = ImageDim::d2;
  info.is_array = true;
  if (tex.op() == TexOp::txs) convert_size_query(tex, was_array);
  if (tex.find(TexSrc::coord)) lower_lookup(b, tex, was_array);
  return true;
}

/// A storage image's coordinate counts faces as layers already.
bool lower_intrinsic(Intrinsic& access) {
  if (!access.has_index(Index::image_dim) || access.image_dim() != ImageDim::cube) return false;
  if (access.op() == IntrinsicOp::image_deref_size || access.op() == IntrinsicOp::image_size ||
      access.op() == IntrinsicOp::image_heap_size) {
    convert_size_query(access, access.image_array());
  }
  access.set_image_dim(ImageDim::d2);
  access.set_image_array(true);
  return true;
}

}  // namespace

bool lower_cube_to_array(Shader& shader) {
  bool progress = retype_images(shader, [](ImageInfo image) {
    return image.dim == ImageDim::cube ? ImageInfo{ImageDim::d2, true, image.sampled} : image;
  });
  progress |= rewrite<Instr>(shader, [&](Builder& b, Instr& instr) -> Rewrite {
    const bool changed = instr.is<Tex>()
                             ? lower_cube_tex(b, *instr.as<Tex>())
                             : instr.is<Intrinsic>() && lower_intrinsic(*instr.as<Intrinsic>());
    return changed ? Rewrite::changed() : nullptr;
  });
  return progress;
}

}  // namespace nirvana
