#include "spirv/reader/module/id_table.h"

namespace nirvana::spirv {

void IdTable::refuse(Id id, const char* complaint) {
  fail(ErrorKind::invalid, "%{} {}", id, complaint);
}

void IdTable::check_far_use(Id id) {
  const Entry& entry = at(id);
  if (!entry.definition) refuse(id, "has no definition that dominates this use");
  if (entry.block->function != block_->function) refuse(id, "belongs to another function");
  if (!entry.block->dominates(*block_))
    refuse(id, "has a definition that does not dominate this use");
  has_far_uses_ = true;
}

}  // namespace nirvana::spirv
