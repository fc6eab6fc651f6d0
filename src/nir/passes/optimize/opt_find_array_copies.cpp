// An array that is passed by value arrives as a load and a store for each element. If a local gets
// nothing but such a copy, and the original does not change before the local's last read, the
// reads can go to the original. The stores are then dead.
#include <algorithm>
#include <utility>
#include <vector>

#include "nir/layout.h"
#include "nir/passes/optimize/memory_access.h"
#include "nir/passes/optimize/whole_arrays.h"
#include "nir/passes/variables/variables.h"
#include "nir/scratch.h"
#include "nirvana/passes/optimize.h"

namespace nirvana {
namespace {

constexpr uint32_t kMostCopiedLeaves = 1 << 16;
/// These two keep the time for each copy independent of the shader's size.
constexpr unsigned kMostLevelsToRead = 64;
constexpr unsigned kMostDerefsOfOriginal = 2048;

/// Whether two types differ at most in their layouts and names.
bool have_same_parts(const Type& a, const Type& b) {
  if (a.kind() != b.kind()) return false;
  if (!a.is_aggregate()) return a.is_value() && a.shape() == b.shape();
  if (a.length() != b.length() || a.leaf_count() != b.leaf_count() || a.leaf_count() == 0) {
    return false;
  }
  for (uint32_t i = 0; i < (a.is_struct() ? a.length() : 1); ++i) {
    if (!have_same_parts(*a.child(i), *b.child(i))) return false;
  }
  return true;
}

/// The load whose value a store writes, or the copy itself. Null for any other write.
Intrinsic* reader_behind(Intrinsic& write) {
  if (write.op() == IntrinsicOp::copy_deref) return &write;
  Intrinsic* load = write.src(1)->as<Intrinsic>();
  return load && load->can_eliminate() && leaf_stored_by(write) ? load : nullptr;
}

Access access_of_read(const Intrinsic& read) {
  return read.op() == IntrinsicOp::copy_deref ? read.src_access() : read.access();
}

/// What `from` is a part of, in the way that `to` is a part of its variable. Null if the two paths
/// differ.
Deref* whole_behind(const Deref* to, Deref* from) {
  for (; !to->variable(); to = to->parent(), from = from->parent()) {
    const std::optional<uint32_t> child = selected_child(*to);
    if (!child || to->deref_kind() != from->deref_kind() || child != selected_child(*from)) {
      return nullptr;
    }
  }
  return from;
}

Deref* with_root(Builder& b, Deref& path, Deref* root) {
  return path.variable() ? root : b.deref_like(path, with_root(b, *path.parent(), root));
}

/// A local array that is written in one block, by values that are loaded from elsewhere. The
/// function's instructions and blocks are numbered in the order of the text.
class ArrayCopy {
 public:
  ArrayCopy(const Variable& local, VariableAccesses accesses, const VariableUses& all_uses)
      : type_(*local.type()),
        accesses_(std::move(accesses)),
        all_uses_(all_uses),
        block_(*accesses_.writes[0]->block()),
        model_(*reader_behind(*accesses_.writes[0])) {}

  bool forward() {
    if (!do_writes_dominate_reads()) return false;
    const bool has_deref =
        model_.op() == IntrinsicOp::load_deref || model_.op() == IntrinsicOp::copy_deref;
    return has_deref ? forward_to_deref() : forward_to_offsets();
  }

 private:
  /// Also notes how far the reads reach.
  bool do_writes_dominate_reads() {
    uint32_t last_write = 0;
    for (const Intrinsic* write : accesses_.writes)
      last_write = std::max(last_write, write->index());
    for (const Intrinsic* read : accesses_.reads) {
      const CfNode* node = read->block();
      for (unsigned level = 0; node && node->list() != block_.list(); node = node->parent()) {
        if (++level > kMostLevelsToRead) return false;
      }
      if (!node || read->index() <= last_write) return false;
      last_read_ = std::max(last_read_, read->index());
      if (node != read->block()) end_block_ = std::max(end_block_, node->block_after()->index());
    }
    return true;
  }

