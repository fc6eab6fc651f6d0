// A forward data-flow analysis finds, at each point, the accesses to shared memory that no barrier
// has followed yet. Those are called open. Where the next access conflicts with an open one, and
// control flow is uniform, a barrier goes before it.
#include <vector>

#include "nir/offset_access.h"
#include "nir/passes/emulate/emulate.h"
#include "nir/passes/lower/memory.h"
#include "nirvana/analysis/divergence.h"
#include "nirvana/passes/inline.h"
#include "nirvana/passes/optimize.h"
#include "nirvana/passes/variables.h"

namespace nirvana {
namespace {

constexpr unsigned kMostPromotionRounds = 4;

/// A set of accesses to shared memory, with a bit for each variable. Past 64, variables share bits.
struct Accesses {
  uint64_t read = 0;
  uint64_t written = 0;
  uint64_t atomic = 0;

  bool operator==(const Accesses&) const = default;

  void add(const Accesses& more) {
    read |= more.read;
    written |= more.written;
    atomic |= more.atomic;
  }

  bool conflicts_with(const Accesses& later) const {
    return ((written & (later.read | later.written | later.atomic)) |
            (read & (later.written | later.atomic)) | (atomic & (later.read | later.written))) != 0;
  }
};

uint64_t variables_behind(const Deref& deref) {
  if (!has(deref.modes(), Mode::shared)) return 0;
  const Variable* variable = deref.root_variable();
  return variable && !variable->data().aliased ? uint64_t{1} << (variable->index() % 64)
                                               : UINT64_MAX;
}

Accesses accesses_of(Instr& instr) {
  Intrinsic* intrinsic = instr.as<Intrinsic>();
  if (!intrinsic) return {};
  Accesses found;
  const bool is_atomic =
      intrinsic->has_index(Index::atomic_op) ||
      (intrinsic->has_index(Index::access) && has(intrinsic->access(), Access::atomic));
  if (const auto access = OffsetAccess::of(*intrinsic); access && access->mode() == Mode::shared) {
    (is_atomic ? found.atomic : access->is_store() ? found.written : found.read) = UINT64_MAX;
  }
  const std::span<const IntrinsicInfo::Source> sources = intrinsic->info().sources;
  for (unsigned i = 0; i < sources.size(); ++i) {
    if (!sources[i].is_deref) continue;
    uint64_t& kind = is_atomic                 ? found.atomic
                     : sources[i].name == "to" ? found.written
                                               : found.read;
    kind |= variables_behind(*intrinsic->deref(i));
  }
  return found;
}

bool is_shared_barrier(const Instr& instr) {
  const Intrinsic* barrier = instr.as<Intrinsic>();
  return barrier && barrier->op() == IntrinsicOp::barrier &&
         barrier->execution_scope() >= Scope::workgroup &&
         has(barrier->memory_modes(), Mode::shared);
}

class BarrierPlacer {
 public:
  explicit BarrierPlacer(Function& function)
      : b_(function),
        function_(function),
        graph_(function),
        divergence_(function, Scope::workgroup),
        open_(function.block_count()) {}

  bool run() {
    // The first walks insert nothing. They find what is open at each loop's header from its end.
    while (walk(false)) {
    }
    walk(true);
    return progress_;
  }

 private:
  /// Returns whether what is open at the end of any block has changed.
  bool walk(bool inserts) {
    bool changed = false;
    for (const Block* block : graph_.blocks()) {
      Accesses open;
      for (const Block* from : graph_.predecessors(*block)) open.add(open_[from->index()]);
      visit(*function_.edit(block), open, inserts && !divergence_.is_divergent(*block));
      changed |= open != open_[block->index()];
      open_[block->index()] = open;
    }
    return changed;
  }

  void visit(Block& block, Accesses& open, bool inserts) {
    for (Instr& instr : block.instrs()) {
      if (is_shared_barrier(instr)) open = {};
      const Accesses next = accesses_of(instr);
      if (inserts) insert_barrier_if_needed(open, next, Cursor::before(instr));
      open.add(next);
    }
    // No barrier can go into a divergent construct, so all of it counts as one access.
    if (!inserts || !block.next() || !divergence_.is_divergent(*block.next_block())) return;
    Accesses inside;
    for (Block& inner : blocks_in(*block.next())) {
      for (Instr& instr : inner.instrs()) inside.add(accesses_of(instr));
    }
    insert_barrier_if_needed(open, inside, Cursor::end_of(block));
  }

  void insert_barrier_if_needed(Accesses& open, const Accesses& next, Cursor at) {
    if (!open.conflicts_with(next)) return;
    b_.set_cursor(at);
    b_.barrier(kSharedMemoryBarrier);
    open = {};
    progress_ = true;
  }

  Builder b_;
  Function& function_;
  ControlFlowGraph graph_;
  Divergence divergence_;
  /// By block: the accesses at its end that no barrier has followed yet.
  std::vector<Accesses> open_;
  bool progress_ = false;
};

}  // namespace

bool insert_shared_memory_barriers(Shader& shader) {
  Function* entry = shader.entry_point();
  const Stage stage = shader.stage();
  const bool has_shared_memory = stage == Stage::compute || stage == Stage::kernel ||
                                 stage == Stage::task || stage == Stage::mesh;
  if (!has_shared_memory || !entry || !entry->has_body()) return false;
  bool progress = inline_all(shader);
  // A loop's counter is known to be uniform only once it is out of its variable. The rules on
  // memory must not run yet, since they would take the racing accesses for private ones.
  for (unsigned round = 0; round < kMostPromotionRounds; ++round) {
    progress |= opt_deref(shader);
    progress |= lower_global_vars_to_local(shader);
    if (!lower_vars_to_ssa(shader)) break;
    progress = true;
    // An index into another variable may have become a constant.
    opt_copy_prop(shader);
    opt_constant_folding(shader);
  }
  return BarrierPlacer(*entry).run() || progress;
}

}  // namespace nirvana
