#include "nir/passes/optimize/memory_access.h"

#include "nir/passes/variables/variables.h"

namespace nirvana {
namespace {

constexpr Mode kBufferModes = Mode::ssbo | Mode::global;
constexpr Access kOrdered = Access::volatile_ | Access::coherent | Access::atomic;

/// An address may point into any storage buffer.
Mode with_aliases(Mode modes) { return has(modes, kBufferModes) ? modes | kBufferModes : modes; }

Location location_of(Deref& deref) {
  Location location{.modes = with_aliases(deref.modes()), .deref = &deref};
  const Deref* root = &deref;
  while (root->deref_kind() == DerefKind::array || root->deref_kind() == DerefKind::struct_) {
    root = root->parent();
    ++location.depth;
  }
  // A variable that may share its memory with another is only known by its deref.
  const Variable* variable = root->variable();
  if (variable && variable->mode() != Mode::ssbo && !variable->data().aliased) {
    location.variable = variable;
  } else {
    location.root = root->def();
  }
  return location;
}

Location location_of(const Def* buffer, const Def* offset, Shape shape) {
  Location location{.modes = kBufferModes, .root = buffer, .base = offset};
  location.size = shape.components * (shape.bits == 1 ? 4U : shape.bits / 8U);
  if (const std::optional<uint64_t> known = offset->constant()) {
    location.base = nullptr;
    location.offset = static_cast<uint32_t>(*known);
  } else if (const Alu* sum = offset->as<Alu>(); sum && sum->op() == Op::iadd) {
    for (unsigned i = 0; i < 2; ++i) {
      const std::optional<uint64_t> addend = sum->operand(i).constant();
      if (!addend || !sum->operand(1 - i).is_whole()) continue;
      location.base = sum->src(1 - i);
      location.offset = static_cast<uint32_t>(*addend);
    }
  }
  return location;
}

Overlap compare_bytes(const Location& a, const Location& b) {
  if (a.base != b.base) return Overlap::possible;
  if (a.offset == b.offset && a.size == b.size) return Overlap::same;
  const bool are_apart = b.offset - a.offset >= a.size && a.offset - b.offset >= b.size;
  return are_apart ? Overlap::none : Overlap::possible;
}

Overlap compare_paths(const Location& a, const Location& b) {
  const Deref* left = a.deref;
  const Deref* right = b.deref;
  uint32_t depth = a.depth;
  for (; depth > b.depth; --depth) left = left->parent();
  for (uint32_t other = b.depth; other > depth; --other) right = right->parent();

  Overlap overlap = a.depth == b.depth ? Overlap::same : Overlap::possible;
  for (; depth > 0 && left != right; --depth, left = left->parent(), right = right->parent()) {
    // Equal steps from one root lead to equal types, so unlike steps follow ones that differ.
    if (left->deref_kind() != right->deref_kind()) continue;
    if (left->deref_kind() == DerefKind::struct_) {
      if (left->member() != right->member()) return Overlap::none;
    } else if (left->array_index() != right->array_index()) {
      const std::optional<uint64_t> one = left->array_index()->constant();
      const std::optional<uint64_t> other = right->array_index()->constant();
      if (one && other && one != other) return Overlap::none;
      if (!one || !other) overlap = Overlap::possible;
    }
  }
  return overlap;
}

/// Temporaries are private, so only an instruction that is given a pointer can reach them.
Mode modes_reached_by(const Intrinsic& intrinsic) {
  const bool is_copy =
      intrinsic.op() == IntrinsicOp::copy_deref || intrinsic.op() == IntrinsicOp::memcpy_deref;
  Mode modes = is_copy ? Mode::none : ~kTemporaryModes;
  for (const Src& source : intrinsic.srcs()) {
    if (const Deref* deref = source.def()->as<Deref>()) modes |= deref->modes();
  }
  return with_aliases(modes);
}

}  // namespace

Overlap compare_within_mode(const Location& a, const Location& b) {
  if (a.root != b.root || a.variable != b.variable || !a.deref != !b.deref)
    return Overlap::possible;
  return a.deref ? compare_paths(a, b) : compare_bytes(a, b);
}

MemoryAccess::MemoryAccess(Instr& instr) {
  Intrinsic* intrinsic = instr.as<Intrinsic>();
  if (!intrinsic) {
    kind = Kind::writes_any;
    location.modes = ~Mode::none;
    return;
  }
  switch (intrinsic->op()) {
    case IntrinsicOp::load_deref:
    case IntrinsicOp::store_deref:
      value = instr.def() ? instr.def() : instr.src(1);
      location = location_of(*intrinsic->deref());
      break;
    case IntrinsicOp::load_ssbo:
      value = instr.def();
      location = location_of(instr.src(0), instr.src(1), value->shape());
      break;
    case IntrinsicOp::store_ssbo:
      value = instr.src(0);
      location = location_of(instr.src(1), instr.src(2), value->shape());
      break;
    default:
      if (intrinsic->info().can_reorder) return;
      kind = intrinsic->can_eliminate() ? Kind::reads_any : Kind::writes_any;
      location.modes = modes_reached_by(*intrinsic);
      return;
  }
  kind = instr.def() ? Kind::load : Kind::store;
  mask = instr.def() ? low_bits(value->components()) : intrinsic->write_mask();
  const Access declared = location.variable ? location.variable->data().access : Access::none;
  is_plain = !has(intrinsic->access() | declared, kOrdered);
}

}  // namespace nirvana
