// The passes that bring NIR into the form that a back end wants. Those on memory are in memory.h.
#pragma once

#include <cstdint>
#include <vector>

#include "nirvana/builder.h"

namespace nirvana {

// Inputs, outputs and system values

/// Gives inputs, outputs and loose uniforms a driver_location: their slots, without gaps.
bool assign_io_var_locations(Shader& shader);

/// Turns access to inputs, outputs and loose uniforms into intrinsics on slots. The variables stay
/// as declarations. An access through a pointer of unknown origin stays too, so inline first.
bool lower_io(Shader& shader, Mode modes);

/// The two or three weights that a load or an interpolation of a fragment input asks for.
Def* build_barycentrics(Builder& b, const Intrinsic& access, const VariableData& data,
                        Interpolation mode, unsigned components);

/// Turns loads of system values into their intrinsics, and removes the variables.
bool lower_system_values(Shader& shader);

/// Computes the IDs and sizes of a dispatch from workgroup_id, num_workgroups and either
/// local_invocation_id or, with `from_local_index`, local_invocation_index.
bool lower_compute_system_values(Shader& shader, bool from_local_index);

/// Sets ShaderInfo's fields from inputs_read on. Returns whether any changed.
bool gather_info(Shader& shader);

// Values

/// Leaves no ALU operation on vectors but vec2 to vec16.
bool lower_alu_to_scalar(Function& function);
/// Builds a dot product, a packing or another operation on vectors of a fixed size from operations
/// on each component. Null for any other instruction.
Def* build_without_fixed_vectors(Builder& b, const Alu& alu);

bool lower_phis_to_scalar(Function& function);
bool lower_load_const_to_scalar(Function& function);

/// Replaces 64-bit integer arithmetic, selects and phis by 32-bit ones. A 64-bit value is then only
/// made by pack_64_2x32_split, and read by its two opposites.
bool lower_int64(Function& function);

/// Makes booleans 32 bits wide, with all bits set for true. Those in variables and parameters keep
/// one bit, behind a conversion.
bool lower_bool_to_int32(Function& function);

// Subgroups

struct SubgroupOptions {
  /// Zero if it is known only at run time.
  uint32_t subgroup_size = 0;
  /// 32 or 64. No subgroup has more invocations.
  uint32_t ballot_bits = 64;
  /// Whether invocations can pass each other nothing but 32-bit scalars.
  bool only_words = true;
  /// What the target has besides the basic set.
  std::vector<IntrinsicOp> kept;
};

/// Builds all subgroup operations from ballot, read_first_invocation, read_invocation, shuffle,
/// load_subgroup_invocation and load_subgroup_size.
bool lower_subgroups(Shader& shader, const SubgroupOptions& options);

/// Puts each access that is marked non-uniform into a loop, which serves one descriptor a trip.
/// Buffers must have been lowered to an index.
bool lower_non_uniform_access(Function& function);

/// Removes the mark from each non-uniform access whose descriptor is the same in a subgroup.
bool opt_non_uniform_access(Function& function);

/// Removes the shuffles, votes and idempotent reductions of a value that a subgroup shares.
bool opt_uniform_subgroup(Function& function);

// Control flow

struct UnrollLimits {
  uint32_t trips = 32;
  /// Of all copies of one loop together.
  uint32_t instructions = 1024;
};

/// Replaces a loop that is known to end within the limits by copies of its body. A loop that asks
/// to be unrolled has wider limits. One that asks not to be, or that has a continue, stays.
bool opt_loop_unroll(Function& function, UnrollLimits limits);

/// Makes each value leave its loop through a phi. Constants and derefs are made again instead.
bool convert_to_lcssa(Function& function);

/// Replaces phis by registers. All other values stay in SSA form.
bool convert_from_ssa(Function& function);

}  // namespace nirvana
