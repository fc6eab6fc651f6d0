#pragma once

#include <functional>

#include "graph.h"
#include "statements.h"

namespace nirvana::random {

/// What a function does besides its random statements.
struct Frame {
  /// Its variables: each has one of these types.
  std::vector<const Type*> locals;
  std::function<void(Statements&)> prologue;
  /// Comes before each return.
  std::function<void(Statements&)> epilogue;
};

/// Fills the graph with phis and statements. A block may use any value that dominates it, so values
/// and pointers cross from a loop's body into its continue construct, and out of any construct.
void add_function(World& world, const Signature& signature, const Graph& graph, const Frame& frame);

}  // namespace nirvana::random
