// Lowerings for hardware that lacks a feature. Those on images are in images.h.
#pragma once

#include <cstdint>
#include <vector>

#include "nirvana/passes/common.h"

namespace nirvana {

// Arithmetic

struct LowerPackingOptions {
  /// The operations to lower. Empty stands for all ten.
  std::vector<Op> ops = {};
  /// Whether bitfield_insert may stand in place of shifts and masks.
  bool bitfield_insert = false;
  /// Whether ubitfield_extract and ibitfield_extract may.
  bool bitfield_extract = false;
};

/// Builds pack and unpack of snorm and unorm 2x16 and 4x8, and of half 2x16, from 32-bit
/// arithmetic, with the same results to the bit. The shader lacks them from then on.
NIRVANA_API bool lower_packing(Shader& shader, const LowerPackingOptions& options = {});

/// Turns fsat and fsat_signed into a max and a min, which optimization then leaves apart.
NIRVANA_API bool lower_saturate(Shader& shader);
/// Turns such a max and min into fsat or fsat_signed, wherever the result stays the same.
NIRVANA_API bool opt_saturate(Shader& shader);

/// Masks the count of each shift and rotation to the bits that it uses. Algebraic optimization
/// removes such masks, so run this after it.
NIRVANA_API bool lower_shift_counts(Shader& shader, const FilterOptions& options = {});

struct LowerBitOpsOptions {
  /// The operations to lower. Empty stands for all.
  std::vector<Op> ops = {};
};

/// Builds bit counts, reversals and bitfield operations, at any width, from shifts and simple
/// arithmetic. The shader lacks them from then on.
NIRVANA_API bool lower_bit_ops(Shader& shader, const LowerBitOpsOptions& options = {});

// Waves

/// Puts a workgroup barrier between accesses to shared memory that may conflict, wherever control
/// flow is uniform. It first inlines all functions.
NIRVANA_API bool insert_shared_memory_barriers(Shader& shader);

// Tessellation

/// How patches lie in a storage buffer, one after the other. A patch holds its vertices, and then
/// its own data. The two stages that share the buffer must be given the same layout.
struct PatchLayout {
  uint32_t descriptor_set = 0;
  uint32_t binding = 0;
  /// The vertices of a patch. Zero stands for as many as the stage declares.
  uint32_t vertices = 0;
  /// The locations that there is room for, from zero on. Built-ins have places of their own.
  uint32_t vertex_locations = 32;
  uint32_t patch_locations = 32;
};

/// Moves a control shader's outputs, or an evaluation shader's inputs, into memory.
NIRVANA_API bool lower_tess_io_to_memory(Shader& shader, const PatchLayout& layout = {});
/// Moves a vertex shader's outputs, or a control shader's inputs, into memory.
NIRVANA_API bool lower_tess_inputs_to_memory(Shader& shader, const PatchLayout& layout = {});

}  // namespace nirvana
