// The loops over lanes that most time goes into, compiled once for each instruction set.
#pragma once

#include <cstddef>
#include <cstdint>

#include "exec/code.h"
#include "exec/register.h"
#include "nirvana/opcodes.h"

namespace nirvana::exec {

/// One, two or four bytes for each lane, all in one region of memory.
struct LaneAddresses {
  std::byte* data;
  /// For each chunk, what is added to `data`.
  const uint32_t* chunk_offsets;
  Register offsets;
  uint32_t displacement;
  /// An offset with its displacement is out of bounds above this.
  uint32_t last_offset;
  uint32_t bytes;
  /// For memory that holds a word of every lane side by side, the number of lanes. Else zero.
  uint32_t row_lanes;
};

struct Kernels {
  /// Keeps a uniform register uniform, and may overwrite other lanes too.
  void (*copy)(Register& target, Register source, const Mask& lanes);
  /// Writes these lanes, and keeps the others in the chunks `kept`.
  void (*merge)(Register& target, Register source, const Mask& lanes, uint64_t kept);
  /// Moves the lanes whose condition is `rejected_value` to `rejected`, which is empty.
  void (*split)(Mask& lanes, Register condition, bool rejected_value, Mask& rejected);
  bool (*is_same_in)(const Mask& lanes, Register value);
  /// These two return false, with their work half done, if a lane is out of bounds or its access
  /// spans two rows.
  bool (*gather)(uint32_t* target, const LaneAddresses& addresses, const Mask& lanes);
  bool (*scatter)(const LaneAddresses& addresses, Register source, const Mask& lanes);
};

/// The widest that this processor has. It has the narrower ones too.
InstructionSet widest_instruction_set();
const Kernels& kernels_for(InstructionSet set);

/// The step for one component of an operation without float controls. Null if it has none.
Step::Function find_alu_kernel(InstructionSet set, Op op, unsigned bits);

}  // namespace nirvana::exec
