// A leaf is a scalar or a vector inside a variable. The leaves of all locals are numbered in a row,
// so that a deref with constant indices comes down to the number of its first leaf.
//
// Following each local's derefs shows which leaves are pinned, and must stay in memory: those that
// an unknown index, a volatile access or an escaped pointer can reach. Only if some other leaf is
// accessed does a walk over the function follow, which gives each store's value to the SsaBuilder.
// A load that follows a store in its own block is replaced at once. Any other is an open load,
// which is answered when all stores are known.
#include <algorithm>
#include <unordered_map>

#include "nir/passes/variables/elements.h"
#include "nir/passes/variables/variable_uses.h"
#include "nir/passes/variables/variables.h"
#include "nir/scratch.h"
#include "nir/ssa/ssa_builder.h"

namespace nirvana {
namespace {

/// A larger variable stays in memory, and so do those that come after the second limit is reached.
constexpr uint32_t kMostLeavesOfVariable = 4096;
constexpr uint32_t kMostLeaves = 1 << 20;

/// The vector that a deref is a component of, or null.
Deref* vector_of(Deref& deref) {
  if (deref.deref_kind() != DerefKind::array) return nullptr;
  return deref.parent()->type()->is_vector() ? deref.parent() : nullptr;
}

/// Finds how many leaves of a struct come before a member.
class MemberOffsets {
 public:
  explicit MemberOffsets(Arena& scratch) : scratch_(scratch) {}

  uint32_t leaves_before(const Type& type, uint32_t member) {
    if (member > kMostCounted) return table_of(type)[member];
    uint32_t count = 0;
    for (uint32_t i = 0; i < member; ++i) count += type.child(i)->leaf_count();
    return count;
  }

 private:
  /// For a later member, a table pays.
  static constexpr uint32_t kMostCounted = 32;

  std::span<const uint32_t> table_of(const Type& type) {
    std::span<uint32_t>& table = tables_[&type];
    if (!table.empty()) return table;
    table = scratch_.array<uint32_t>(type.length());
    for (uint32_t i = 1; i < table.size(); ++i)
      table[i] = table[i - 1] + type.child(i - 1)->leaf_count();
    return table;
  }

  Arena& scratch_;
  std::unordered_map<const Type*, std::span<uint32_t>> tables_;
};

class Promotion {
 public:
  explicit Promotion(Function& function)
      : function_(function),
        ssa_(function, scratch_),
        first_leaves_(scratch_.uninitialized<uint32_t>(function.shader().variable_count())),
        leaves_(scratch_.array<uint32_t>(function.instr_count())) {
    number_leaves();
    derefs_.reserve(function.instr_count() / 4);
    for (Variable& local : function.locals()) {
      const uint32_t first = first_leaves_[local.index()];
      local.for_each_deref([&](Deref& root) { add_deref(root, first); });
    }
    // The list grows by the children of each deref.
    // NOLINTNEXTLINE(modernize-loop-convert)
    for (size_t i = 0; i < derefs_.size(); ++i) note_uses(*derefs_[i]);
  }

  /// Turns the copies of leaves that can be promoted into loads and stores.
  bool lower_copies() {
    bool progress = false;
    for (Intrinsic* copy : copies_) {
      // A copy between two locals is listed twice.
      if (!copy->block()) continue;
      if (!has_free_leaf(*copy->deref(0)) && !has_free_leaf(*copy->deref(1))) continue;
      lower_copy(*copy);
      progress = true;
    }
    return progress;
  }

  bool promote() {
    const bool progress =
        std::ranges::any_of(accessed_leaves_, [&](uint32_t leaf) { return !is_pinned_[leaf]; });
    if (progress) {
      for (Block& block : function_.blocks()) {
        for (Instr& instr : block.instrs()) {
          if (Intrinsic* intrinsic = instr.as<Intrinsic>()) promote_if_access(*intrinsic);
        }
      }
    }
    resolve_open_loads();
    return remove_what_is_unused() || progress;
  }

 private:
  struct OpenLoad {
    Instr* load;
    SsaBuilder::Value* value;
  };

