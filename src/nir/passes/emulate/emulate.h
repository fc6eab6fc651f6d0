// The parts of the arithmetic lowerings that other passes build on.
#pragma once

#include "nirvana/builder.h"
#include "nirvana/passes/emulate.h"

namespace nirvana {

/// The operations that lower_packing knows.
inline constexpr Op kPackingOps[] = {
    Op::pack_snorm_2x16, Op::unpack_snorm_2x16, Op::pack_snorm_4x8, Op::unpack_snorm_4x8,
    Op::pack_unorm_2x16, Op::unpack_unorm_2x16, Op::pack_unorm_4x8, Op::unpack_unorm_4x8,
    Op::pack_half_2x16,  Op::unpack_half_2x16,
};

/// The bitfield operations that may stand in place of shifts and masks.
struct BitfieldSupport {
  bool insert = false;
  bool extract = false;
};

/// Builds one of kPackingOps from 32-bit arithmetic. Returns null for any other instruction.
Def* build_packing(Builder& b, Alu& alu, BitfieldSupport support);

/// The operations that lower_bit_ops knows.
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

/// Builds one of kBitOps from shifts and simple arithmetic. Returns null for any other instruction.
Def* build_bit_operation(Builder& b, Alu& alu);

}  // namespace nirvana
