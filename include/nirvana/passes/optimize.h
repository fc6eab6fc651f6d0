// The optimizations. docs/passes.md says what each does and what it assumes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "nirvana/passes/common.h"

namespace nirvana {

struct OptLoopUnrollOptions {
  uint32_t max_trips = 32;
  /// The limit for all copies of one loop together.
  uint32_t max_instructions = 1024;
  /// If it is set, it takes the place of both limits: it gives the most trips for which a loop is
  /// unrolled, or zero to keep the loop. The limit on the whole shader's growth still holds.
  std::function<uint32_t(const Loop&)> trips_for = {};
};

struct OptLoadStoreVectorizeOptions {
  /// The memory whose accesses are joined. Scratch memory is function_temp.
  Mode modes = Mode::ubo | Mode::ssbo | Mode::push_const | Mode::shared | Mode::global |
               Mode::constant | Mode::task_payload | Mode::function_temp;
  /// Whether a joined access need only be aligned to its component. Otherwise it must be known to
  /// cross no multiple of its alignment, and no multiple of 16 bytes.
  bool unaligned = false;
};

struct OptimizeOptions {
  /// ALU operations that the target lacks. The shader remembers them, as by Shader::set_lacks.
  std::vector<Op> lacks = {};
  /// Whether every float operation is treated as exact, though none gets the flag. That suits a
  /// caller who decides later which outputs are invariant.
  bool exact = false;
  /// Whether to run opt_idiv_const, opt_fuse_ffma, opt_licm and opt_load_store_vectorize, and to
  /// make discards conditional. A back end that does these in its own way turns them off.
  bool late = true;
  /// Whether to run opt_loop and opt_loop_unroll between the rounds.
  bool unroll = false;
  /// Whether to run lower_alu_to_scalar and lower_phis_to_scalar between the rounds.
  bool scalarize = false;
  /// An if becomes selects if neither branch has more ordinary operations than this.
  uint32_t select_limit = 6;
  /// Whether a load at a constant offset in a uniform buffer may run where the shader skips it. A
  /// driver turns this off if such a buffer can be unbound, or too short, and a load from it
  /// faults.
  bool speculate_uniform_buffers = true;

