#include "nir/passes/lower/memory.h"

namespace nirvana {
namespace {

/// Returns the largest type to copy in, of which the size is known to be a multiple.
const Type* piece_for(const Def& size) {
  const uint64_t known = size.constant().value_or(1);
  if (known % 4 != 0) return Type::scalar(BaseType::uint8);
  return Type::vector(BaseType::uint32, known % 16 == 0 ? 4 : 1);
}

}  // namespace

bool lower_memcpy(Shader& shader, const FilterOptions& options) {
  return rewrite<Intrinsic>(shader, options.filter, [](Builder& b, Intrinsic& copy) -> Rewrite {
    if (copy.op() != IntrinsicOp::memcpy_deref) return nullptr;
    Def* size = copy.src(2);
    const Type* piece = piece_for(*size);
    const auto piece_bytes = static_cast<uint32_t>(piece->size());
    Def* zero = b.imm(0, size->bits());
    Def* count = b.udiv(size, b.imm(piece_bytes, size->bits()));

    Loop* loop = b.push_loop();
    Phi* index = b.phi(*loop->header(), size->shape());
    b.jump_if(b.uge(index->def(), count), JumpKind::break_);
    const auto piece_of = [&](Deref& start) {
      Deref* pieces =
          b.deref_cast(start.def(), start.modes(), piece, {.stride = piece_bytes, .align_mul = 1});
      return b.deref_ptr_as_array(pieces, b.u2u(index->def(), start.def()->bits()));
    };
    Def* value = b.load(piece_of(*copy.deref(1)), copy.src_access());
    b.store(piece_of(*copy.deref(0)), value, copy.dst_access());
    index->add_src(loop->block_before(), zero);
    index->add_src(b.block(), b.iadd_imm(index->def(), 1));
    b.pop(loop);
    return Rewrite::removed();
  });
}

}  // namespace nirvana
