// Graphs that are larger or more tangled than those of the random kernels. Each is run as a kernel,
// and the result is compared with a walk over the graph itself.

#include <array>
#include <bitset>

#include <gtest/gtest.h>

#include "../random/dice.h"
#include "common/spirv_input.h"
#include "exec/run.h"
#include "nirvana/dominator_tree.h"
#include "nirvana/passes/registry.h"
#include "nirvana/spirv.h"
#include "nirvana/text.h"
#include "nirvana/validate.h"
#include "spirv/kernel_text.h"
#include "util/format.h"

namespace nirvana::spirv {
namespace {

using random::Dice;

/// The targets of each block. Block 0 is the entry, and a block without targets returns.
using Targets = std::vector<std::vector<uint32_t>>;

// A block mixes its number into a state that comes through a phi, and picks a target by the result.
// After so many steps it takes its first target, which must lead towards a return.
constexpr uint32_t kFreeSteps = 200;
constexpr uint32_t kMultiplier = 0x9e3779b1;

uint32_t walk(const Targets& graph, uint32_t state) {
  for (uint32_t block = 0, steps = 0;; ++steps) {
    state = (state + block) * kMultiplier;
    const std::vector<uint32_t>& targets = graph[block];
    if (targets.empty()) return state;
    block = targets[steps < kFreeSteps ? (state >> 16) % targets.size() : 0];
  }
}

std::string terminator_of(const std::vector<uint32_t>& targets, uint32_t block) {
  if (targets.empty()) return format("OpStore %word %out{}\nOpReturn\n", block);
  if (targets.size() == 1) return format("OpBranch %b{}\n", targets[0]);
  std::string text = format(R"(%high{0} = OpShiftRightLogical %uint %out{0} %k16
      %free{0} = OpUMod %uint %high{0} %k{1}
      %is_free{0} = OpULessThan %bool %steps{0} %free_steps
      %pick{0} = OpSelect %uint %is_free{0} %free{0} %k0
      )",
                            block, targets.size());
  if (targets.size() == 2) {
    return text +
           format("%c{0} = OpIEqual %bool %pick{0} %k0\nOpBranchConditional %c{0} %b{1} %b{2}\n",
                  block, targets[0], targets[1]);
  }
  text += format("OpSwitch %pick{} %b{}", block, targets[0]);
  for (size_t i = 1; i < targets.size(); ++i) text += format(" {} %b{}", i, targets[i]);
  return text + "\n";
}

std::vector<uint32_t> kernel_of(const Targets& graph) {
  std::string text = format(R"({}
      %multiplier = OpConstant %uint {}
      %free_steps = OpConstant %uint {}
      )",
                            kKernelStart, kMultiplier, kFreeSteps);
  for (size_t i = 0; i <= graph.size() + 16; ++i)
    text += format("%k{0} = OpConstant %uint {0}\n", i);
  text += R"(%main = OpFunction %void None %function
      %start = OpLabel
      %word = OpConvertUToPtr %pointer %address
      %seed = OpLoad %uint %word
      OpBranch %b0
      )";
  std::vector<std::string> states(graph.size());
  std::vector<std::string> steps(graph.size());
  states[0] = " %seed %start";
  steps[0] = " %k0 %start";
  for (uint32_t block = 0; block < graph.size(); ++block) {
    for (const uint32_t target : graph[block]) {
      states[target] += format(" %out{0} %b{0}", block);
      steps[target] += format(" %more{0} %b{0}", block);
    }
  }
  for (uint32_t block = 0; block < graph.size(); ++block) {
    text += format(R"(%b{0} = OpLabel
        %in{0} = OpPhi %uint {1}
        %steps{0} = OpPhi %uint {2}
        %more{0} = OpIAdd %uint %steps{0} %k1
        %sum{0} = OpIAdd %uint %in{0} %k{0}
        %out{0} = OpIMul %uint %sum{0} %multiplier
        {3})",
                   block, states[block], steps[block], terminator_of(graph[block], block));
  }
  return assemble(text + "OpFunctionEnd\n");
}

void expect_same_walks(const Shader& shader, const Targets& graph) {
  validate(shader);
  const exec::Program program(shader, {});
  for (uint32_t seed = 1; seed <= 3; ++seed) {
    std::array word = {seed};
    exec::Resources resources;
    resources.addressable[4096] = std::as_writable_bytes(std::span(word));
    exec::dispatch(program, resources, {{1, 1, 1}}, {});
    EXPECT_EQ(word[0], walk(graph, seed));
  }
}

