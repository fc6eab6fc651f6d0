#pragma once

#include <vector>

#include "dice.h"

namespace nirvana::random {

/// A basic block without its instructions.
struct Node {
  static constexpr int kNone = -1;

  enum class Exit { unreachable, leave, branch, conditional, counted, multiway };

  Exit exit = Exit::unreachable;
  /// A counted exit takes the first while its loop has trips left. A switch's default comes first.
  std::vector<int> successors;
  int merge = kNone;
  int continue_target = kNone;
  /// For a counted exit, the header of the loop whose counter it tests.
  int counted_loop = kNone;
  /// For the source of a back edge, the header of the loop whose counter it advances.
  int closed_loop = kNone;
  /// The immediate dominator: the entry's is itself, and an unreachable node has none.
  int dominator = kNone;
};

/// Node 0 is the entry.
struct Graph {
  std::vector<Node> nodes;
  /// An order that SPIR-V allows for the blocks.
  std::vector<int> order;
};

/// Ifs, switches and counted loops with every kind of exit, about `constructs` of them.
Graph structured_graph(Dice& dice, int constructs);

/// Arbitrary edges, but for this: every node can reach a return.
Graph unstructured_graph(Dice& dice, int size);

}  // namespace nirvana::random
