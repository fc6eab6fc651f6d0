// Makes a graph reducible, as WebAssembly's compilers do: without copying code, and without
// changing which of the original blocks dominate each other.
#include <algorithm>
#include <vector>

#include "spirv/reader/cfg/flow_graph.h"

namespace nirvana::spirv {
namespace {

using Region = std::vector<BasicBlock*>;

/// Tarjan's algorithm, on the edges that stay inside a region.
class CycleFinder {
 public:
  explicit CycleFinder(size_t block_count) : nodes_(block_count) {}

  /// The strongly connected components of more than one block.
  std::vector<Region> cycles_in(const Region& region) {
    for (const BasicBlock* block : region) node(*block) = {.is_candidate = true};
    std::vector<Region> cycles;
    for (BasicBlock* start : region) {
      if (node(*start).number == 0) search(*start, cycles);
    }
    return cycles;
  }

 private:
  struct Node {
    /// In the region, and in no finished component.
    bool is_candidate = false;
    uint32_t number = 0;
    uint32_t lowest = 0;
    size_t next_edge = 0;
  };

  Node& node(const BasicBlock& block) { return nodes_[block.order]; }

  void search(BasicBlock& start, std::vector<Region>& cycles) {
    std::vector<BasicBlock*> path = {&start};
    while (!path.empty()) {
      BasicBlock& block = *path.back();
      Node& here = node(block);
      if (here.number == 0) {
        here.number = here.lowest = ++count_;
        pending_.push_back(&block);
      }
      if (here.next_edge == block.edges.size()) {
        path.pop_back();
        if (here.lowest == here.number) finish_component(block, cycles);
        continue;
      }
      // An edge is looked at again after the search from its target.
      BasicBlock& target = *block.edges[here.next_edge].destination;
      const Node& there = node(target);
      if (there.is_candidate && there.number == 0) {
        path.push_back(&target);
        continue;
      }
      if (there.is_candidate) here.lowest = std::min(here.lowest, there.lowest);
      ++here.next_edge;
    }
  }

  void finish_component(const BasicBlock& root, std::vector<Region>& cycles) {
    Region component;
    while (component.empty() || component.back() != &root) {
      component.push_back(pending_.back());
      pending_.pop_back();
      node(*component.back()).is_candidate = false;
    }
    if (component.size() > 1) cycles.push_back(std::move(component));
  }

  std::vector<Node> nodes_;
  Region pending_;
  uint32_t count_ = 0;
};

void add_dispatcher(Translator& t, SpirvFunction& function, std::span<BasicBlock* const> entries) {
  BasicBlock& dispatcher = new_block(t.scratch, function);
  dispatcher.edges = t.scratch.array<Edge>(entries.size());
  for (uint32_t i = 0; i < entries.size(); ++i) {
    BasicBlock* entry = entries[i];
    for (Edge* edge = entry->first_in; edge; edge = edge->next_in) edge->target = &dispatcher;
    dispatcher.edges[i] = {.source = &dispatcher,
                           .target = entry,
                           .destination = entry,
                           .cases = t.scratch.make<CaseValue>(i, nullptr),
                           .slot = i};
    entry->dispatch_edge = &dispatcher.edges[i];
  }
}

}  // namespace

void add_dispatchers(Translator& t, SpirvFunction& function, BlockOrder blocks) {
  CycleFinder finder(blocks.size());
  std::vector<uint32_t> cycle_of(blocks.size());
  uint32_t cycle_count = 0;
  std::vector<Region> regions = {{blocks.begin(), blocks.end()}};
  while (!regions.empty()) {
    const Region region = std::move(regions.back());
    regions.pop_back();
    t.expand(region.size());
    for (Region& cycle : finder.cycles_in(region)) {
      ++cycle_count;
      for (const BasicBlock* block : cycle) cycle_of[block->order] = cycle_count;
      const auto is_inner = [&](const BasicBlock* block) {
        const Edge* edge = block->first_in;
        while (edge && cycle_of[edge->source->order] == cycle_count) edge = edge->next_in;
        return edge == nullptr;
      };
      const auto entries = std::stable_partition(cycle.begin(), cycle.end(), is_inner);
      if (cycle.end() - entries > 1) add_dispatcher(t, function, {entries, cycle.end()});
      // What still forms a cycle without the entries is a loop inside this one.
      regions.emplace_back(cycle.begin(), entries);
    }
  }
}

}  // namespace nirvana::spirv
