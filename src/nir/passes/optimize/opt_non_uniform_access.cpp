#include <algorithm>
#include <vector>

#include "nir/passes/non_uniform_marks.h"
#include "nirvana/analysis/divergence.h"
#include "nirvana/pass.h"
#include "nirvana/passes/optimize.h"

namespace nirvana {
namespace {

bool drop_needless_marks(Function& function) {
  const Divergence divergence(function, Scope::subgroup);
  return rewrite<Instr>(function, [&](Builder&, Instr& access) -> Rewrite {
    const std::vector<Src*> sources = non_uniform_sources(access);
    const auto differs = [&](const Src* use) { return divergence.is_divergent(*use); };
    if (sources.empty() || std::any_of(sources.begin(), sources.end(), differs)) return nullptr;
    clear_non_uniform_marks(access);
    return Rewrite::changed();
  });
}

}  // namespace

bool opt_non_uniform_access(Shader& shader) { return for_each_body(shader, drop_needless_marks); }

}  // namespace nirvana