  /// Leaf zero stands for all memory that is not numbered.
  void number_leaves() {
    uint32_t count = 1;
    for (const Variable& local : function_.locals()) {
      const uint32_t size = local.type()->leaf_count();
      const bool fits = size <= kMostLeavesOfVariable && count + size <= kMostLeaves;
      const bool is_numbered = fits && !local.initializer() && !local.pointer_initializer();
      first_leaves_[local.index()] = is_numbered ? count : 0;
      if (is_numbered) count += std::max(size, 1U);
    }
    is_pinned_ = scratch_.array<bool>(count);
    values_ = scratch_.array<SsaBuilder::Value*>(count);
    for (const Variable& local : function_.locals()) {
      const Variable* target = local.pointer_initializer();
      if (target && target->mode() == Mode::function_temp) pin(*target);
    }
  }

  std::span<bool> pins(uint32_t first, const Type* type) const {
    return is_pinned_.subspan(first, first ? std::max(type->leaf_count(), 1U) : 0);
  }
  std::span<bool> pins(const Deref& deref) const {
    return pins(leaves_[deref.index()], deref.type());
  }
  std::span<bool> pins(const Variable& variable) const {
    return pins(first_leaves_[variable.index()], variable.type());
  }
  template <typename Place>
  void pin(const Place& place) {
    std::ranges::fill(pins(place), true);
  }
  bool has_free_leaf(const Deref& deref) const {
    return !std::ranges::all_of(pins(deref), std::identity());
  }

  /// Takes the deref of a member or an element. With an unknown index, this pins the whole array,
  /// and any of its leaves will do as the answer.
  uint32_t first_leaf(const Deref& deref) {
    const Deref& parent = *deref.parent();
    const Type* whole = parent.type();
    const uint32_t leaf = leaves_[parent.index()];
    if (whole->is_vector()) return leaf;
    if (!whole->is_aggregate() || whole->length() == 0 || deref.type()->leaf_count() == 0) {
      pin(*deref.root_variable());
      return 0;
    }
    if (deref.deref_kind() == DerefKind::struct_)
      return leaf + members_.leaves_before(*whole, deref.member());
    const uint64_t index = deref.array_index()->constant().value_or(UINT64_MAX);
    if (index < whole->length()) return leaf + index * deref.type()->leaf_count();
    pin(parent);
    return leaf;
  }

  void add_deref(Deref& deref, uint32_t leaf) {
    if (leaf == 0) return;
    leaves_[deref.index()] = leaf;
    derefs_.push_back(&deref);
  }

  void note_uses(Deref& deref) {
    for (Src& use : deref.def()->uses()) {
      switch (classify(use)) {
        case DerefUse::step: {
          Deref& child = *use.user()->as<Deref>();
          add_deref(child, first_leaf(child));
          break;
        }
        case DerefUse::read:
        case DerefUse::write: note_access(*use.user()->as<Intrinsic>(), deref); break;
        case DerefUse::in_place: pin(deref); break;
        case DerefUse::escape: pin(*deref.root_variable()); break;
      }
    }
  }

  static bool can_unroll_copy(const Type& type) {
    return (type.is_value() || type.is_aggregate()) && type.leaf_count() <= kMostUnrolledLeaves;
  }

  /// Takes a load, a store or a copy, and the deref through which it was found.
  void note_access(Intrinsic& access, const Deref& deref) {
    const bool is_copy = access.op() == IntrinsicOp::copy_deref;
    if (is_volatile(access) || (is_copy && !can_unroll_copy(*deref.type()))) {
      pin(deref);
    } else if (is_copy) {
      copies_.push_back(&access);
    } else {
      const uint32_t leaf = leaves_[deref.index()];
      if (accessed_leaves_.empty() || accessed_leaves_.back() != leaf)
        accessed_leaves_.push_back(leaf);
    }
  }

  SsaBuilder::Value& value_of(uint32_t leaf, const Deref& deref) {
    if (!values_[leaf]) values_[leaf] = scratch_.make<SsaBuilder::Value>(deref.type()->shape());
    return *values_[leaf];
  }

  static Builder builder_before(Instr& instr) {
    Builder b(Cursor::before(instr));
    b.set_source_location(instr.source_location());
    return b;
  }

  void add_open_load(Instr& load, SsaBuilder::Value& value) {
    open_loads_.push_back({&load, &value});
    SsaBuilder::limit_questions_to(value, *load.block());
  }

