// A function and its blocks, as scan_functions() finds them in the module.
#pragma once

#include <cstdint>

#include "spirv/reader/values/definitions.h"

namespace nirvana::spirv {

struct ArgumentTraits;
struct SpirvFunction;

/// What an OpLabel defines.
struct BasicBlock : Definition {
  static constexpr Tag kTag = Tag::label;

  /// Its place among its function's blocks, in the order of the module.
  uint32_t index = 0;
  uint32_t phi_count = 0;
  const SpirvFunction* function = nullptr;
  /// The block after it in the module, or null.
  const BasicBlock* next = nullptr;
  /// The instruction after its OpLabel.
  const uint32_t* begin = nullptr;
  /// Its OpSelectionMerge or OpLoopMerge, or null.
  const uint32_t* merge_instruction = nullptr;
  const uint32_t* terminator = nullptr;
};

struct SpirvFunction : Definition {
  static constexpr Tag kTag = Tag::function;

  /// Its OpFunction.
  const uint32_t* begin = nullptr;
  Id id = 0;
  /// Its first block. Null if it is only declared.
  BasicBlock* entry = nullptr;
  uint32_t block_count = 0;
  const SpirvType* type = nullptr;
  /// Null until something needs it.
  Function* nir = nullptr;
  /// One for each parameter, or null if all are plain. arguments.h explains them.
  const ArgumentTraits* traits = nullptr;
  /// The same function for other traits. It is scanned anew before it is translated.
  SpirvFunction* next_variant = nullptr;
};

}  // namespace nirvana::spirv