  bool forward_to_deref() {
    Deref* original = nullptr;
    uint32_t first_load = UINT32_MAX;
    for (Intrinsic* write : accesses_.writes) {
      Intrinsic& read = *reader_behind(*write);
      if (read.op() != model_.op() || access_of_read(read) != access_of_read(model_)) return false;
      Deref* whole = whole_behind(write->deref(), source_of_read(read));
      if (!whole || (original && whole != original)) return false;
      original = whole;
      const bool is_in_place = read.block() == &block_ && read.index() <= write->index();
      first_load = std::min(first_load, is_in_place ? read.index() : 0);
    }
    if (!have_same_parts(type_, *original->type()) || !is_unchanged(*original, first_load)) {
      return false;
    }

    for (Intrinsic* read : accesses_.reads) {
      Builder b(Cursor::before(*read));
      const bool is_copy = read->op() == IntrinsicOp::copy_deref;
      read->set_src(is_copy ? 1 : 0, with_root(b, *source_of_read(*read), original)->def());
      read->set(is_copy ? Index::src_access : Index::access,
                static_cast<uint32_t>(access_of_read(model_)));
    }
    return true;
  }

  /// Push constants and arrays of descriptors are left out, because Vulkan wants their indices to
  /// be dynamically uniform ("Push Constant Interface" and "Descriptor Set Interface").
  bool is_unchanged(const Deref& original, uint32_t first_load) const {
    if (original.type()->without_arrays()->struct_info().block) return false;
    if (has_only(original.modes(), Mode::ubo | Mode::constant)) return true;
    if (original.modes() == Mode::ssbo) return has(access_of_read(model_), Access::can_reorder);

    const Variable* variable = original.root_variable();
    if (!variable || variable->mode() != Mode::function_temp || first_load == 0) return false;
    const VariableUses::Uses& uses = all_uses_.of(*variable);
    unsigned count = 0;
    for (const auto* link = uses.derefs; link; link = link->next) {
      if (++count > kMostDerefsOfOriginal) return false;
    }
    const std::optional<VariableAccesses> accesses = VariableAccesses::of(uses);
    return accesses && std::ranges::none_of(accesses->writes, [&](const Intrinsic* write) {
             return write->index() >= first_load &&
                    (write->index() <= last_read_ || write->block()->index() < end_block_);
           });
  }

  bool forward_to_offsets() {
    const bool is_buffer =
        model_.op() == IntrinsicOp::load_ubo || model_.op() == IntrinsicOp::load_ssbo;
    if (!is_buffer || !model_.can_reorder() || !find_offsets() || !has_strides(type_, 0)) {
      return false;
    }
    if (!std::ranges::all_of(accesses_.reads, is_load_of_leaf)) return false;
    for (Intrinsic* load : accesses_.reads) load_from_buffer(*load);
    return true;
  }

  static bool is_load_of_leaf(const Intrinsic* read) {
    return read->op() == IntrinsicOp::load_deref && read->deref()->parent()->type()->is_aggregate();
  }

  /// Finds where each leaf comes from. All must come from one buffer, and from one base.
  bool find_offsets() {
    if (accesses_.writes.size() != type_.leaf_count()) return false;
    base_ = split_offset(*model_.src(1)).base;
    offsets_.assign(type_.leaf_count(), UINT64_MAX);
    for (Intrinsic* write : accesses_.writes) {
      Intrinsic& load = *reader_behind(*write);
      if (load.op() != model_.op() || load.src(0) != model_.src(0)) return false;
      const SplitOffset offset = split_offset(*load.src(1));
      uint64_t& known = offsets_[*leaf_stored_by(*write)];
      if (offset.base != base_ || load.access() != model_.access() || known != UINT64_MAX) {
        return false;
      }
      known = offset.constant;
    }
    return true;
  }

  uint32_t stride_of(const Type& array, uint32_t first) const {
    if (array.length() < 2) return 0;
    return static_cast<uint32_t>(offsets_[first + array.element()->leaf_count()] - offsets_[first]);
  }

