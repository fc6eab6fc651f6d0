// Inner loops are collected first, and each then counts as a single node of the loop around it
// (Tarjan, "Testing flow graph reducibility", 1974).
#include "spirv/reader/cfg/natural_loops.h"

#include <utility>

namespace nirvana::spirv {

NaturalLoops::NaturalLoops(Arena& arena, const FlowGraph& graph)
    : graph_(graph), entries_(arena.array<Entry>(graph.nodes().size())), members_(arena) {
  const std::span<FlowNode* const> nodes = graph.nodes();
  for (size_t i = nodes.size(); i-- != 0;) {
    if (nodes[i]->is_loop_header) collect_loop(*nodes[i]);
  }
  for (const FlowNode* node : nodes.subspan(1)) {
    if (!header_around(*node)) note_loop_left(*node);
  }
}

/// The header of the outermost loop collected so far that holds the node, or else the node itself.
const FlowNode& NaturalLoops::outermost_known(const FlowNode& node) {
  const FlowNode* top = &node;
  while (of(*top).outer) top = of(*top).outer;
  for (const FlowNode* at = &node; at != top;) at = std::exchange(of(*at).outer, top);
  return *top;
}

void NaturalLoops::collect_loop(const FlowNode& header) {
  const auto add_source = [&](const Edge& edge) {
    const FlowNode& member = outermost_known(*edge.source);
    if (&member == &header || header_around(member)) return;
    of(member).header_around = &header;
    members_.push_back(&member);
  };
  members_.clear();
  for (const Edge* edge : header.incoming) {
    if (edge->is_back_edge()) add_source(*edge);
  }
  // The list grows during the walk.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (size_t i = 0; i < members_.size(); ++i) {
    for (const Edge* edge : members_[i]->incoming) add_source(*edge);
  }
  for (const FlowNode* member : members_) note_loop_left(*member);
  for (const FlowNode* member : members_) of(*member).outer = &header;
}

/// The loops inside the one around the node must be collected, and that one not yet.
void NaturalLoops::note_loop_left(const FlowNode& node) {
  const FlowNode& above = outermost_known(graph_.immediate_dominator(node));
  if (above.is_loop_header && &above != header_around(node)) of(node).loop_left = &above;
}

}  // namespace nirvana::spirv
