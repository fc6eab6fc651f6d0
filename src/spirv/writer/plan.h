// The one walk before a function is written. It goes backwards, so that it meets each use before
// its value, and finds which instructions are needed and which types their uses would like.
#pragma once

#include "spirv/writer/fusion.h"
#include "spirv/writer/variables.h"

namespace nirvana::spirv::writer {

inline constexpr Mode kHeapModes = Mode::resource_heap | Mode::sampler_heap;

/// What a shader has that SPIR-V has no instructions for, and that passes can take away.
struct Obstacles {
  /// Calls, whose parameters have no types, or copies between types with different layouts.
  bool has_calls_or_copies = false;
  /// The memory that has pointers which are not plain access chains into a variable.
  Mode free_pointers = Mode::none;
  /// The memory that is accessed by byte offsets.
  Mode offsets = Mode::none;
  bool has_system_value_intrinsics = false;
  /// An ALU operation that has to be built from others.
  bool has_foreign_operations = false;
  /// Arithmetic on the addresses of a module without Int64.
  bool has_int64_arithmetic = false;
  /// A continue region that may be left other than at its end.
  bool has_irregular_region = false;
  bool has_block_initializer = false;
};

/// A phi's source, in the list of its predecessor.
struct PhiFeed {
  const Src* source;
  const PhiFeed* next;
};

struct BlockPlan {
  const PhiFeed* feeds;
  /// Whether any of its instructions but a jump is written where it stands.
  bool has_code;
  /// For a loop's header, whether a continue leads to it.
  bool is_continued;
};

/// Where an access chain starts.
struct Root {
  /// Null for a physical pointer.
  const Variable* variable = nullptr;
  /// The element of an array of buffers.
  const Def* element = nullptr;
  /// The load_buffer_ptr_deref, for a buffer in a descriptor heap.
  const Intrinsic* descriptor = nullptr;
  /// For a physical pointer: itself, and the ArrayStride of its type.
  Id id = 0;
  uint32_t stride = 0;
  /// Whether the pointee stands in a struct of its own, which gives it its layout.
  bool is_wrapped = false;
  /// Whether it is the place for the result of a function over a cooperative matrix.
  bool is_result = false;
};

struct Plan {
  /// By Instr::index() and Block::index().
  std::span<Value> values;
  std::span<BlockPlan> blocks;
  /// How many instructions are written where they stand.
  size_t live_count = 0;
};

/// Adds what it meets to `obstacles`, and notes in `variables` how each is used.
Plan make_plan(const Function& function, const Features& features, Variables& variables,
               FusionFinder& fusions, Obstacles& obstacles, Arena& arena);

/// What stands for a deref's index. A 64-bit one is mostly a 32-bit one that NIR has widened.
ConstOperand index_of(const Deref& deref);
/// Whether both sides of a copy_deref have one type in SPIR-V too, so that OpCopyMemory serves.
bool is_plain_copy(const Intrinsic& copy);
/// Where in a descriptor heap an image or an acceleration structure is, or null.
const Deref* place_in_heap(const Def& resource);
/// Whether a cast changes nothing but what is known of the alignment.
bool is_transparent(const Deref& cast);
/// The if that ends a continue region with a conditional break, or null.
const If* final_exit_of(const Loop& loop);
/// Whether the loop's continue region can be a continue construct (2.11 "Structured Control Flow").
bool has_regular_region(const Loop& loop);

}  // namespace nirvana::spirv::writer