  OptLoopUnrollOptions unroll_limits = {};
  InstrFilter scalarize_filter = {};
  OptLoadStoreVectorizeOptions vectorize = {};
};

/// The pipeline `optimize`: inline_all, and then all optimizations that pay for their time.
NIRVANA_API bool optimize(Shader& shader, const OptimizeOptions& options = {},
                          PassObserver* observer = nullptr);

/// The pipeline `optimize_thoroughly`: `optimize` with unrolling, and with opt_access,
/// opt_shrink_vectors and opt_sink.
NIRVANA_API bool optimize_thoroughly(Shader& shader, const OptimizeOptions& options = {},
                                     PassObserver* observer = nullptr);

/// Makes exact each float operation that an invariant output depends on. Each pass that may change
/// a float result runs this first. Run it yourself before lower_io, which drops the qualifier.
NIRVANA_API bool propagate_invariant(Shader& shader);

/// Applies the rules of the passes from opt_copy_prop to opt_dead_cf in one walk. It leaves dead
/// code behind.
NIRVANA_API bool simplify(Shader& shader);

/// Makes each use of a mov or a vec read the source itself.
NIRVANA_API bool opt_copy_prop(Shader& shader);
/// Evaluates operations on constants, and loads from constant memory.
NIRVANA_API bool opt_constant_folding(Shader& shader);
/// Simplifies arithmetic, and lowers what the target lacks. It reads the options `lacks` and
/// `exact`.
NIRVANA_API bool opt_algebraic(Shader& shader, const OptimizeOptions& options = {});
/// Shares equal computations, where one dominates the other.
NIRVANA_API bool opt_cse(Shader& shader);
/// Folds casts, pointer arithmetic and generic modes.
NIRVANA_API bool opt_deref(Shader& shader);
/// Removes each phi that has only one value.
NIRVANA_API bool opt_remove_phis(Shader& shader);
/// Replaces a load by the value that was last stored or loaded there.
NIRVANA_API bool opt_copy_prop_vars(Shader& shader);
/// Removes a store that is overwritten before it is read.
NIRVANA_API bool opt_dead_write_vars(Shader& shader);
/// Makes one store of those that together write a whole vector.
NIRVANA_API bool opt_combine_stores(Shader& shader);
/// Uses what is known of the condition of an if inside its branches.
NIRVANA_API bool opt_if(Shader& shader);
/// Turns small ifs into selects, and the discards in them into demote_if and terminate_if.
NIRVANA_API bool opt_peephole_select(Shader& shader);
/// Removes ifs on constants, loops of one trip, and control flow that has no effect.
NIRVANA_API bool opt_dead_cf(Shader& shader);

/// Removes the instructions that no effect depends on. It keeps control flow.
NIRVANA_API bool opt_dce(Shader& shader);

/// Replaces integer division and remainder by a constant with multiplications and shifts.
NIRVANA_API bool opt_idiv_const(Shader& shader);
/// Makes an ffma_weak of a sum and a product that only it uses, unless either forbids contraction.
NIRVANA_API bool opt_fuse_ffma(Shader& shader);
/// Moves in front of a loop what gives the same result on each trip and cannot fault.
NIRVANA_API bool opt_licm(Shader& shader);
/// Moves arithmetic, and loads from read-only memory, into the branch that holds all their uses.
NIRVANA_API bool opt_sink(Shader& shader);
/// Drops the unread components of ALU operations, constants, and loads by offset or by location.
NIRVANA_API bool opt_shrink_vectors(Shader& shader);

/// Joins loads, and stores, of adjacent bytes in one block, up to four components and 16 bytes. It
/// works on offsets and addresses, and not on derefs.
NIRVANA_API bool opt_load_store_vectorize(Shader& shader,
                                          const OptLoadStoreVectorizeOptions& options = {});

/// Applies opt_fuse_ffma, opt_licm and opt_load_store_vectorize in one walk.
NIRVANA_API bool opt_late(Shader& shader);

/// Marks as read-only or write-only the storage buffers and images that the shader uses so, and as
/// reorderable the loads that no write can affect.
NIRVANA_API bool opt_access(Shader& shader);

/// Makes the reads of a local aggregate that only holds a copy go to the original. The copy is left
/// for remove_dead_variables.
NIRVANA_API bool opt_find_array_copies(Shader& shader);

/// Replaces each temporary array whose every element only ever gets one constant by a table: a
/// read-only private variable with an initializer. No store has to dominate a load, since an
/// element is undefined until it is stored.
NIRVANA_API bool find_constant_tables(Shader& shader);

struct OptLargeConstantsOptions {
  /// A smaller table stays a private variable with an initializer.
  uint32_t min_bytes = 0;
};

/// Moves each temporary array that only ever holds one set of constants into the constant data, and
/// reads it with load_constant. The array becomes a variable of the mode `constant`, whose offset
/// is the load's `base`.
NIRVANA_API bool opt_large_constants(Shader& shader, const OptLargeConstantsOptions& options = {});
/// The bytes that load_constant reads: the initializers of the `constant` variables, each at its
/// offset, in little-endian order.
NIRVANA_API std::vector<std::byte> constant_data(const Shader& shader);

/// Turns continues into nested ifs, and also the breaks of a loop that has only one trip.
NIRVANA_API bool opt_loop(Shader& shader);

/// Replaces a loop that is known to end within the limits by copies of its body. A loop that asks
/// to be unrolled has wider limits. One that asks not to be, or that has a continue, stays.
NIRVANA_API bool opt_loop_unroll(Shader& shader, const OptLoopUnrollOptions& options = {});

/// Removes the mark from each non-uniform access whose descriptor is the same in a subgroup.
NIRVANA_API bool opt_non_uniform_access(Shader& shader);

/// Removes the shuffles, votes and idempotent reductions of a value that a subgroup shares.
NIRVANA_API bool opt_uniform_subgroup(Shader& shader);

}  // namespace nirvana
