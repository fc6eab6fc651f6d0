// Nirvana's operations have the names of Mesa's, and nearly all have their signatures too. This
// finds each one's counterpart, and lists those that differ.
#pragma once

#include <optional>
#include <span>

#include "mesa.h"
#include "nirvana/opcode_info.h"

namespace nirvana::mesa {

/// How a signature differs from that of Mesa's operation of the same name.
enum class Differs : uint8_t { not_at_all, is_absent, in_operands, in_indices, in_both };

/// What the bridge does about a difference.
enum class Remedy : uint8_t {
  none,           ///< What we make fits Mesa's signature, and Mesa's further indices stay zero.
  refuse,         ///< The module goes to Mesa.
  refuse_vector,  ///< Mesa has the operation for scalars alone.
  weak_ffma,      ///< Mesa's ffma may be fused or not, unless it is exact.
  descriptor,     ///< The result has the shape of the driver's address format.
  swizzle_mask,   ///< Mesa's name for the index that is `base` here.
};

template <typename Operation>
struct Difference {
  Operation op;
  Differs how;
  Remedy remedy;
};

std::span<const Difference<Op>> alu_differences();
std::span<const Difference<IntrinsicOp>> intrinsic_differences();

/// Compares with Mesa's own tables.
Differs compare_signatures(Op op);
Differs compare_signatures(IntrinsicOp op);

template <typename MesaOp>
struct Counterpart {
  MesaOp op;
  Remedy remedy;
};

/// These refuse an operation that has none, or that differs in another way than is listed.
Counterpart<nir_op> counterpart_of(Op op);
Counterpart<nir_intrinsic_op> counterpart_of(IntrinsicOp op);

/// Empty for an index that Mesa does not have under any name.
std::optional<nir_intrinsic_index_flag> counterpart_of(Index index);

}  // namespace nirvana::mesa