/// Returns whether the kernel took the linear form. Its size must be in proportion to the graph's.
bool check_graph(const Targets& graph) {
  const std::unique_ptr<Shader> shader = translate(kernel_of(graph));
  EXPECT_LT(shader->entry_point()->instr_count(), 150 * graph.size());
  const bool is_linear = print(*shader).find("next_block") != std::string::npos;
  expect_same_walks(*shader, graph);
  run_passes(*shader, "optimize");
  expect_same_walks(*shader, graph);
  return is_linear;
}

/// Each block but the last leads to the next, and to what `others(block)` gives.
template <typename Others>
Targets chain(uint32_t size, Others others) {
  Targets graph(size);
  for (uint32_t block = 0; block + 1 < size; ++block) {
    graph[block] = others(block);
    graph[block].insert(graph[block].begin(), block + 1);
  }
  return graph;
}

TEST(Graphs, RandomOnesOfAnyDensity) {
  unsigned linear_count = 0;
  constexpr unsigned kTrials = 24;
  for (unsigned seed = 0; seed < kTrials; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const uint32_t size = dice.between(10, 120);
    const uint32_t chance = dice.pick({10U, 40U, 70U});
    const bool may_loop = seed % 3 != 0;
    linear_count += check_graph(chain(size, [&](uint32_t block) {
      std::vector<uint32_t> others;
      while (others.size() < 3 && dice.percent(chance))
        others.push_back(dice.between(may_loop ? 0 : block + 1, size - 1));
      return others;
    }));
  }
  EXPECT_GT(linear_count, 0U);
  EXPECT_LT(linear_count, kTrials);
}

TEST(Graphs, ARowOfEarlyExitsStaysATree) {
  EXPECT_FALSE(check_graph(chain(150, [](uint32_t) { return std::vector{149U}; })));

  Targets own_returns = chain(100, [](uint32_t block) { return std::vector{100 + block}; });
  own_returns.resize(199);
  EXPECT_FALSE(check_graph(own_returns));
}

TEST(Graphs, AChainThatRunsBothWaysAndIsEnteredAtBothEnds) {
  check_graph(chain(100, [](uint32_t block) { return std::vector{block == 0 ? 98 : block - 1}; }));
}

TEST(Graphs, JumpsOutOfANestOfLoopsToEachLevel) {
  // Blocks 0 to 39 are headers, block 40 jumps, and blocks 41 to 80 close the loops.
  EXPECT_TRUE(check_graph(chain(82, [](uint32_t block) {
    std::vector<uint32_t> others;
    if (block > 40) others.push_back(80 - block);
    for (uint32_t target = 42; block == 40 && target <= 81; ++target) others.push_back(target);
    return others;
  })));
}

TEST(DominatorTree, AgreesWithTheDefinition) {
  constexpr uint32_t kSize = 128;
  for (unsigned seed = 0; seed < 10; ++seed) {
    Dice dice(seed);
    std::array<std::vector<uint32_t>, kSize> predecessors;
    // A node's dominators are itself, and those that all its predecessors have.
    std::array<std::bitset<kSize>, kSize> dominators;
    dominators[0].set(0);
    for (uint32_t node = 1; node < kSize; ++node) {
      dominators[node].set();
      do {
        const uint32_t from = node - 1 - dice.below(std::min(node, dice.percent(5) ? kSize : 2));
        predecessors[node].push_back(from);
        dominators[node] &= dominators[from];
      } while (dice.percent(20));
      dominators[node].set(node);
    }

    std::array<DominatorTree::Node, kSize> storage;
    const DominatorTree tree(storage, [&](uint32_t node, auto visit) {
      for (const uint32_t from : predecessors[node]) visit(from);
    });
    for (uint32_t a = 0; a < kSize; ++a) {
      for (uint32_t b = 0; b < kSize; ++b) {
        ASSERT_EQ(tree.dominates(a, b), dominators[b][a]);
        ASSERT_EQ(dominators[tree.common_dominator(a, b)], dominators[a] & dominators[b]);
      }
    }
  }
}

}  // namespace
}  // namespace nirvana::spirv
