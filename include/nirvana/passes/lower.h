// The passes that bring NIR into the form that a back end wants. This header has the pipeline, and
// the passes on values, subgroups and control flow. It includes those on memory and on inputs and
// outputs.
#pragma once

#include <cstdint>
#include <vector>

#include "nirvana/passes/lower_io.h"
#include "nirvana/passes/lower_memory.h"

namespace nirvana {

struct LowerOptions {
  /// The buffers whose bounds are always checked.
  Mode robust = Mode::none;
};

/// The pipeline `lower`. It leaves one function with scalar ALU operations, and no derefs but those
/// of images, samplers and other opaque objects.
NIRVANA_API bool lower(Shader& shader, const LowerOptions& options = {},
                       PassObserver* observer = nullptr);

// Values

/// Splits ALU operations on vectors into one for each component. Only vec2 to vec16 stay.
NIRVANA_API bool lower_alu_to_scalar(Shader& shader, const FilterOptions& options = {});
/// Splits each phi of a vector into one for each component.
NIRVANA_API bool lower_phis_to_scalar(Shader& shader, const FilterOptions& options = {});
/// Builds each constant vector from scalar constants.
NIRVANA_API bool lower_load_const_to_scalar(Shader& shader, const FilterOptions& options = {});

/// Replaces 64-bit integer arithmetic, selects and phis by 32-bit ones. A 64-bit value is then only
/// made by pack_64_2x32_split, and read by unpack_64_2x32_split_x and _y.
NIRVANA_API bool lower_int64(Shader& shader, const FilterOptions& options = {});

/// Makes booleans 32 bits wide, with all bits set for true. Those in variables and parameters keep
/// one bit, behind a conversion.
NIRVANA_API bool lower_bool_to_int32(Shader& shader);

// Subgroups

struct LowerSubgroupsOptions {
  /// Zero if the size is known only at run time.
  uint32_t subgroup_size = 0;
  /// The width of the target's ballot: 32 or 64. No subgroup has more invocations.
  uint32_t ballot_bits = 64;
  /// Whether invocations can pass each other nothing but 32-bit scalars.
  bool only_words = true;
  /// The operations that the target has besides the basic set.
  std::vector<IntrinsicOp> keep = {};
  InstrFilter filter = {};
};

/// Builds all subgroup operations from the basic set: ballot, read_first_invocation,
/// read_invocation, shuffle, load_subgroup_invocation and load_subgroup_size.
NIRVANA_API bool lower_subgroups(Shader& shader, const LowerSubgroupsOptions& options = {});

/// Puts each access that is marked non-uniform into a loop, which serves one descriptor a trip.
/// Buffers must have been lowered to an index.
NIRVANA_API bool lower_non_uniform_access(Shader& shader, const FilterOptions& options = {});

// Control flow

/// Leaves no continue and no continue region, so that each loop's only back edge is at the end of
/// its body. It adds local variables, for lower_vars_to_ssa to remove.
NIRVANA_API bool lower_continues(Shader& shader);

/// Makes each value leave its loop through a phi. Constants and derefs are made again instead.
NIRVANA_API bool convert_to_lcssa(Shader& shader);

/// Replaces phis by registers. All other values stay in SSA form.
NIRVANA_API bool convert_from_ssa(Shader& shader);

}  // namespace nirvana
