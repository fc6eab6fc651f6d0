// Lowerings for hardware that lacks a feature. Those on images are in images/image_emulation.h.
#pragma once

#include <cstdint>
#include <span>

#include "nirvana/builder.h"

namespace nirvana {

// Packing

inline constexpr Op kPackingOps[] = {
    Op::pack_snorm_2x16, Op::unpack_snorm_2x16, Op::pack_snorm_4x8, Op::unpack_snorm_4x8,
    Op::pack_unorm_2x16, Op::unpack_unorm_2x16, Op::pack_unorm_4x8, Op::unpack_unorm_4x8,
    Op::pack_half_2x16,  Op::unpack_half_2x16,
};

/// What may stand in place of shifts and masks.
struct BitfieldSupport {
  bool insert = false;
  bool extract = false;
};

/// Builds the chosen ones of kPackingOps from 32-bit arithmetic, with the same results to the bit.
bool lower_packing(Shader& shader, std::span<const Op> ops, BitfieldSupport support);
/// The same for one instruction. Null if it is no packing.
Def* build_packing(Builder& b, const Alu& alu, BitfieldSupport support);

// Saturation

/// Turns fsat and fsat_signed into a max and a min, which optimization then leaves apart.
bool lower_saturate(Shader& shader);
/// The reverse, wherever the result stays the same.
bool opt_saturate(Shader& shader);

// Shifts and bits

/// Cuts the count of each shift and rotation to the bits that it uses. Algebraic optimization
/// removes such masks, so this runs after it.
bool lower_shift_counts(Function& function);

inline constexpr Op kBitOps[] = {
    Op::bit_count,
    Op::bitfield_reverse,
    Op::bitfield_insert,
    Op::ibitfield_extract,
    Op::ubitfield_extract,
    Op::bitfield_select,
    Op::ibfe,
    Op::ubfe,
    Op::bfm,
    Op::bfi,
};

/// Builds the chosen ones of kBitOps, at any width, from shifts and simple arithmetic.
bool lower_bit_ops(Shader& shader, std::span<const Op> ops);
/// The same for one instruction. Null if it is none of them.
Def* build_bit_operation(Builder& b, const Alu& alu);

// Waves

/// Puts a workgroup barrier between accesses to shared memory that may conflict, wherever control
/// flow is uniform. It first inlines all functions.
bool insert_shared_memory_barriers(Shader& shader);

// Tessellation

/// How patches lie in a storage buffer, one after the other. A patch holds its vertices, and then
/// its own data. The two stages that share the buffer must be given the same.
struct PatchLayout {
  uint32_t descriptor_set = 0;
  uint32_t binding = 0;
  /// Zero: as many as the stage declares.
  uint32_t vertices = 0;
  /// The locations that there is room for, from zero on. Built-ins have places of their own.
  uint32_t vertex_locations = 32;
  uint32_t patch_locations = 32;
};

/// Moves a control shader's outputs, or an evaluation shader's inputs, into memory.
bool lower_tess_io_to_memory(Shader& shader, const PatchLayout& layout);
/// Moves a vertex shader's outputs, or a control shader's inputs, into memory.
bool lower_tess_inputs_to_memory(Shader& shader, const PatchLayout& layout);

}  // namespace nirvana
