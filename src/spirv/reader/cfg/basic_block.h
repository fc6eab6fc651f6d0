// A SPIR-V function as a graph of blocks, before it is made into NIR's tree.
#pragma once

#include <cstdint>
#include <span>

#include "spirv/reader/values/definitions.h"

namespace nirvana::spirv {

struct BasicBlock;
struct BlockPhis;
struct SpirvFunction;

struct CaseValue {
  uint64_t value;
  const CaseValue* next;
};

/// A block has one edge to each distinct target, so none repeats.
struct Edge {
  BasicBlock* source = nullptr;
  BasicBlock* target = nullptr;
  /// The block that the module names. The target differs only if a dispatcher stands between.
  BasicBlock* destination = nullptr;
  /// The target's next edge in, from an earlier block.
  Edge* next_in = nullptr;
  /// Of a switch's edge. The first edge is the default as well.
  const CaseValue* cases = nullptr;
  /// Its number among the edges to its destination; for a dispatcher's edge, its case.
  uint32_t slot = 0;
};

/// A place that a branch can lead to while the structurizer is in the code before it.
struct Label {
  BasicBlock* block;
  bool is_open = false;
  /// Those emitted, for which the loop that they break from is not yet closed.
  uint32_t jump_count = 0;
};

/// Where a block's code goes.
enum class Placement : uint8_t {
  at_edge,          ///< Where the one edge to it is.
  after_owner,      ///< After all that its owner's branch leads to.
  continue_target,  ///< At the end of its owner's loop.
  fallen_into,      ///< In a switch, right after the case that falls into it.
};

struct BasicBlock : Definition {
  static constexpr Tag kTag = Tag::label;
  static constexpr uint32_t kUnreached = UINT32_MAX;

  bool is_reached() const { return order != kUnreached; }
  bool is_dispatcher() const { return terminator == nullptr; }
  bool dominates(const BasicBlock& other) const { return other.preorder - preorder < subtree_size; }

  /// Whether the code being emitted is sure to come after it, and so may use its values.
  bool is_open = false;
  bool is_loop_header = false;
  bool is_merge_block = false;
  Placement placement = Placement::at_edge;

  // From the scan
  uint32_t phi_count = 0;
  const SpirvFunction* function = nullptr;
  const uint32_t* begin = nullptr;
  const uint32_t* merge_instruction = nullptr;
  const uint32_t* terminator = nullptr;

  // The graph
  std::span<Edge> edges;
  /// The edges from the blocks that are reached, the latest first.
  Edge* first_in = nullptr;
  uint32_t slot_count = 0;
  /// Its place in reverse post-order.
  uint32_t order = kUnreached;
  uint32_t preorder = 0;
  uint32_t subtree_size = 0;
  BasicBlock* dominator = nullptr;
  /// If it is one of several entries to a loop: the edge to it from the loop's dispatcher.
  const Edge* dispatch_edge = nullptr;
  /// A note for one step of work, which sets it before it reads it.
  Edge* marked_edge = nullptr;

  // Placement. The lists start with the block that comes last in the output.
  BasicBlock* after_branch = nullptr;
  BasicBlock* after_loop = nullptr;
  BasicBlock* next_placed = nullptr;
  BasicBlock* continue_target = nullptr;
  /// Of a case: the switch's edge to the case that it falls into.
  Edge* falls_into = nullptr;

  // Emission
  BlockPhis* phis = nullptr;
  Label entry{this};
  Label back{this};
};

struct SpirvFunction : Definition {
  static constexpr Tag kTag = Tag::function;

  /// Its OpFunction.
  const uint32_t* begin = nullptr;
  Id id = 0;
  /// Null if it is only declared.
  BasicBlock* entry = nullptr;
  uint32_t block_count = 0;
  const SpirvType* type = nullptr;
  /// Null until something needs it.
  Function* nir = nullptr;
};

inline BasicBlock& new_block(Arena& arena, SpirvFunction& function) {
  BasicBlock& block = *new (arena.allocate(sizeof(BasicBlock))) BasicBlock;
  block.tag = BasicBlock::kTag;
  block.function = &function;
  ++function.block_count;
  return block;
}

}  // namespace nirvana::spirv
