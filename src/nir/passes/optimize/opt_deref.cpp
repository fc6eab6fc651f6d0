#include "nir/passes/optimize/rules.h"
#include "nir/passes/variables/variables.h"

namespace nirvana {
namespace {

bool is_zero(const Def& index) { return index.constant() == uint64_t{0}; }

/// Whether a ptr_as_array steps from the deref, which makes its stride matter.
bool is_stepped_from(const Deref& deref) {
  for (const Src& use : deref.def()->uses()) {
    const Deref* child = use.user() ? use.user()->as<Deref>() : nullptr;
    if (child && child->deref_kind() == DerefKind::ptr_as_array) return true;
  }
  return false;
}

/// Whether a ptr_as_array on the parent takes the same steps as one on the cast.
bool steps_alike(const Deref& cast, const Deref& parent) {
  const DerefKind kind = parent.deref_kind();
  if (kind == DerefKind::var || kind == DerefKind::struct_) return false;
  if (!parent.type()->has_layout()) return cast.cast().stride == 0;
  return cast.stride() == parent.stride();
}

/// Whether the cast can go without losing an alignment: it gives none, its parent gives as much, or
/// it points into a temporary variable, whose alignment a later pass chooses.
bool alignment_is_redundant(const Deref& cast, const Deref& parent) {
  const CastInfo& own = cast.cast();
  if (own.align_mul == 0) return true;
  if (parent.deref_kind() == DerefKind::cast) {
    const CastInfo& known = parent.cast();
    if (known.align_mul >= own.align_mul)
      return known.align_offset % own.align_mul == own.align_offset;
  }
  return has_only(parent.modes(), kTemporaryModes) && parent.root_variable();
}

/// The first member or element of the parent, at any depth, that has that type.
Deref* descend_to(Builder& b, Deref* parent, const Type* wanted) {
  const Type* type = parent->type();
  while (type != wanted) {
    const bool has_first = (type->is_array() || type->is_struct()) && type->length() != 0;
    if (!has_first || (type->is_struct() && type->members()[0].offset > 0)) return nullptr;
    type = type->child(0);
  }
  while (parent->type() != wanted) parent = b.deref_child(parent, 0);
  return parent;
}

/// An image or a sampler is passed as a pointer, and is cast back to a handle where it is used.
/// That cast may name only half of a combined sampler, and is needless if the parent has that half.
bool restores_handle(const Type& cast, const Type& parent) {
  if (cast.has_image() && parent.has_image()) return cast.image() == parent.image();
  const auto has_sampler = [](const Type& type) {
    return type.kind() == TypeKind::sampler || type.kind() == TypeKind::combined_sampler;
  };
  return has_sampler(cast) && has_sampler(parent);
}

/// A sampled image is passed as a vector of two pointers. This makes a cast of one component read
/// that pointer itself, and returns whether it did.
bool unpack_source(Deref& cast) {
  Alu* part = cast.src(0)->as<Alu>();
  if (!part || part->op() != Op::mov || part->def()->components() != 1) return false;
  Alu* pair = part->src(0)->as<Alu>();
  if (!pair || pair->op() != Op::vec2) return false;
  const Operand pointer = pair->operand(part->operand(0).swizzle()[0]);
  if (pointer.is_whole()) cast.set_src(0, pointer.def());
  return pointer.is_whole();
}

Rewrite simplify_cast(Builder& b, Deref& cast) {
  bool progress = unpack_source(cast);
  const auto result = [&] { return progress ? Rewrite::changed() : nullptr; };
  Deref* parent = cast.parent();
  if (!parent || parent->def()->shape() != cast.def()->shape()) return result();
  if (restores_handle(*cast.type(), *parent->type())) return parent->def();
  if (!has_only(parent->modes(), cast.modes())) return result();
  progress |= cast.modes() != parent->modes();
  cast.set_modes(parent->modes());

  if (parent->deref_kind() == DerefKind::cast && parent->parent() &&
      parent->cast().align_mul == 0 && parent->parent()->modes() == parent->modes() &&
      parent->src(0)->shape() == cast.def()->shape()) {
    parent = parent->parent();
    cast.set_src(0, parent->def());
    progress = true;
  }
  if (alignment_is_redundant(cast, *parent)) {
    if (!is_stepped_from(cast)) {
      if (Deref* same = descend_to(b, parent, cast.type())) return same->def();
    } else if (parent->type() == cast.type() && steps_alike(cast, *parent)) {
      return parent->def();
    }
  }
  return result();
}

/// A kernel may step from one row of an array into the next, which an array index may not.
bool stays_in_array(const Deref& element, const Def& step) {
  if (element.block()->function()->shader().stage() != Stage::kernel) return true;
  const Deref& array = *element.parent();
  if (array.variable()) return true;
  const std::optional<uint64_t> first = element.array_index()->constant();
  const std::optional<uint64_t> count = step.constant();
  return first && count && ((*first + *count) & low_bits(step.bits())) < array.type()->length();
}

/// Folds a ptr_as_array into the index of its parent.
Def* simplify_step(Builder& b, Deref& step) {
  Deref& parent = *step.parent();
  if (is_zero(*step.array_index())) return parent.def();
  if (!parent.array_index()) return nullptr;
  const bool is_element = parent.deref_kind() == DerefKind::array;
  if (is_element && !stays_in_array(parent, *step.array_index())) return nullptr;
  Def* sum = b.iadd(parent.array_index(), step.array_index());
  return (is_element ? b.deref_array(parent.parent(), sum)
                     : b.deref_ptr_as_array(parent.parent(), sum))
      ->def();
}

}  // namespace

Rewrite simplify_deref(Builder& b, Deref& deref) {
  if (deref.deref_kind() == DerefKind::cast) return simplify_cast(b, deref);
  if (deref.deref_kind() == DerefKind::ptr_as_array) {
    if (Def* simpler = simplify_step(b, deref)) return simpler;
  }
  if (deref.modes() == deref.parent()->modes()) return nullptr;
  deref.set_modes(deref.parent()->modes());
  return Rewrite::changed();
}

Def* fold_mode_test(Builder& b, const Intrinsic& test) {
  const Mode modes = test.deref()->modes();
  const bool is_certain = has_only(modes, test.memory_modes());
  if (!is_certain && has(modes, test.memory_modes())) return nullptr;
  return b.imm(is_certain ? ~uint64_t{0} : 0, test.def()->bits());
}

}  // namespace nirvana
