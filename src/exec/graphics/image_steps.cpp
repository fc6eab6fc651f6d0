// Storage images and texel buffers. All texels are resident.

#include "exec/graphics/image_steps.h"

#include "exec/atomics.h"
#include "exec/graphics/image_lane.h"
#include "exec/graphics/texel_words.h"

namespace nirvana::exec {
namespace {

struct ImageAccess {
  ImageShape shape;
  SourceSlot image;
  SourceSlot coordinate;
  SourceSlot lod;
  SourceSlot value;
  SourceSlot compare;
  Shape result;

  const ImageView* view(const ImageLane& lane) const { return lane.descriptor(image).image; }
  TexelPosition position(const ImageLane& lane) const { return lane.position(coordinate, shape); }
  uint32_t level(const ImageLane& lane) const { return lane.integer(lod); }
  AluType integer_result() const { return sized(AluType::uint, result.bits); }
};

/// Emits a step that calls `body(access, lane)` for each active lane. If it writes, it leaves out
/// the helpers.
template <typename Body>
void emit_access(Compiler& compiler, const Intrinsic& intrinsic, bool writes, Body body) {
  Regs sources;
  const auto named = [&](SourceRole role) {
    return add_source(compiler, sources, intrinsic.find(role));
  };
  const ImageAccess access = {ImageShape::of(intrinsic.image_dim(), intrinsic.image_array()),
                              named(SourceRole::image),
                              named(SourceRole::coord),
                              named(SourceRole::lod),
                              named(SourceRole::value),
                              named(SourceRole::compare),
                              intrinsic.def() ? intrinsic.def()->shape() : Shape()};
  const Regs results = intrinsic.def() ? compiler.define(intrinsic.def()) : Regs();
  compiler.emit(results, sources, [=](Batch& batch, const Step& step) {
    for (const uint32_t lane : batch.active) {
      const ImageLane current(batch, step, lane);
      if (writes && batch.helpers.contains(lane)) {
        current.set_result({}, 0, AluType::uint32);
      } else {
        body(access, current);
      }
    }
  });
}

void emit_load(Compiler& compiler, const Intrinsic& intrinsic, bool is_sparse) {
  const AluType type = sized(intrinsic.dest_type(), intrinsic.def()->bits());
  emit_access(compiler, intrinsic, false, [=](const ImageAccess& access, const ImageLane& lane) {
    lane.set_result(lane.load(access.view(lane), access.position(lane), access.level(lane)),
                    access.result.components - is_sparse, type);
  });
}

void store(const ImageAccess& access, const ImageLane& lane) {
  const ImageView* image = access.view(lane);
  std::byte* target = lane.address(image, access.position(lane), access.level(lane));
  if (!target) return;
  Texel texel;
  for (unsigned i = 0; i < 4; ++i) {
    texel[i] = texel_component(*image->format, lane.bits(access.value, i), access.value.shape.bits);
  }
  encode_texel(*image->format, texel, target);
}

void emit_atomic(Compiler& compiler, const Intrinsic& intrinsic) {
  const AtomicOp op = intrinsic.atomic_op();
  emit_access(compiler, intrinsic, true, [=](const ImageAccess& access, const ImageLane& lane) {
    const ImageView* image = access.view(lane);
    std::byte* target = lane.address(image, access.position(lane), 0);
    const size_t bytes = access.result.bits / 8;
    Texel old{};
    for (unsigned i = 0; target && i < 4 && i < access.result.components; ++i) {
      if ((i + 1) * bytes > image->format->size) break;
      old[i] = apply_atomic(op, target + i * bytes, access.result.bits, lane.bits(access.value, i),
                            lane.bits(access.compare, i));
    }
    lane.set_result(old, access.result.components, access.integer_result());
  });
}

void query_size(const ImageAccess& access, const ImageLane& lane) {
  lane.set_result(image_size(access.view(lane), access.shape, access.level(lane)),
                  access.result.components, access.integer_result());
}

void query_levels(const ImageAccess& access, const ImageLane& lane) {
  const ImageView* image = access.view(lane);
  lane.set_result({image ? image->levels : 0}, 1, access.integer_result());
}

}  // namespace

bool compile_image_intrinsic(Compiler& compiler, const Intrinsic& intrinsic) {
  switch (intrinsic.op()) {
    case IntrinsicOp::image_load:
    case IntrinsicOp::image_deref_load: emit_load(compiler, intrinsic, false); break;
    case IntrinsicOp::image_sparse_load:
    case IntrinsicOp::image_deref_sparse_load: emit_load(compiler, intrinsic, true); break;
    case IntrinsicOp::image_store:
    case IntrinsicOp::image_deref_store: emit_access(compiler, intrinsic, true, store); break;
    case IntrinsicOp::image_atomic:
    case IntrinsicOp::image_deref_atomic:
    case IntrinsicOp::image_atomic_swap:
    case IntrinsicOp::image_deref_atomic_swap: emit_atomic(compiler, intrinsic); break;
    case IntrinsicOp::image_size:
    case IntrinsicOp::image_deref_size: emit_access(compiler, intrinsic, false, query_size); break;
    case IntrinsicOp::image_levels:
    case IntrinsicOp::image_deref_levels:
      emit_access(compiler, intrinsic, false, query_levels);
      break;
    case IntrinsicOp::is_sparse_texels_resident:
    case IntrinsicOp::sparse_residency_code_and: {
      const bool is_test = intrinsic.op() == IntrinsicOp::is_sparse_texels_resident;
      compiler.define(intrinsic.def(), {compiler.constant(is_test ? ~0U : 0)});
      break;
    }
    default: return false;
  }
  return true;
}

}  // namespace nirvana::exec
