// This is the waterfall loop. Each trip takes the descriptor of the first active invocation, and
// all invocations that want the same one make the access and leave the loop.
#include <algorithm>
#include <vector>

#include "nir/deref_path.h"
#include "nir/passes/non_uniform_marks.h"
#include "nirvana/pass.h"
#include "nirvana/passes/lower.h"

namespace nirvana {
namespace {

/// Rebuilds a descriptor from the indices of the first active invocation.
class Election {
 public:
  explicit Election(Builder& b) : b_(b) {}

  /// Returns the condition that this invocation's own indices are the same.
  Def* is_served() const { return is_served_; }

  Def* elect(Def* descriptor) {
    Deref* deref = descriptor->as<Deref>();
    if (!deref) return first_of(descriptor);
    Deref& root = *deref->root();
    Deref* chain = root.variable()
                       ? b_.deref_var(root.variable())
                       : b_.deref_cast(elect(root.src(0)), root.modes(), root.type(), root.cast());
    for (Deref* step : steps_to(deref)) {
      Def* index = step->array_index() ? first_of(step->array_index()) : nullptr;
      chain = b_.deref_like(*step, chain);
      if (index) chain->set_src(1, index);
    }
    return chain->def();
  }

 private:
  Def* first_of(Def* value) {
    if (value->constant()) return value;
    for (const auto& [original, first] : elected_) {
      if (original == value) return first;
    }
    Def* first = b_.read_first_invocation(value);
    for (unsigned i = 0; i < value->components(); ++i) {
      Def* same = b_.ieq(channel(value, i), channel(first, i));
      is_served_ = is_served_ ? b_.iand(is_served_, same) : same;
    }
    elected_.emplace_back(value, first);
    return first;
  }

  Builder& b_;
  Def* is_served_ = nullptr;
  std::vector<std::pair<Def*, Def*>> elected_;
};

bool is_constant(const Def* descriptor) {
  while (const Deref* deref = descriptor->as<Deref>()) {
    if (deref->variable()) return true;
    if (deref->array_index() && !deref->array_index()->constant()) return false;
    descriptor = deref->src(0);
  }
  return descriptor->constant().has_value();
}

}  // namespace

bool lower_non_uniform_access(Shader& shader, const FilterOptions& options) {
  return rewrite<Instr>(shader, options.filter, [](Builder& b, Instr& access) -> Rewrite {
    const std::vector<Src*> sources = non_uniform_sources(access);
    if (sources.empty()) return nullptr;
    clear_non_uniform_marks(access);
    if (std::all_of(sources.begin(), sources.end(),
                    [](Src* use) { return is_constant(use->def()); })) {
      return Rewrite::changed();
    }
    Loop* loop = b.push_loop();
    Election election(b);
    for (Src* source : sources) source->set(election.elect(source->def()));
    b.push_if(election.is_served());
    // The loop has no other way out, so the access still dominates its uses.
    move_instr(access, b.cursor());
    b.jump(JumpKind::break_);
    b.pop(loop);
    return Rewrite::changed();
  });
}

}  // namespace nirvana
