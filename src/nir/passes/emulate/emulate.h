// The parts of the arithmetic lowerings that other passes build on.
#pragma once

#include "nirvana/builder.h"
#include "nirvana/passes/emulate.h"
#include "util/small_float.h"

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

/// Builds any operation that has a lowering from others. Returns null for the rest.
Def* build_from_other_ops(Builder& b, Alu& alu);

/// Each of these builds the operations of one file, and returns null for any other instruction.
Def* build_division(Builder& b, Alu& alu);
Def* build_integer_op(Builder& b, Alu& alu);
Def* build_float_op(Builder& b, Alu& alu);
Def* build_small_float_op(Builder& b, Alu& alu);

/// These convert between a 32-bit float and a code in the low bits of a 32-bit integer.
Def* build_encode_small_float(Builder& b, const Operand& value, SmallFloatFormat format,
                              Saturation saturation = Saturation::none);
Def* build_decode_small_float(Builder& b, const Operand& code, SmallFloatFormat format);

/// The indices of convert_alu_types. Only `to` needs its width.
struct NumberConversionRule {
  AluType from;
  AluType to;
  RoundingMode rounding = RoundingMode::undefined;
  bool saturates = false;
};

Def* build_conversion(Builder& b, const Operand& source, const NumberConversionRule& rule);

}  // namespace nirvana
