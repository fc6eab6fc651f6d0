#include "spirv/reader/module/id_table.h"

namespace nirvana::spirv {

void IdTable::refuse(Id id, const char* complaint) {
  fail(ErrorKind::invalid, "%{} {}", id, complaint);
}

void IdTable::check_use_out_of_scope(Id id) {
  const Entry& entry = at(id);
  if (!entry.definition) refuse(id, "has no definition that dominates this use");
  if (entry.block->function != block_->function) refuse(id, "belongs to another function");
  uses_out_of_scope_.any = true;
  // A definition must dominate its uses (SPIR-V 2.16.1, "Universal Validation Rules"), but
  // applications ship modules where it does not. The use then gets the value last computed.
  uses_out_of_scope_.any_undominated |= !entry.block->dominated.contains(block_->dominated);
}

}  // namespace nirvana::spirv
