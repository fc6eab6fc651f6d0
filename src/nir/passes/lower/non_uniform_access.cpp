#include <algorithm>
#include <vector>

#include "nir/analysis/divergence.h"
#include "nir/passes/lower/deref_path.h"
#include "nir/passes/lower/lower.h"

namespace nirvana {
namespace {

/// The sources that pick a descriptor, and are marked as differing between invocations.
std::vector<Src*> non_uniform_sources(const Instr& instr) {
  std::vector<Src*> found;
  if (const Tex* tex = instr.as<Tex>()) {
    for (Src& source : tex->srcs()) {
      const std::string_view role = name_of(source.role());
      if ((tex->info().texture_non_uniform && role.starts_with("texture_")) ||
          (tex->info().sampler_non_uniform && role.starts_with("sampler_"))) {
        found.push_back(&source);
      }
    }
  }
  const Intrinsic* access = instr.as<Intrinsic>();
  if (access && access->has_index(Index::access) && has(access->access(), Access::non_uniform)) {
    const int place =
        std::max(access->info().find_source("buffer"), access->info().find_source("image"));
    if (place >= 0) found.push_back(&access->srcs()[place]);
  }
  return found;
}

void clear_marks(Instr& instr) {
  if (Tex* tex = instr.as<Tex>()) {
    tex->info().texture_non_uniform = tex->info().sampler_non_uniform = false;
  } else if (auto* access = instr.as<Intrinsic>()) {
    access->set_access(access->access() & ~Access::non_uniform);
  }
}

/// Replaces what differs in a descriptor by the first invocation's, and tells who has the same.
class Election {
 public:
  explicit Election(Builder& b) : b_(b) {}

  /// Null if nothing differs.
  Def* is_served() const { return is_served_; }

  Def* elect(Def* descriptor) {
    Deref* deref = descriptor->as<Deref>();
    if (!deref) return first_of(descriptor);
    const Deref& root = *deref->root();
    Deref* chain = root.variable()
                       ? b_.deref_var(root.variable())
                       : b_.deref_cast(elect(root.src(0)), root.modes(), root.type(), root.cast());
    for (const Deref* step : steps_to(deref)) {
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

bool lower_non_uniform_access(Function& function) {
  return rewrite<Instr>(function, [](Builder& b, Instr& access) -> Rewrite {
    const std::vector<Src*> sources = non_uniform_sources(access);
    if (sources.empty()) return nullptr;
    clear_marks(access);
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

bool opt_non_uniform_access(Function& function) {
  const Divergence divergence(function, Scope::subgroup);
  return rewrite<Instr>(function, [&](Builder&, Instr& access) -> Rewrite {
    const std::vector<Src*> sources = non_uniform_sources(access);
    const auto differs = [&](const Src* use) { return divergence.is_divergent(*use); };
    if (sources.empty() || std::any_of(sources.begin(), sources.end(), differs)) return nullptr;
    clear_marks(access);
    return Rewrite::changed();
  });
}

}  // namespace nirvana
