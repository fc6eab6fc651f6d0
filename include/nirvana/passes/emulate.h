// Lowerings for hardware that lacks a feature. Those on images are in images.h.
#pragma once

#include <cstdint>
#include <vector>

#include "nirvana/passes/common.h"

namespace nirvana {

// Arithmetic

struct LowerLackedOpsOptions {
  /// Operations that the shader is to lack from now on, besides those that it lacks already.
  std::vector<Op> ops = {};
};

/// Builds each ALU operation that the shader lacks (Shader::lacks) from others, so that none is
/// left. It throws an Error that names an operation which cannot be built so.
///
/// The pipelines `optimize` and `lower`, and every PassList, end with it. Other passes may make any
/// operation, so a back end that calls them itself calls this one afterwards.
NIRVANA_API bool lower_lacked_ops(Shader& shader, const LowerLackedOpsOptions& options = {});

/// Builds integer divisions and remainders from a float reciprocal and multiplications, or at 64
/// bits from a loop. The results are exact. Optimize first, which does better with a constant
/// divisor.
NIRVANA_API bool lower_idiv(Shader& shader, const FilterOptions& options = {});

struct LowerBitSizeOptions {
  /// The narrowest integers that the target computes with: 8, 16 or 32.
  uint32_t min_int_bits = 32;
  /// The narrowest floats: 16 or 32.
  uint32_t min_float_bits = 32;
  InstrFilter filter = {};
};

/// Widens narrower arithmetic, selects, phis, subgroup operations and derivatives. A narrow value
/// is then only converted, packed, moved, loaded and stored.
NIRVANA_API bool lower_bit_size(Shader& shader, const LowerBitSizeOptions& options = {});

/// Builds convert_alu_types, the conversion with a rounding mode or saturation, from ALU
/// operations.
NIRVANA_API bool lower_convert_alu_types(Shader& shader, const FilterOptions& options = {});

/// Computes the float operations that have RelaxedPrecision in 16 bits, and keeps their results
/// so through moves, selects and phis. Optimize before and after it.
NIRVANA_API bool lower_mediump_alu(Shader& shader, const FilterOptions& options = {});

struct LowerMediumpIoOptions {
  Mode modes = Mode::shader_in | Mode::shader_out;
};

/// Makes the float varyings that have RelaxedPrecision 16 bits wide, at the same locations and
/// components. Two stages may disagree on which those are: link them first, and then run this on
/// both. It needs inlined functions, and must run before lower_io.
NIRVANA_API bool lower_mediump_io(Shader& shader, const LowerMediumpIoOptions& options = {});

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
