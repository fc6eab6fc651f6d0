// Drops the components of a value that nothing reads. The walk goes backwards, so a value is met
// after its users have shrunk.
#include <bit>

#include "nir/components_read.h"
#include "nir/offset_access.h"
#include "nirvana/pass.h"
#include "nirvana/passes/optimize.h"

namespace nirvana {
namespace {

/// The components that stay, in order.
struct KeptComponents {
  explicit KeptComponents(uint32_t kept) : mask(kept) {
    for (; kept != 0; kept &= kept - 1) picks.set(count++, std::countr_zero(kept));
  }

  /// Makes each use of the old value read its components from their new places in `narrow`.
  void move_uses(Def& old, Def* narrow) const {
    for (Src& use : old.uses()) {
      Swizzle swizzle;
      for (unsigned i = 0; i < kMaxComponents; ++i) {
        const unsigned component = use.swizzle()[i];
        const bool is_kept = ((mask >> component) & 1) != 0;
        swizzle.set(i, is_kept ? std::popcount(mask & low_bits(component)) : 0);
      }
      use.set(narrow);
      use.set_swizzle(swizzle);
    }
  }

  uint32_t mask;
  unsigned count = 0;
  Swizzle picks;
};

Def* narrow_alu(Builder& b, Alu& alu, const KeptComponents& kept) {
  Operand operands[kMaxComponents];
  if (is_vec(alu.op())) {
    for (unsigned i = 0; i < kept.count; ++i) operands[i] = alu.operand(kept.picks[i]);
    return b.alu(vec_op(kept.count), std::span(operands, kept.count));
  }
  if (alu.info().output.components != 0) return nullptr;
  for (unsigned i = 0; i < alu.srcs().size(); ++i) {
    operands[i] = alu.operand(i).swizzled(kept.picks, kept.count);
  }
  b.set_math_flags(alu.math_flags());
  return b.alu(alu.op(), Shape(kept.count, alu.def()->bits()),
               std::span(operands, alu.srcs().size()));
}

Def* narrow_constant(Builder& b, const LoadConst& constant, const KeptComponents& kept) {
  uint64_t values[kMaxComponents];
  for (unsigned i = 0; i < kept.count; ++i) values[i] = constant.values()[kept.picks[i]];
  return b.constant({values, kept.count}, constant.def()->bits());
}

/// The kept components lie in a row.
Def* narrow_load(Builder& b, Intrinsic& load, const KeptComponents& kept) {
  const Shape shape(kept.count, load.def()->bits());
  if (!load.can_eliminate() || shape.bits == 1) return nullptr;
  const unsigned first = kept.picks[0];
  if (const std::optional<OffsetAccess> access = OffsetAccess::of(load)) {
    return access->load_at(b, first * shape.bits / 8, shape);
  }
  // The index `component` of an input or an output counts 32-bit units within one location.
  if (!load.has_index(Index::component) || (first != 0 && shape.bits != 32)) return nullptr;
  if (first != 0 && load.component() + load.def()->components() > 4) return nullptr;
  Intrinsic& narrow = *b.copy(load)->as<Intrinsic>();
  narrow.def()->set_shape(shape);
  narrow.set_component(load.component() + first);
  return narrow.def();
}

bool shrink(Instr& instr) {
  Def& value = *instr.def();
  uint32_t mask = components_read(value);
  if (mask == 0) return false;
  // A load can lose components only at its two ends.
  if (instr.is<Intrinsic>())
    mask = low_bits(std::bit_width(mask)) & ~low_bits(std::countr_zero(mask));
  const KeptComponents kept(mask);
  if (kept.count == value.components() || kept.count > 4) return false;

  Builder b(Cursor::before(instr));
  b.set_source_location(instr.source_location());
  Def* narrow = nullptr;
  if (Alu* alu = instr.as<Alu>()) narrow = narrow_alu(b, *alu, kept);
  if (Intrinsic* load = instr.as<Intrinsic>()) narrow = narrow_load(b, *load, kept);
  if (const LoadConst* constant = instr.as<LoadConst>())
    narrow = narrow_constant(b, *constant, kept);
  if (!narrow) return false;
  kept.move_uses(value, narrow);
  instr.remove();
  return true;
}

bool shrink_vectors_in(Function& function) {
  bool progress = false;
  for (Block& block : function.blocks_reversed()) {
    for (Instr& instr : block.instrs().reversed()) {
      if (instr.def() && instr.def()->components() > 1) progress |= shrink(instr);
    }
  }
  return progress;
}

}  // namespace

bool opt_shrink_vectors(Shader& shader) { return for_each_body(shader, shrink_vectors_in); }

}  // namespace nirvana
