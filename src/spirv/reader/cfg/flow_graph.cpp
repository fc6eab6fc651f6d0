#include "spirv/reader/cfg/flow_graph.h"

#include <cassert>

#include "spirv/reader/cfg/irreducible.h"

namespace nirvana::spirv {

FlowGraph::FlowGraph(Arena& arena, std::span<FlowNode> nodes) : arena_(arena) {
  analyse(nodes[0], nodes.size());
  for (FlowNode* node : nodes_) {
    node->phi_edges = node->incoming;
    for (uint32_t i = 0; i < node->phi_edges.size(); ++i) node->phi_edges[i]->phi_slot = i;
  }
}

void FlowGraph::make_reducible() {
  const size_t dispatcher_count = add_dispatchers(arena_, nodes_);
  for (FlowNode* node : nodes_) {
    node->order = FlowNode::kUnreached;
    node->is_loop_header = false;
  }
  analyse(*nodes_[0], nodes_.size() + dispatcher_count);
  assert(is_reducible_);
}

void FlowGraph::analyse(FlowNode& entry, size_t most_nodes) {
  order_nodes(entry, most_nodes);
  list_incoming_edges();
  dominators_ = {arena_.array<DominatorTree::Node>(nodes_.size()), [&](uint32_t order, auto visit) {
                   for (const Edge* edge : nodes_[order]->incoming) visit(edge->source->order);
                 }};

  // A graph is reducible if each edge against the order leads to a dominator of its source (Hecht
  // and Ullman, 1974).
  is_reducible_ = true;
  for (const FlowNode* node : nodes_) {
    for (const Edge& edge : node->edges) {
      if (!edge.is_back_edge()) continue;
      edge.target->is_loop_header = true;
      is_reducible_ &= dominates(*edge.target, *node);
    }
  }
}

/// Finds the reverse post-order with a depth-first search.
void FlowGraph::order_nodes(FlowNode& entry, size_t most_nodes) {
  struct Visit {
    FlowNode* node;
    size_t edges_left;
  };
  Visit* path = arena_.uninitialized<Visit>(most_nodes);
  FlowNode** const end = arena_.uninitialized<FlowNode*>(most_nodes) + most_nodes;
  FlowNode** first = end;
  size_t depth = 0;
  path[depth++] = {&entry, entry.edges.size()};

  // The last edge is followed first, so that targets come out in the order of their edges.
  while (depth != 0) {
    Visit& visit = path[depth - 1];
    if (visit.edges_left == 0) {
      *--first = visit.node;
      --depth;
      continue;
    }
    FlowNode& target = *visit.node->edges[--visit.edges_left].target;
    if (target.is_reached()) continue;
    target.order = 0;
    path[depth++] = {&target, target.edges.size()};
  }
  nodes_ = {first, end};
  for (uint32_t i = 0; i < nodes_.size(); ++i) nodes_[i]->order = i;
}

/// Sorts the edges by target: it counts them, makes room, and fills that in.
void FlowGraph::list_incoming_edges() {
  const std::span<uint32_t> counts = arena_.array<uint32_t>(nodes_.size());
  for (const FlowNode* node : nodes_) {
    for (const Edge& edge : node->edges) ++counts[edge.target->order];
  }
  for (FlowNode* node : nodes_)
    node->incoming = {arena_.uninitialized<Edge*>(counts[node->order]), 0};
  for (const FlowNode* node : nodes_) {
    for (Edge& edge : node->edges) {
      std::span<Edge*>& incoming = edge.target->incoming;
      incoming = {incoming.data(), incoming.size() + 1};
      incoming.back() = &edge;
    }
  }
}

}  // namespace nirvana::spirv
