#pragma once

#include <cstdint>

#include "exec/batch.h"
#include "nirvana/opcodes.h"

namespace nirvana::exec {

/// A word of memory for each lane.
struct WordAddresses {
  std::byte* data;
  /// For each chunk, what is added to `data`.
  const uint32_t* chunk_offsets;
  Register offsets;
  uint32_t displacement;
  /// An offset with its displacement is out of bounds above this.
  uint32_t last_offset;
};

/// The loops over lanes that most time goes into, compiled for one instruction set.
struct Kernels {
  /// Keeps a uniform register uniform, and may overwrite other lanes too.
  void (*copy)(Register& target, Register source, const Mask& lanes);
  /// Writes these lanes and no others.
  void (*blend)(uint32_t* target, Register source, const Mask& lanes);
  /// Moves the lanes whose condition is false to `rejected`, which is empty.
  void (*split)(Mask& lanes, Register condition, Mask& rejected);
  void (*gather)(uint32_t* target, const WordAddresses& addresses, const Mask& lanes);
  void (*scatter)(const WordAddresses& addresses, Register source, const Mask& lanes);
  /// The step for one component of an operation without float controls. Null if it has none.
  Step::Function (*find_alu)(Op op, unsigned bits);
};

enum class InstructionSet : uint8_t { baseline, avx2, avx512 };

/// The widest that this processor has. It has the narrower ones too.
InstructionSet widest_instruction_set();
const Kernels& kernels_for(InstructionSet set);

inline const Kernels& kernels() {
  static const Kernels& widest = kernels_for(widest_instruction_set());
  return widest;
}

}  // namespace nirvana::exec
