#include "spirv/reader/cfg/nesting.h"

#include <algorithm>

#include "spirv/reader/size_limits.h"
#include "util/error.h"

namespace nirvana::spirv {
namespace {

/// Up to this depth, ifs within ifs make better code than breaks do.
constexpr uint32_t kComfortableNesting = 64;
/// A function is tangled if more blocks than this follow one if, switch or loop.
constexpr uint32_t kMostFollowers = 32;
/// It is also tangled if, on average, the branches to a label cross more labels than this. In
/// structured control flow, only a break, a continue and a switch's break can cross a label.
constexpr uint64_t kMostCrossingsForEachLabel = 4;
constexpr uint64_t kCrossingsAlwaysAllowed = 256;

/// Works out what will be open around each block, from the entry down the dominator tree.
class NestingSurvey {
 public:
  NestingSurvey(Arena& arena, const FlowGraph& graph, Placement& placement)
      : graph_(graph), placement_(placement), nodes_(arena.array<Entry>(graph.nodes().size())) {}

  NestingReport run() {
    for (const FlowNode* node : graph_.nodes()) visit(*node);
    report_.is_tangled |=
        crossings_ > kMostCrossingsForEachLabel * label_count_ + kCrossingsAlwaysAllowed;
    return report_;
  }

 private:
  struct Depth {
    /// The ifs, switches and loops around a place.
    uint32_t constructs = 0;
    /// The labels that a branch from there can lead to. Each may need a loop of one trip.
    uint32_t labels = 0;
  };
  struct Entry {
    /// Where the block's code starts, outside its own loop.
    Depth depth;
    /// The most labels that a forward edge, and a back edge, to the block has crossed so far.
    uint32_t longest_forward = 0;
    uint32_t longest_back = 0;
  };

  void visit(const FlowNode& node) {
    NodePlacement& place = placement_[node];
    Depth depth = nodes_[node.order].depth;
    if (node.is_loop_header) {
      open_followers(place.last_after_loop, depth);
      ++depth.constructs;
      open_label(depth);
      if (place.continue_target) nodes_[place.continue_target->order].depth = depth;
    }
    if (depth.constructs >= kComfortableNesting) place_larger_branch_after(node);
    open_followers(place.last_after_branch, depth);
    depth.constructs += node.edges.size() > 1 ? 1 : 0;
    report_.may_be_too_deep |= std::max(depth.constructs, depth.labels) > kMaxNesting;

    for (const Edge& edge : node.edges) {
      const bool is_case = placement_[*edge.target].position == Position::fallen_into;
      if (placement_.holds_target(edge) ||
          (is_case && &graph_.immediate_dominator(*edge.target) == &node)) {
        nodes_[edge.target->order].depth = depth;
      } else {
        count_crossings(edge, depth);
      }
    }
  }

  void open_label(Depth& depth) {
    ++depth.labels;
    ++label_count_;
  }

  void open_followers(const FlowNode* last, Depth& depth) {
    uint32_t count = 0;
    for (const FlowNode* node = last; node; node = placement_[*node].previous_follower) {
      nodes_[node->order].depth = depth;
      open_label(depth);
      report_.is_tangled |= ++count > kMostFollowers;
    }
  }

  /// Turns `if (c) { small } else { large }` into `if (c) { small; jump } large`, where nothing
  /// else follows the if. What stays inside has at most half of the blocks, so depth grows with
  /// their logarithm from here on.
  void place_larger_branch_after(const FlowNode& node) {
    NodePlacement& place = placement_[node];
    if (node.terminator != Terminator::conditional || place.last_after_branch) return;
    const auto size = [&](const Edge& edge) {
      return placement_.holds_target(edge) ? graph_.dominated_by(*edge.target).size : 0;
    };
    const Edge& larger = *std::ranges::max_element(node.edges, {}, size);
    if (size(larger) != 0) placement_.place_after(place.last_after_branch, *larger.target);
  }

  /// Branches to one label share their flags, so only the longest counts.
  void count_crossings(const Edge& edge, Depth from) {
    Entry& target = nodes_[edge.target->order];
    uint32_t& longest = edge.is_back_edge() ? target.longest_back : target.longest_forward;
    const uint32_t length = from.labels - std::min(from.labels, target.depth.labels + 1);
    if (length <= longest) return;
    crossings_ += length - longest;
    longest = length;
  }

  const FlowGraph& graph_;
  Placement& placement_;
  std::span<Entry> nodes_;
  uint64_t label_count_ = 0;
  uint64_t crossings_ = 0;
  NestingReport report_;
};

}  // namespace

NestingReport reduce_nesting(Arena& arena, const FlowGraph& graph, Placement& placement) {
  return NestingSurvey(arena, graph, placement).run();
}

void refuse_nesting() {
  fail(ErrorKind::limit, "control flow is nested more than {} deep", kMaxNesting);
}

}  // namespace nirvana::spirv
