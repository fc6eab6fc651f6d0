#include "spirv/reader/module/call_graph.h"

namespace nirvana::spirv {

// This is Kahn's topological sort. It takes away each function that no remaining one calls, so any
// that are left in the end lie on a cycle or behind one.
const SpirvFunction* CallGraph::find_recursion(const Shader& shader) const {
  if (calls_.empty()) return nullptr;
  struct Node {
    uint32_t caller_count;
    std::span<const Call> calls;
  };
  const std::span<Node> nodes = arena_.array<Node>(shader.function_count());
  for (const Call& call : calls_) {
    ++nodes[call.callee].caller_count;
    std::span<const Call>& row = nodes[call.caller].calls;
    row = {row.empty() ? &call : row.data(), row.size() + 1};
  }
  ArenaVector<const Node*> uncalled(arena_);
  for (const Node& node : nodes) {
    if (node.caller_count == 0) uncalled.push_back(&node);
  }
  while (!uncalled.empty()) {
    for (const Call& call : uncalled.pop_back()->calls) {
      if (--nodes[call.callee].caller_count == 0) uncalled.push_back(&nodes[call.callee]);
    }
  }
  for (const SpirvFunction* function : functions_) {
    if (nodes[function->nir->index()].caller_count != 0) return function;
  }
  return nullptr;
}

}  // namespace nirvana::spirv
