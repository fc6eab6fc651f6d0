#include "nir/passes/optimize/memory_access.h"

#include "nir/passes/variables/variables.h"

namespace nirvana {
namespace {

Mode with_aliases(Mode modes) { return has(modes, kDeviceMemory) ? modes | kDeviceMemory : modes; }

bool is_path_step(const Deref& deref) {
  return deref.deref_kind() == DerefKind::array || deref.deref_kind() == DerefKind::struct_;
}

Overlap compare_bytes(const Location& a, const Location& b) {
  if (a.offset.base != b.offset.base) return Overlap::possible;
  const uint64_t mask = low_bits(a.offset_bits);
  const uint64_t ahead = (b.offset.constant - a.offset.constant) & mask;
  if (ahead == 0 && a.size == b.size) return Overlap::same;
  return ahead >= a.size && ((0 - ahead) & mask) >= b.size ? Overlap::none : Overlap::possible;
}

Overlap compare_paths(const Location& a, const Location& b) {
  const Deref* left = a.deref;
  const Deref* right = b.deref;
  uint32_t depth = a.depth;
  for (; depth > b.depth; --depth) left = left->parent();
  for (uint32_t other = b.depth; other > depth; --other) right = right->parent();

  Overlap overlap = a.depth == b.depth ? Overlap::same : Overlap::possible;
  for (; depth > 0 && left != right; --depth, left = left->parent(), right = right->parent()) {
    // Equal steps from one root lead to equal types. So steps of different kinds follow a pair of
    // steps that differ, which this loop comes to later.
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

/// SPIR-V 1.6, section 2.18.2, "Aliasing". Two declarations of one binding, and two elements of an
/// array of buffers, are still taken to overlap.
bool are_restricted_apart(const Location& a, const Location& b) {
  if ((!a.is_restrict && !b.is_restrict) || !a.root || !b.root) return false;
  const std::optional<uint64_t> one = binding_of(*a.root);
  const std::optional<uint64_t> other = binding_of(*b.root);
  return one && other && one != other;
}

/// Temporaries are private, so only an instruction that is given a pointer can reach them.
Mode modes_reached_by(const Intrinsic& intrinsic) {
  const IntrinsicKind kind = intrinsic.info().kind;
  const bool is_transfer =
      kind == IntrinsicKind::copy || kind == IntrinsicKind::load || kind == IntrinsicKind::store;
  Mode modes = intrinsic.info().modes | (is_transfer ? Mode::none : ~kTemporaryModes);
  for (const Src& source : intrinsic.srcs()) {
    if (const Deref* deref = source.def()->as<Deref>()) modes |= deref->modes();
  }
  return with_aliases(modes);
}

/// The offset or the address of a load or a store of bytes, or null.
Def* byte_address_of(Intrinsic& intrinsic) {
  const IntrinsicKind kind = intrinsic.info().kind;
  if (kind != IntrinsicKind::load && kind != IntrinsicKind::store) return nullptr;
  if (!intrinsic.has_index(Index::align_mul)) return nullptr;
  // The place is the last source of each such intrinsic.
  Def* address = intrinsic.srcs().back().def();
  assert(address == intrinsic.find(SourceRole::offset) ||
         address == intrinsic.find(SourceRole::address));
  return address;
}

}  // namespace

SplitOffset split_offset(Def& offset) {
  if (const std::optional<uint64_t> known = offset.constant()) return {nullptr, *known};
  if (Alu* sum = offset.as<Alu>(); sum && sum->op() == Op::iadd) {
    for (unsigned i = 0; i < 2; ++i) {
      const std::optional<uint64_t> addend = sum->operand(i).constant();
      if (addend && sum->operand(1 - i).is_whole()) return {sum->src(1 - i), *addend};
    }
  }
  return {&offset, 0};
}

std::optional<uint64_t> binding_of(const Def& buffer) {
  const Def* value = &buffer;
  if (const Deref* deref = value->as<Deref>()) {
    const Deref* root = deref->root();
    if (const Variable* variable = root->variable()) {
      if (!has(variable->mode(), Mode::ubo | Mode::ssbo | Mode::image)) return std::nullopt;
      return binding_key(variable->data().descriptor_set, variable->data().binding);
    }
    value = root->src(0);
  }
  const Intrinsic* source = value->as<Intrinsic>();
  if (source && source->op() == IntrinsicOp::load_vulkan_descriptor) {
    source = source->src(0)->as<Intrinsic>();
  }
  if (!source || source->op() != IntrinsicOp::vulkan_resource_index) return std::nullopt;
  return binding_key(source->desc_set(), source->binding());
}

Overlap compare(const Location& a, const Location& b) {
  if (!has(a.modes, b.modes)) return Overlap::none;
  if (a.variable && b.variable && a.variable != b.variable) return Overlap::none;
  if (a.root != b.root || a.variable != b.variable || !a.deref != !b.deref) {
    return are_restricted_apart(a, b) ? Overlap::none : Overlap::possible;
  }
  return a.deref ? compare_paths(a, b) : compare_bytes(a, b);
}

MemoryAccess::MemoryAccess(Instr& instr) : intrinsic(instr.as<Intrinsic>()) {
  if (!intrinsic) {
    kind = Kind::writes_any;
    modes = ~Mode::none;
    return;
  }
  if (intrinsic->op() == IntrinsicOp::load_deref || intrinsic->op() == IntrinsicOp::store_deref) {
    address = instr.src(0);
    value = instr.def() ? instr.def() : instr.src(1);
    modes = with_aliases(intrinsic->deref()->modes());
  } else if ((address = byte_address_of(*intrinsic)) != nullptr) {
    value = instr.def() ? instr.def() : intrinsic->find(SourceRole::value);
    const Mode own = intrinsic->info().modes;
    modes = own == Mode::function_temp ? kTemporaryModes : with_aliases(own);
  } else {
    if (intrinsic->info().can_reorder) return;
    const bool is_ordered =
        intrinsic->has_index(Index::access) && has(intrinsic->access(), kOrderedAccess);
    kind = intrinsic->can_eliminate() && !is_ordered ? Kind::reads_any : Kind::writes_any;
    modes = modes_reached_by(*intrinsic);
    return;
  }
  kind = instr.def() ? Kind::load : Kind::store;
  mask = instr.def() ? low_bits(value->components()) : intrinsic->write_mask();
  if (intrinsic->has_index(Index::access)) access = intrinsic->access();
}

Location MemoryAccess::location() const {
  Location location;
  location.modes = modes;
  location.is_restrict = has(access, Access::restrict_);
  if (intrinsic->has_index(Index::align_mul)) {
    location.root = intrinsic->find(SourceRole::buffer);
    location.size = value->components() * (value->bits() == 1 ? 4 : value->bits() / 8);
    location.offset = split_offset(*address);
    location.offset_bits = static_cast<uint8_t>(address->bits());
    if (intrinsic->has_index(Index::base)) location.offset.constant += intrinsic->base();
    return location;
  }

  const Deref* root = location.deref = address->as<Deref>();
  for (; is_path_step(*root); root = root->parent()) ++location.depth;
  const Variable* variable = root->variable();
  if (variable && variable->mode() != Mode::ssbo && !variable->data().aliased) {
    location.variable = variable;
  } else {
    location.root = root->def();
  }
  return location;
}

}  // namespace nirvana