  /// Whether the elements of each array in the part that starts at this leaf are evenly spaced.
  bool has_strides(const Type& part, uint32_t first) const {
    if (!part.is_aggregate() || part.leaf_count() == 0) return true;
    if (part.is_struct()) {
      for (const Member& member : part.members()) {
        if (!has_strides(*member.type, first)) return false;
        first += member.type->leaf_count();
      }
      return true;
    }
    const uint32_t step = part.element()->leaf_count();
    for (uint32_t leaf = first + step; leaf < first + part.leaf_count(); ++leaf) {
      if (offsets_[leaf] - offsets_[leaf - step] != stride_of(part, first)) return false;
    }
    return has_strides(*part.element(), first);
  }

  /// Adds the computed indices of a path to `offset`. Returns the leaf that the path would name if
  /// they were all zero.
  uint32_t add_indices(Builder& b, Deref& path, ByteOffset& offset) const {
    if (path.variable()) return 0;
    const uint32_t first = add_indices(b, *path.parent(), offset);
    const Type& whole = *path.parent()->type();
    if (const std::optional<uint32_t> child = selected_child(path)) {
      return first + first_leaf_of_child(whole, *child);
    }
    if (whole.length() > 1) offset.add_scaled(b, path.array_index(), stride_of(whole, first));
    return first;
  }

  void load_from_buffer(Intrinsic& load) {
    Builder b(Cursor::before(load));
    b.set_source_location(load.source_location());
    ByteOffset offset = base_ ? ByteOffset(base_) : ByteOffset();
    const uint32_t leaf = add_indices(b, *load.deref(), offset);
    offset.add(static_cast<int64_t>(offsets_[leaf]));

    const Shape shape = load.def()->shape();
    Indices indices = offset.alignment(shape.bits / 8);
    indices.access = model_.access();
    indices.range = UINT32_MAX;
    Def* position = offset.emit(b, model_.src(1)->bits());
    load.replace_with(b.intrinsic(model_.op(), shape, {model_.src(0), position}, indices)->def());
  }

  const Type& type_;
  VariableAccesses accesses_;
  const VariableUses& all_uses_;
  const Block& block_;
  /// One of the loads or copies that read the original.
  Intrinsic& model_;
  uint32_t last_read_ = 0;
  /// The block after the last if or loop that holds a read.
  uint32_t end_block_ = 0;
  Def* base_ = nullptr;
  /// For each leaf: its distance from base_ in the buffer.
  std::vector<uint64_t> offsets_;
};

bool may_write_loaded_value(const Intrinsic& write) {
  return write.op() == IntrinsicOp::copy_deref || write.src(1)->as<Intrinsic>();
}

bool is_copied_in_one_block(const VariableAccesses& accesses) {
  if (accesses.reads.empty() || accesses.writes.empty()) return false;
  return std::ranges::all_of(accesses.writes, [&](Intrinsic* write) {
    return write->block() == accesses.writes[0]->block() && reader_behind(*write);
  });
}

}  // namespace

bool opt_find_array_copies(Shader& shader) {
  Scratch scratch;
  ArenaVector<Variable*> arrays(scratch);
  find_variables(shader, Mode::function_temp, arrays, [](const Variable& local) {
    const Type& type = *local.type();
    return type.is_aggregate() && type.leaf_count() <= kMostCopiedLeaves && !local.initializer();
  });
  if (arrays.empty()) return false;

  const VariableUses uses(shader, Mode::function_temp, scratch);
  const Function* numbered = nullptr;
  bool progress = false;
  for (Variable* local : arrays) {
    std::optional<VariableAccesses> accesses =
        VariableAccesses::of(uses.of(*local), may_write_loaded_value);
    if (!accesses || !is_copied_in_one_block(*accesses)) continue;
    if (std::exchange(numbered, local->function()) != local->function())
      local->function()->renumber();
    progress |= ArrayCopy(*local, std::move(*accesses), uses).forward();
  }
  return progress;
}

}  // namespace nirvana
