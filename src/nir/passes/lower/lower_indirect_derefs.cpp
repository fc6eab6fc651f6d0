#include "nir/passes/lower/deref_access.h"
#include "nir/passes/lower/deref_rewrites.h"
#include "nir/passes/lower/memory.h"

namespace nirvana {
namespace {

/// Emits a binary search over each computed index of one access, with a copy of the access at each
/// leaf.
class IndexTree {
 public:
  IndexTree(Builder& b, Intrinsic& access, bool (*is_wanted)(const Deref&))
      : b_(b), access_(access), is_wanted_(is_wanted), steps_(steps_to(access.deref())) {}

  /// Whether there is an index to branch on, and the tree would have at most that many leaves.
  bool is_within(uint32_t most_leaves) const {
    uint64_t leaves = 1;
    bool branches = false;
    for (const Deref* step : steps_) {
      // A ptr_as_array may leave the element that the steps before it have chosen.
      if (step->deref_kind() == DerefKind::ptr_as_array) return false;
      if (!branches_at(*step)) continue;
      branches = true;
      leaves *= step->parent()->type()->length();
      if (leaves == 0 || leaves > most_leaves) return false;
    }
    return branches;
  }

  /// Follows the steps from `next` on. Returns the access's result, if it has one.
  Def* emit(Deref* parent, size_t next) {
    for (; next < steps_.size(); ++next) {
      if (branches_at(*steps_[next])) return bisect(parent, next, 0, parent->type()->length());
      parent = b_.deref_like(*steps_[next], parent);
    }
    Instr* copy = b_.copy(access_);
    copy->set_src(0, parent->def());
    return copy->def();
  }

 private:
  bool branches_at(const Deref& step) const {
    return step.array_index() && !step.array_index()->constant() && is_wanted_(step);
  }

  Def* bisect(Deref* array, size_t step, uint32_t begin, uint32_t end) {
    if (end - begin == 1) return emit(b_.deref_child(array, begin), step + 1);
    const uint32_t middle = begin + (end - begin) / 2;
    Def* index = steps_[step]->array_index();
    If* branch = b_.push_if(b_.ilt(index, b_.imm(middle, index->bits())));
    Def* lower = bisect(array, step, begin, middle);
    b_.push_else(branch);
    Def* upper = bisect(array, step, middle, end);
    b_.pop(branch);
    return lower ? b_.if_phi(branch, lower, upper) : nullptr;
  }

  Builder& b_;
  Intrinsic& access_;
  bool (*is_wanted_)(const Deref&);
  std::vector<Deref*> steps_;
};

bool has_computed_index(const Deref* deref) {
  for (; deref; deref = deref->parent()) {
    if (deref->array_index() && !deref->array_index()->constant()) return true;
  }
  return false;
}

}  // namespace

Rewrite branch_on_indices(Builder& b, Intrinsic& access, bool (*is_wanted)(const Deref& step),
                          uint32_t most_elements) {
  if (!is_deref_access(access) && !is_interpolation(access)) return nullptr;
  Deref* deref = access.deref();
  if (!deref->root_variable() || !has_computed_index(deref)) return nullptr;
  IndexTree tree(b, access, is_wanted);
  if (!tree.is_within(most_elements)) return nullptr;
  return replace_deref_access(access, tree.emit(deref->root(), 0));
}

bool lower_indirect_derefs(Shader& shader, const LowerIndirectDerefsOptions& options) {
  const auto is_indirect = [&](const Deref& deref) {
    return has_only(deref.modes(), options.modes) && has_computed_index(&deref);
  };
  const bool had_copies = lower_copies_if(shader, options.filter, is_indirect);
  const auto rule = [&](Builder& b, Intrinsic& access) -> Rewrite {
    if (access.srcs().empty() || !access.deref() || !is_indirect(*access.deref())) return nullptr;
    return branch_on_indices(b, access, [](const Deref&) { return true; }, options.max_elements);
  };
  return rewrite<Intrinsic>(shader, options.filter, rule) || had_copies;
}

}  // namespace nirvana
