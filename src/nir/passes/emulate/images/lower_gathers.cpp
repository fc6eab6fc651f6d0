// This pass is for hardware whose gathers take one offset, or none. It works at any phase, and
// keeps control flow.
//
// A folded offset is divided by the texture's size, so a coordinate within a rounding error of the
// boundary between two footprints may get the other one.

#include "nir/passes/emulate/images/image_access.h"
#include "nirvana/pass.h"
#include "util/error.h"

namespace nirvana {
namespace {

bool has_offset(const Tex& tex) {
  return tex.op() == TexOp::tg4 && (tex.info().has_tg4_offsets || tex.find(TexSrc::offset));
}

void fold_offset(Tex& gather) {
  Builder b = builder_before(gather);
  fold_texel_offset(b, gather, b.imm(0));
}

/// With four offsets, each component is the texel (i0, j0) of its own footprint (SPIR-V,
/// ConstOffsets). A plain gather returns that texel in its last component.
Def* split_offsets(Builder& b, Tex& gather, bool fold) {
  std::vector<Operand> parts;
  Def* residency = nullptr;
  for (size_t i = 0; i < 4; ++i) {
    const int8_t* offset = &gather.info().tg4_offsets[2 * i];
    const uint64_t values[] = {static_cast<uint64_t>(offset[0]), static_cast<uint64_t>(offset[1])};
    Def* constant = b.constant(values, 32);
    Tex& single = *b.copy(gather)->as<Tex>();
    single.info().has_tg4_offsets = false;
    for (int8_t& unused : single.info().tg4_offsets) unused = 0;
    single.set(TexSrc::offset, constant);
    if (fold) fold_offset(single);

    parts.push_back(channel(single.def(), 3));
    if (gather.info().is_sparse) {
      Def* code = b.u2u(channel(single.def(), 4), 32);
      residency = residency ? b.sparse_residency_code_and(residency, code) : code;
    }
  }
  if (residency) parts.emplace_back(b.u2u(residency, gather.def()->bits()));
  return b.vec(parts);
}

/// The size of a texel depends on the level, and a gather with a level of detail leaves that to the
/// sampler.
void refuse_levels(Shader& shader) {
  rewrite<Tex>(shader, [](Builder&, Tex& tex) -> Def* {
    if (has_offset(tex) &&
        (tex.info().is_gather_implicit_lod || tex.find(TexSrc::lod) || tex.find(TexSrc::bias))) {
      fail(ErrorKind::unsupported, "folding the offset of a gather with a level of detail");
    }
    return nullptr;
  });
}

}  // namespace

bool lower_gathers(Shader& shader, const LowerGathersOptions& options) {
  if (options.fold_offsets) refuse_levels(shader);
  return rewrite<Tex>(shader, options.filter, [&](Builder& b, Tex& tex) -> Rewrite {
    if (!has_offset(tex)) return nullptr;
    if (tex.info().has_tg4_offsets) {
      return options.split_offsets ? split_offsets(b, tex, options.fold_offsets) : nullptr;
    }
    if (!options.fold_offsets) return nullptr;
    fold_offset(tex);
    return Rewrite::changed();
  });
}

}  // namespace nirvana