  /// What a whole leaf holds at the builder's cursor.
  Def* current(Builder& b, Deref& whole, uint32_t leaf) {
    SsaBuilder::Value& value = value_of(leaf, whole);
    if (Def* known = SsaBuilder::defined_in(value, *b.block())) return known;
    Def* load = b.load(&whole);
    add_open_load(*load->instr(), value);
    return load;
  }

  void promote_if_access(Intrinsic& access) {
    const bool is_load = access.op() == IntrinsicOp::load_deref;
    if (!is_load && access.op() != IntrinsicOp::store_deref) return;
    const uint32_t leaf = leaves_[access.src(0)->index()];
    if (leaf == 0 || is_pinned_[leaf]) return;
    if (is_load) {
      promote_load(access, leaf);
    } else {
      promote_store(access, leaf);
    }
  }

  void promote_load(Intrinsic& load, uint32_t leaf) {
    Deref& from = *load.deref();
    if (Deref* vector = vector_of(from)) {
      Builder b = builder_before(load);
      return load.replace_with(b.extract(current(b, *vector, leaf), from.array_index()));
    }
    SsaBuilder::Value& value = value_of(leaf, from);
    if (Def* known = SsaBuilder::defined_in(value, *load.block())) return load.replace_with(known);
    add_open_load(load, value);
  }

  void promote_store(Intrinsic& store, uint32_t leaf) {
    Deref* to = store.deref();
    Def* stored = store.src(1);
    const uint32_t mask = store.write_mask();
    if (Deref* vector = vector_of(*to)) {
      Builder b = builder_before(store);
      stored = b.insert(current(b, *vector, leaf), stored, to->array_index());
      to = vector;
    } else if (mask != low_bits(stored->components())) {
      Builder b = builder_before(store);
      Def* old = current(b, *to, leaf);
      Operand parts[kMaxComponents];
      for (unsigned i = 0; i < stored->components(); ++i) {
        parts[i] = channel((mask >> i) & 1 ? stored : old, i);
      }
      stored = b.vec(std::span(parts, stored->components()));
    }
    ssa_.define(value_of(leaf, *to), *store.block(), stored);
    store.remove();
  }

  /// The answer for one load may be another open load. Each holds its answer as its source in the
  /// meantime, so that replacing one load mends the answers of the others.
  void resolve_open_loads() {
    for (const auto& [load, value] : open_loads_) {
      load->set_src(0, ssa_.at_start(*value, *load->block()));
    }
    ssa_.complete_phis();
    for (const OpenLoad& open : open_loads_) open.load->replace_with(open.load->src(0));
  }

  bool remove_what_is_unused() {
    bool progress = false;
    while (!derefs_.empty()) {
      Deref* deref = derefs_.pop_back();
      if (deref->def()->is_used()) continue;
      deref->remove();
      progress = true;
    }
    for (Variable& local : function_.locals()) {
      if (!first_leaves_[local.index()] || std::ranges::any_of(pins(local), std::identity()))
        continue;
      function_.shader().remove_variable(local);
      progress = true;
    }
    return progress;
  }

  Function& function_;
  Scratch scratch_;
  SsaBuilder ssa_;
  MemberOffsets members_{scratch_};
  /// By variable. Only the entries of this function's locals are set, since a shader may have many
  /// functions.
  uint32_t* first_leaves_;
  std::span<uint32_t> leaves_;  ///< By deref.
  std::span<bool> is_pinned_;   ///< By leaf: whether it stays in memory.
  std::span<SsaBuilder::Value*> values_;
  /// The derefs that have a leaf, each after its parent.
  ArenaVector<Deref*> derefs_{scratch_};
  /// The leaves that loads and stores reach.
  ArenaVector<uint32_t> accessed_leaves_{scratch_};
  ArenaVector<Intrinsic*> copies_{scratch_};
  ArenaVector<OpenLoad> open_loads_{scratch_};
};

}  // namespace

bool lower_vars_to_ssa(Function& function) {
  if (function.locals().empty()) return false;
  if (Promotion promotion(function); !promotion.lower_copies()) return promotion.promote();
  Promotion(function).promote();
  return true;
}

}  // namespace nirvana
