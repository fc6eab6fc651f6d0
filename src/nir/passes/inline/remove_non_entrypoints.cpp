#include "nir/passes/inline/call_graph.h"
#include "nir/passes/inline/inline.h"
#include "nir/scratch.h"

namespace nirvana {

bool remove_non_entrypoints(Shader& shader) {
  if (!shader.entry_point() || shader.functions().first() == shader.functions().last())
    return false;
  Scratch scratch;
  const CallGraph graph(shader, scratch);
  const std::span<bool> is_reached = scratch.array<bool>(shader.function_count());
  ArenaVector<const Function*> work(scratch);
  const auto reach = [&](const Function* function) {
    if (!is_reached[function->index()]) work.push_back(function);
    is_reached[function->index()] = true;
  };
  reach(shader.entry_point());
  while (!work.empty()) {
    for (const Call* call : graph.calls_in(*work.pop_back())) reach(call->callee());
  }

  bool progress = false;
  for (Function& function : shader.functions()) {
    if (is_reached[function.index()]) continue;
    shader.remove_function(function);
    progress = true;
  }
  return progress;
}

}  // namespace nirvana
