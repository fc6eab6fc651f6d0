#include "nir/passes/optimize/opt_dead_write_vars.h"

namespace nirvana {

bool UnreadStores::visit(Instr& instr, const MemoryAccess& access) {
  const Location& location = access.location;
  if (!access.is_plain) {
    entries_.remove_if([&](const Entry& e) { return has(e.location.modes, location.modes); });
    return false;
  }
  if (access.kind == MemoryAccess::Kind::load) {
    entries_.remove_if(
        [&](const Entry& e) { return compare(e.location, location) != Overlap::none; });
    return false;
  }

  bool progress = false;
  const Shape shape = access.value->shape();
  entries_.remove_if([&](Entry& entry) {
    if (compare(entry.location, location) != Overlap::same || entry.shape != shape) return false;
    entry.mask &= ~access.mask;
    if (entry.mask != 0) return false;
    entry.store->remove();
    progress = true;
    return true;
  });
  entries_.add({location, &instr, shape, access.mask});
  return progress;
}

}  // namespace nirvana
